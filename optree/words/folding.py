"""Letters that count as one tile: an accented letter and its plain one, or a final form.

Words keep their spelling. Only the rules read them as tiles.
"""

import re
import unicodedata
from collections.abc import Iterable

from optree.io.numbers import Cost, exact
from optree.io.text import note
from optree.words.rules.base import Rules, SameTiles
from optree.words.spelling import normalise
from optree.words.vocabulary import Lists

FINAL_LETTERS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
FINAL_SIGMA = ("ς", "σ")


def without_accents(letter: str) -> str:
    """The marks of kana and of Indic scripts are not accents."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", letter))
    return plain if len(plain) == 1 and letter.isalpha() else letter


def same_tiles(words: Iterable[object], *, accents: bool, finals: bool, kept: str) -> SameTiles:
    """Each letter of `words` that is folded, with its tile. The letters of `kept` are not."""
    if not (accents or finals):
        return ()
    letters = set(normalise("".join(map(str, words)))) - set(normalise(kept))
    tiles = {letter: without_accents(letter) for letter in letters if accents}
    tiles |= {letter: FINAL_LETTERS[letter] for letter in letters & {*FINAL_LETTERS} if finals}
    pairs = {(letter, tile) for letter, tile in tiles.items() if letter != tile}
    if pairs and "σ" in letters:
        pairs.add(FINAL_SIGMA)
    return tuple(sorted(pairs))


def final_sigma(words: Iterable[str]) -> SameTiles:
    """ς is always the same tile as σ. Rules that say so let a word be shown as it is written."""
    return (FINAL_SIGMA,) if any(word.endswith("σ") for word in words) else ()


def merged(lists: Lists, rules: Rules) -> Lists:
    """The lists with one word for each row of tiles, since no reply could tell two apart.

    An answer's spelling comes before a guess's, and merged answers add up their weights.
    """
    answers, guesses, weights = lists
    has_sigma = FINAL_SIGMA in rules.same_tiles
    spelling: dict[str, str] = {}
    for word in [*answers, *guesses]:
        spelling.setdefault(rules.tiles(word), re.sub("σ$", "ς", word) if has_sigma else word)
    weight_of: dict[str, Cost] = {}
    twins = []
    for word, weight in zip(answers, weights or [0] * len(answers), strict=True):
        kept = spelling[rules.tiles(word)]
        if kept in weight_of:
            twins.append(f"{kept} and {word}")
        weight_of[kept] = exact(weight_of.get(kept, 0) + weight)
    if twins:
        others = f", and so for {len(twins) - 1:,} more" if twins[1:] else ""
        note(f"{twins[0]} have the same tiles, so they count as one answer{others}")
    hidden = sorted(weight_of)
    return Lists(
        {word: word for word in hidden},
        {word: word for word in sorted(spelling.values())},
        weights and tuple(weight_of[word] for word in hidden),
    )
