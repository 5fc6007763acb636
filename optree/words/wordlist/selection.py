"""Choosing a game's words from a dictionary.

Plurals and past tenses are English, and are known by their regular endings on another word of the
dictionary. So irregular ones stay, as do words like `chaos` and `naked` that only look inflected.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass

from optree.errors import InputError
from optree.words.spelling import is_turkish, normalise
from optree.words.vocabulary import LONGEST_WORD

# An ending, and the stem that it leaves.
_PLURALS = [
    (r"(.+[^s])s", r"\1"),
    (r"(.+(?:[sxzo]|[cs]h))es", r"\1"),
    (r"(.+z)zes", r"\1"),
    (r"(.+)ies", r"\1y"),
    (r"(.+)ves", r"\1f"),
    (r"(.+)ves", r"\1fe"),
]
_PAST_TENSES = [
    (r"(.+[^e]e)d", r"\1"),
    (r"(.+ee)d", r"\1ing"),  # freeing shows that freed is one, and tweed has no such witness
    (r"(.+[^e])ed", r"\1"),
    (r"(.+(.))\2ed", r"\1"),
    (r"(.+)ied", r"\1y"),
]


@dataclass(frozen=True)
class Selection:
    """The words that were kept, and those that each filter dropped, in the order that they ran."""

    words: list[str]
    dropped: Mapping[str, list[str]]


def select_words(
    entries: Iterable[str],
    length: int = 5,
    *,
    alphabet: str | None = None,
    proper_nouns: bool = True,
    plurals: bool = True,
    past_tenses: bool = True,
    blocked: Iterable[str] | None = None,
) -> Selection:
    """The entries of that length, in lower case. A kind of word that is False is dropped."""
    if not 1 <= length <= LONGEST_WORD:
        raise InputError(f"a word has 1 to {LONGEST_WORD} letters, not {length}")
    entries = list(entries)
    turkish = is_turkish("".join(entries))
    spelled = [(normalise(entry, turkish=turkish), entry) for entry in entries]
    words = sorted({word for word, _ in spelled if word})
    common = {word for word, entry in spelled if entry == entry.lower()}
    if words and not common and not proper_nouns:
        raise InputError("every entry has a capital, so proper nouns cannot be told from the rest")
    stems = common or set(words)
    if not (plurals and past_tenses) and stems and min(map(len, stems)) >= length:
        raise InputError(
            "finding plurals and past tenses takes a dictionary with shorter words too"
        )

    filters: dict[str, Callable[[str], bool]] = {"other lengths": lambda word: len(word) != length}
    if alphabet is None:
        filters["other characters"] = lambda word: not all(map(_is_letter, word))
    else:
        letters = set(normalise(alphabet, turkish=turkish)) - set(" ,:")
        filters["other characters"] = lambda word: not letters.issuperset(word)
    if not proper_nouns:
        filters["proper nouns"] = lambda word: word not in common
    if not plurals:
        filters["plurals"] = lambda word: _is_inflected(word, _PLURALS, stems)
    if not past_tenses:
        filters["past tenses"] = lambda word: _is_inflected(word, _PAST_TENSES, stems)
    if blocked is not None:
        filters["blocked"] = {normalise(word, turkish=turkish) for word in blocked}.__contains__

    # The filters see ς as σ, as the games do.
    written = {word: word[:-1] + "ς" for word, entry in spelled if entry.lower().endswith("ς")}
    kept: list[str] = []
    dropped: dict[str, list[str]] = {name: [] for name in filters}
    for word in words:
        place = next((dropped[name] for name, drops in filters.items() if drops(word)), kept)
        place.append(written.get(word, word))
    return Selection(kept, dropped)


def _is_letter(character: str) -> bool:
    """The vowel signs of Indic scripts count. An accent that joins no letter is not a tile."""
    return unicodedata.category(character)[0] in "LM" and not "\u0300" <= character <= "\u036f"


def _is_inflected(word: str, endings: list[tuple[str, str]], stems: Set[str]) -> bool:
    matches = ((re.fullmatch(ending, word), stem) for ending, stem in endings)
    return any(match and match.expand(stem) in stems for match, stem in matches)
