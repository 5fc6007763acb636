"""What a kind of problem supplies to the search: itself as integers, and an engine for those."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from optree._halting import Stop
from optree.model.problem import Problem
from optree.search.any_search import AnySearch, Steps
from optree.search.goals import Opener
from optree.search.scale import Scale
from optree.search.settings import Settings


class Branch(NamedTuple):
    """A group that a guess leaves."""

    step: tuple[int, int]
    name: str  # in a goal's path
    candidates: Sequence[int]
    bound: int


Branches = tuple[int, list[Branch]]  # the cost of what a guess ends, and its groups, largest first


class Encoding(ABC):
    """Numbers for a position's candidates and for its legal guesses.

    It is made from a problem, a limit on memory and a `check`, as `encode` does. No weights are in
    it, so it serves every problem that has this position.
    """

    answers: Sequence[str]
    guesses: Sequence[str]
    answer_number: Mapping[str, int]
    guess_number: Mapping[str, int]

    # A game ends only when its answer is guessed, so a guess ends at most one. The search then
    # knows the best play for one candidate or two, and that several need two more guesses.
    ends_one_at_a_time: bool
    tied_size: int  # up to this many candidates, ties between trees go to the least worst case
    averaged_size: float = math.inf  # and up to this many, before that, to the least mean

    @property
    @abstractmethod
    def size(self) -> int:
        """The bytes that its arrays take."""

    @abstractmethod
    def engine(self, memory: int, settings: Settings) -> Any:
        """An engine that keeps what it learns in so many bytes."""

    @abstractmethod
    def search(
        self,
        engine: Any,
        scale: Scale,
        weights: Sequence[int],
        stop: Stop | None = None,
    ) -> AnySearch:
        """One thread's search in that engine."""

    @abstractmethod
    def openers(self, problem: Problem, search: Any, distinct: bool) -> list[Opener]:
        """The first guesses, the most promising first.

        If `distinct`, a guess may be left out where one before it is sure to be as good.
        """

    @abstractmethod
    def step(self, guess: str, group: str) -> tuple[int, int]:
        """A step of a goal's path, as the engine takes it."""

    @abstractmethod
    def branches(
        self,
        search: Any,
        scale: Scale,
        steps: Steps,
        guess: int,
        candidates: Sequence[int],
        recalled: bool = False,
    ) -> Branches:
        """What a guess makes of the position that has these candidates.

        Unless `recalled` from the memo, the bounds hold even if further guesses are forced.
        """

    def is_surely_lost(self, weights: Sequence[int], settings: Settings, stop: Stop) -> bool:
        """Whether a quick argument, apart from the search, shows that every tree costs inf."""
        return False


def encode(
    problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
) -> Encoding:
    """`check` is called now and then, and may raise to give up."""
    encoding: Encoding = resolve_name(problem.game.parts.encoding)(problem, memory, check)
    return encoding
