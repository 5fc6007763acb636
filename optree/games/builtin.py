"""The games that come with optree."""

from functools import cache
from pathlib import Path

from optree.errors import InputError
from optree.games.game import Game
from optree.games.tiles import Tiles

LISTS = Path(__file__).parent / "lists"
NAMES = ("wordle", "wordle-nyt")


@cache
def load(name: str) -> Game:
    if name not in NAMES:
        raise InputError(f"unknown game {name!r}: choose from {', '.join(NAMES)}")
    return Game(_listed(f"{name}-answers"), _listed(f"{name}-guesses"), Tiles(), name=name)


def _listed(stem: str) -> tuple[str, ...]:
    return tuple((LISTS / f"{stem}.txt").read_text(encoding="utf-8").split())
