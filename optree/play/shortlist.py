"""Putting the words that are left in order, and narrowing them."""

import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase

from optree.errors import InputError
from optree.play.board import alphabet
from optree.words.game import Game
from optree.words.spelling import normalise


def likeliest_first(game: Game, words: Sequence[str]) -> list[str]:
    """By answer weight, then by how many of `words` share their letters, anywhere and in place."""
    tiles = {word: game.rules.tiles(word) for word in words}
    anywhere = Counter(letter for letters in tiles.values() for letter in set(letters))
    in_place = Counter(tile for letters in tiles.values() for tile in enumerate(letters))

    def commonness(word: str) -> int:
        return sum(anywhere[letter] for letter in set(tiles[word])) + sum(
            in_place[tile] for tile in enumerate(tiles[word])
        )

    return sorted(words, key=lambda word: (-game.weight_of.get(word, 0), -commonness(word), word))


def matching(game: Game, words: Sequence[str], pattern: str) -> list[str]:
    """The words that a pattern describes.

    `?`, `.` or `_` is any one letter, `*` is any run, and `[abc]` or `[^abc]` is a choice. A symbol
    that the game's words contain, as Nerdle's do `*`, stands for itself.
    """
    symbols, tiles = alphabet(game), game.rules.tiles
    parts = [_glob(part, symbols) for part in re.findall(r"\[[^]]+]|.", tiles(normalise(pattern)))]
    for part in parts:
        if len(part) == 1 and not part.isalnum() and part not in "?*":
            raise InputError(f"{part!r} has no meaning in {pattern!r}: use letters, ?, * and [abc]")
    fixed, lengths = len(parts) - parts.count("*"), {len(word) for word in game.guesses}
    if fixed > max(lengths) or (fixed not in lengths and "*" not in parts):
        raise InputError(f"the pattern {pattern!r} is not as long as a word")
    return [word for word in words if fnmatchcase(tiles(word), "".join(parts))]


def _glob(part: str, symbols: set[str]) -> str:
    if part in symbols:
        return part if part.isalnum() else f"[{part}]"
    return "?" if part in "._" else part.replace("[^", "[!")
