"""The questions put to a worker, and what comes back. They hold words, so they travel."""

from collections.abc import Sequence
from typing import NamedTuple

from optree.model.kind import AnyGame
from optree.model.tree import Node

Path = tuple[tuple[str, str], ...]  # each step: a guess, and the name of one of its groups


def group_name(game: AnyGame, reply: str, answers: Sequence[str]) -> str:
    """One of the group's answers. But if an answer can be in several groups, the reply."""
    return answers[0] if game.is_certain else reply


def reply_for(game: AnyGame, guess: str, group: str) -> str:
    """The reply that leaves the group with this name."""
    return game.reply(guess, group) if game.is_certain else group


class Opener(NamedTuple):
    word: str
    bound: int
    kind: int  # openers that sort together by this leave similar groups


class Goal(NamedTuple):
    """Find the cost of a position, or of one guess there, if it is below `beta`."""

    path: Path
    guess: str | None
    beta: int
    shallow: bool = False  # only a quick bound

    @property
    def screens_an_opener(self) -> bool:
        return self.shallow and not self.path


class PlayOut(NamedTuple):
    """Price a position, or one guess there, by a good tree. Build that if it is below `beta`."""

    path: Path
    guess: str | None
    beta: int
    effort: int  # each step takes about three times as long


class Listing(NamedTuple):
    """Name so many of a position's guesses that look best, from `among` if that is given."""

    path: Path
    most: int
    among: list[str] | None = None


class Bound(NamedTuple):
    """No tree costs less."""

    cost: int


class Solved(NamedTuple):
    cost: int
    node: Node


class Priced(NamedTuple):
    """There is a tree that costs this much."""

    cost: int


class Guesses(NamedTuple):
    """A position that took too long: every guess that might beat beta, in the fixed order.

    A listing gets its answer in this form too. A play-out that took too long names no guess.
    """

    words: list[str]


class Groups(NamedTuple):
    """A guess that took too long: the cost of what it ends, and the groups that it leaves."""

    ended: int
    left: list[tuple[str, int, int]]  # a group's name, its size and a bound


Outcome = Bound | Solved | Priced | Guesses | Groups
