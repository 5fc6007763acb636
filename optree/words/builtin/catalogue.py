"""The games that come with optree."""

import re
from pathlib import Path
from typing import NamedTuple

from optree.errors import InputError
from optree.words.builtin.generated import codes, equations, primes
from optree.words.rules.base import Rules
from optree.words.rules.pegs import Pegs
from optree.words.rules.tiles import Tiles
from optree.words.vocabulary import LONGEST_WORD, MOST_ANSWERS

LISTS = Path(__file__).parent / "lists"
NAMES = {
    "wordle": "the original lists",
    "wordle-nyt": "the New York Times' lists of 2022",
    "wordle-live": "the New York Times' game today, with weights",
    "wordle-scowl": "open lists, made from SCOWL",
    "primel": "five-digit primes",
    "nerdle": "eight-character equations",
    "nerdle-wide": "nerdle, with zeros and negatives in guesses",
    "mini-nerdle": "six-character equations",
    "mastermind": "4 pegs, 6 colours",
    "bulls-and-cows": "4 distinct digits",
}
PEGS, COLOURS = 4, 6
_COLOUR_SYMBOLS = "123456789abcdefghijklmnopqrstuvwxyz"


class Definition(NamedTuple):
    """The fields of a built-in `Game`."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    rules: Rules
    max_guesses: int
    answer_weights: tuple[int, ...] | None = None


def define(name: str) -> Definition:
    """A game of NAMES, or Mastermind at another size, such as `mastermind:5x8`."""
    if size := re.fullmatch(r"mastermind:(-?[0-9]{1,99})x(-?[0-9]{1,99})", name):
        return _mastermind(int(size[1]), int(size[2]))
    match name:
        case "wordle" | "wordle-nyt" | "wordle-scowl":
            answers, guesses = listed(f"{name}-answers"), listed(f"{name}-guesses")
            return Definition(name, answers, guesses, Tiles(), 6)
        case "wordle-live":
            cells = listed("wordle-live-answers")  # each word is followed by its weight
            weights = tuple(map(int, cells[1::2]))
            return Definition(name, cells[::2], listed("wordle-nyt-guesses"), Tiles(), 6, weights)
        case "primel":
            return _number_game(name, primes(5), Tiles(), 6)
        case "nerdle":
            return _number_game(name, equations(8), Tiles(), 6)
        case "nerdle-wide":
            return Definition(name, tuple(equations(8)), tuple(equations(8, wide=True)), Tiles(), 6)
        case "mini-nerdle":
            return _number_game(name, equations(6), Tiles(), 6)
        case "mastermind":
            return _mastermind(PEGS, COLOURS)
        case "bulls-and-cows":
            return _number_game(name, codes("0123456789", 4, repeats=False), Pegs(), 8)
    raise InputError(f"unknown game {name!r}: choose from {', '.join(NAMES)} or mastermind:5x8")


def _mastermind(pegs: int, colours: int) -> Definition:
    if not (1 <= pegs <= LONGEST_WORD and 2 <= colours <= len(_COLOUR_SYMBOLS)):
        raise InputError(
            f"Mastermind takes 1 to {LONGEST_WORD} pegs and 2 to {len(_COLOUR_SYMBOLS)} colours, "
            f"not {pegs} and {colours}"
        )
    if colours**pegs > MOST_ANSWERS:
        raise InputError(
            f"{pegs} pegs in {colours} colours make {colours**pegs:,} codes, "
            f"more than the limit of {MOST_ANSWERS:,}"
        )
    name = "mastermind" if (pegs, colours) == (PEGS, COLOURS) else f"mastermind:{pegs}x{colours}"
    # Ten guesses are the board's, but are too few to try a large number of colours.
    return _number_game(name, codes(_COLOUR_SYMBOLS[:colours], pegs), Pegs(), max(10, colours))


def _number_game(name: str, words: list[str], rules: Rules, max_guesses: int) -> Definition:
    both = tuple(words)
    return Definition(name, both, both, rules, max_guesses)


def listed(stem: str) -> tuple[str, ...]:
    return tuple((LISTS / f"{stem}.txt").read_text(encoding="utf-8").split())
