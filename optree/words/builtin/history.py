"""The past answers of Wordle that come with optree."""

from functools import cache

from optree.words.builtin.catalogue import listed

# Tree files name a game with this history by its date. So a newer history takes a new file, and
# this one has to stay.
LAST_DAY = "2025-09-29"
LAST_DAY_TEXT = "29 September 2025"
NAME_ENDING = f":past-{LAST_DAY}"


@cache
def shipped_history() -> frozenset[str]:
    """Every answer from the first day to `LAST_DAY`."""
    return frozenset(listed(f"wordle-past-{LAST_DAY}"))
