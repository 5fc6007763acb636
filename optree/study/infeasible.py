"""Why a problem is infeasible: replies to its start words, and a few answers that defeat all play.

A tree that wins some answers in time also wins any part of them. So if a part cannot be won, with
all the same guesses, then neither can the position. Each part is tested by an exact search.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree._halting import Stop
from optree.io.numbers import INF
from optree.io.running import Clock
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.search.api import Searches
from optree.search.request import Request
from optree.search.schedule.runner import TICK, Stopped
from optree.words.search.lost_family import lost_family
from optree.words.search.positions import Position, Positions

LONGEST_LIST = 40  # of words in a reason: a longer one explains nothing
_ORDERS_TRIED = 3
_MOST_CANDIDATES = 4000  # each is compared with every other
_LARGEST_PART = 128  # a larger one is slow to search, and explains little
_NEIGHBOURS = 8  # an answer with so many that are like it is a good place to begin
_COMPARISONS = 10**8  # of two replies, to see which answers are alike


@dataclass(frozen=True)
class LostPosition:
    """After `rows`, no play wins all of `answers`, which are some of the `candidates`."""

    rows: tuple[Row, ...]
    candidates: int
    answers: tuple[str, ...]
    pattern: str = ""  # such as "_a_s", if they are all the candidates that are like it


def lost_positions(problem: Problem, clock: Clock) -> list[LostPosition]:
    """For a problem that is proven infeasible: those that its start leaves, simplest first.

    Some may be missing when the time is up. Otherwise no answer can be left out of a small set,
    though another set may be smaller.
    """
    positions = Positions(problem)
    found: dict[tuple[Row, ...], LostPosition] = {}
    with suppress(Stopped):
        for position in sorted(_after_the_start(positions), key=lambda p: len(p.candidates)):
            rows, count = position.rows, len(position.candidates)
            if count > LONGEST_LIST and (family := _large_lost_family(positions, position, clock)):
                found[rows] = family
                continue
            for answers in _Parts(positions, position, clock).lost():
                if rows not in found or len(answers) < len(found[rows].answers):
                    found[rows] = LostPosition(rows, count, tuple(sorted(answers)))
    return sorted(found.values(), key=lambda lost: (len(lost.answers), lost.rows))


def _large_lost_family(
    positions: Positions, position: Position, clock: Clock
) -> LostPosition | None:
    """A family too large to list. No few words would be found in it, and looking is slow."""
    words, candidates = positions.spelled(position.candidates), position.candidates
    allowed = [weight < INF for weight in positions.problem.weights.values[len(position.rows) :]]
    stop = Stop()

    def replies(answers: list[int]) -> NDArray[Any]:
        if clock.is_up:
            raise Stopped
        return positions.replies(candidates[answers], position.legal)

    # Compiled code sees neither the clock nor a signal, so this thread watches them for it.
    with ThreadPoolExecutor(1) as helper:
        looking = helper.submit(lost_family, words, replies, allowed, stop)
        try:
            while not (clock.is_up or looking.done()):
                wait([looking], TICK)
        finally:
            stop.set()
    family = looking.result()
    if family is None or len(family.answers) <= LONGEST_LIST:
        return None
    answers = tuple(words[answer] for answer in family.answers)
    return LostPosition(position.rows, len(words), answers, family.pattern)


def _after_the_start(positions: Positions) -> list[Position]:
    game, level = positions.game, [positions.root]
    for word in positions.problem.start:
        level = [
            positions.after(position, Row(word, reply), positions.indexes(group))
            for position in level
            for reply, group in game.groups(word, positions.spelled(position.candidates)).items()
        ]
    return level


class _Parts:
    """The parts of one position's candidates, each as a game of its own."""

    def __init__(self, positions: Positions, position: Position, clock: Clock) -> None:
        self._positions, self._position, self._clock = positions, position, clock
        self._problem = problem = positions.problem
        self._words = positions.spelled(position.candidates)
        # Only what is forbidden matters, and flat weights let the search stop at the first tree.
        ahead = problem.weights.values[len(position.rows) :]
        self._weights = [INF if weight == INF else 0 for weight in ahead]
        self._is_lost = cache(self._search)

    def lost(self) -> Iterator[Sequence[str]]:
        """Parts that cannot be won. There are none if the whole can be."""
        words = self._words
        if self._problem.start and not self._is_lost(frozenset(words)):
            return
        yield words
        if len(words) > _MOST_CANDIDATES or self._clock.is_up:
            return
        if self._problem.guess_from == "candidates":
            return  # a part would have fewer guesses than the whole
        for order in self._orders():
            if self._is_lost(frozenset(order[:_LARGEST_PART])):
                yield from self._shrunk(order[:_LARGEST_PART])

    def _shrunk(self, rest: list[str]) -> Iterator[list[str]]:
        """Ever smaller parts. The shortest beginning of `rest` that is lost needs its last word."""
        needed: list[str] = []

        def is_lost(count: int) -> bool:
            return self._is_lost(frozenset(needed + rest[:count]))

        while rest and not is_lost(0):
            enough = 1
            while enough < len(rest) and not is_lost(enough):  # small parts are searched soonest
                enough *= 2
            count = bisect_left(range(min(enough, len(rest))), True, enough // 2, key=is_lost)
            needed, rest = [*needed, rest[count - 1]], rest[: count - 1]
            yield needed + rest
        yield needed

    def _orders(self) -> Iterator[list[str]]:
        """The words by how much they are like one word, for a few words that have many alike."""
        candidates, guesses = self._position.candidates, self._position.legal
        sample = guesses[:: len(guesses) * len(candidates) ** 2 // _COMPARISONS + 1]
        replies = self._positions.replies(candidates, sample)
        alike = np.array([(replies == own[:, None]).sum(0, np.int32) for own in replies.T])
        crowding = np.sort(alike)[:, -_NEIGHBOURS:].sum(axis=1)
        for _ in range(_ORDERS_TRIED):
            order = np.argsort(-alike[crowding.argmax()], kind="stable")
            crowding[order[:_NEIGHBOURS]] = 0
            yield [self._words[place] for place in order]

    def _search(self, answers: frozenset[str]) -> bool:
        if INF not in self._weights[: len(answers)]:
            return False  # they can be guessed one by one
        if len(self._weights) == 1:
            return True  # there is no guess left
        problem, positions = self._problem, self._positions
        allowed = positions.guesses(self._position)
        game = replace(
            problem.game,
            answers=tuple(sorted(answers)),
            guesses=tuple(positions.spelled(allowed)),
            answer_weights=None,
            name=None,
        )
        guess_from = "candidates" if problem.guess_from == "candidates" else "allowed"
        part = Problem(game, mode=problem.mode, weights=self._weights, guess_from=guess_from)
        report = Searches(jobs=1).search(Request(part, plain=True), self._clock)
        if report.failure:
            raise report.failure
        if report.result.status == "unknown":
            raise Stopped
        return report.result.status == "infeasible"
