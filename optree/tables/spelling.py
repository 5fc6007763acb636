"""Which cells of a column are one outcome, although they are spelled differently.

People write `Yes`, `y` and `yes.` in one column and mean one thing. A tree that told those rows
apart would be cheaper than any real one, so each cell is reduced to what its spellings share.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from optree.io.numbers import readings

YES, NO, EMPTY = "yes", "no", "(empty)"
_WORDS = {YES: YES, "true": YES, NO: NO, "false": NO}
_INITIALS = {"y": YES, "n": NO, "✓": YES, "✔": YES, "✅": YES, "✗": NO, "✘": NO, "❌": NO}
_CODES = {"t": YES, "1": YES, "f": NO, "0": NO}  # each of these often means something else
_YES_OR_NO = _WORDS | _INITIALS | _CODES
_TICKS = {"x", "×", "*", "+", "•", "☑"}

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")
_OTHER_WIDTH = re.compile("[\uff01-\uffee]+")
_TYPOGRAPHY = str.maketrans("‘’“”‐‑–−", "''\"\"----", "\u200b\u2060\ufeff\u00ad\ufe0f")
_STRAY_STOP = re.compile(r"(?<=[\w)])[.,;。]$")
_JOINER = re.compile(r"(?<=[^\W\d_]{2})[-_](?=[^\W\d_]{2})")
_LETTERS = re.compile(r"[^\W\d_]+")
_GENOTYPE = re.compile(r"(?:(.)\1)+")
_SHORT_WORDS = {"y", "n", "x", "no", "ok", "on", "up", "in", "ja", "si", "sí", "да"}
_REMEMBERED = 2**16  # cells: most columns of a wide table hold the same few


def visible(text: str) -> str:
    """`text` with its control characters spelled out, so that no terminal obeys them."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def tidy(text: str) -> str:
    """`text` as it is shown: on one line, with single spaces."""
    return visible(" ".join(text.split()))


def folded(text: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFC", tidy(text).casefold())


def in_usual_width(text: str) -> str:
    return _OTHER_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


@lru_cache(_REMEMBERED)
def plain(cell: str) -> str:
    """What two spellings of one word or number have in common, whatever else the column holds."""
    text = folded(in_usual_width(cell).translate(_TYPOGRAPHY))
    text = _JOINER.sub(" ", _STRAY_STOP.sub("", text))
    values = readings(text)
    if len(values) != 1:
        return text
    # The exact value is written as a fraction, and marked so that 0.5 is not the text "1/2".
    return str(values[0]) if isinstance(values[0], int) else f"\0{values[0]}"


def meanings(cells: Iterable[str]) -> dict[str, str]:
    """For each of a column's distinct cells, a key that it shares with its other spellings."""
    keys = {cell: plain(cell) for cell in cells}
    present = set(keys.values())
    same = _WORDS | _INITIALS
    codes_are_free = all(key in _YES_OR_NO for key in present if len(key) == 1 or key.isdecimal())
    if (present & _WORDS.keys() and codes_are_free) or present <= {"y", "n", "1", "0", ""}:
        same = _YES_OR_NO
    return {cell: same.get(key, key) for cell, key in keys.items()}


def is_yes_or_no(cell: str) -> bool:
    return plain(cell) in _YES_OR_NO


def is_tick(cell: str) -> bool:
    """Whether this, in a column that is otherwise blank, says that the heading holds."""
    return _YES_OR_NO.get(plain(cell)) == YES or plain(cell) in _TICKS


def may_differ(first: str, second: str, keys: Collection[str]) -> bool:
    """Whether two cells with one key may be two outcomes. `keys` are those of their column.

    Case matters in codes, such as the genotypes Aa and aa or the units mW and MW, and not in words.
    Zeros in front matter in codes too, such as 01 and 001.
    """
    if first.isdecimal() and second.isdecimal():
        return len(first) != len(second)
    if folded(first) != folded(second) or (plain(first) in ("t", "f") and {"t", "f"} <= {*keys}):
        return False
    pairs = zip(_LETTERS.findall(first), _LETTERS.findall(second), strict=False)
    cased = [(a, b) for a, b in pairs if a != b and a.lower() == b.lower()]
    return bool(cased) and all(_is_code(a.lower()) for a, _ in cased)


def _is_code(word: str) -> bool:
    return word not in _SHORT_WORDS and (len(word) <= 2 or bool(_GENOTYPE.fullmatch(word)))


def outcome_meant(typed: str, outcomes: Sequence[str]) -> str | None:
    """The one of `outcomes` that a person means. Of several spellings, the closest wins."""
    for spelling in (visible, tidy, folded, plain):
        if alike := [outcome for outcome in outcomes if spelling(outcome) == spelling(typed)]:
            return alike[0] if len(alike) == 1 else None
    keys = meanings([*outcomes, typed])
    if len(outcomes) == 2 and EMPTY in outcomes and any(map(is_tick, outcomes)):
        keys |= {outcome: NO if outcome == EMPTY else YES for outcome in outcomes}
    if all(map(is_yes_or_no, (keys[outcome] for outcome in outcomes))):
        keys = {cell: _YES_OR_NO.get(key, key) for cell, key in keys.items()}
    alike = [outcome for outcome in outcomes if keys[outcome] == keys[typed]]
    return alike[0] if len(alike) == 1 else None
