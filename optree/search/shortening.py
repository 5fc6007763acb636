"""Breaking ties: a small position gets the least worst case among its cheapest trees."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from optree.model.recursion import Recursion, unwind
from optree.model.walk import Node, Visit
from optree.search.any_search import AnySearch, Steps
from optree.search.encoding import Encoding
from optree.search.extraction import Extractor
from optree.search.goals import group_name
from optree.search.scale import INFINITE, Scale


class Shortener:
    def __init__(
        self,
        encoding: Encoding,
        scale: Scale,
        new_search: Callable[[Sequence[int]], AnySearch],
    ) -> None:
        self._encoding, self._scale = encoding, scale
        self._search_within = cache(lambda turns: new_search((*scale.weights[:turns], INFINITE)))

    def shorten(self, visit: Visit, steps: Steps, forced: int) -> Node:
        """For a cheapest tree, one of the same cost that keeps its first `forced` guesses."""
        return unwind(self._shorten(visit, steps, forced))

    def _shorten(self, visit: Visit, steps: Steps, forced: int) -> Recursion[Node]:
        game, size = visit.problem.game, len(visit.candidates)
        if size <= 2 or not (self._scale.rising and self._encoding.tied_size):
            return visit.node
        is_perfect = size == len(visit.node.next) + len(visit.won)
        if forced <= 0 and is_perfect and self._encoding.ends_one_at_a_time:
            return visit.node  # a perfect split: two guesses win
        if forced <= 0 and size <= self._encoding.tied_size:
            visit = self._shortest(visit, steps)
        following = {}
        for reply, below in visit.next.items():
            step = self._encoding.step(visit.guess, group_name(game, reply, below.candidates))
            following[reply] = yield self._shorten(below, (*steps, step), forced - 1)
        return Node(visit.guess, following)

    def _shortest(self, visit: Visit, steps: Steps) -> Visit:
        """Allow ever more guesses, until the same cost can be reached."""
        lost, before = len(self._scale.weights) - 1, len(visit.problem.after) + 1
        depths = {word: turn - before if turn else lost for word, turn in visit.turns.items()}
        cost = sum(self._scale.charge(depth, word) for word, depth in depths.items())
        if self._scale.toll:
            cost += sum(self._scale.tolls(at.guess, at.candidates) for at in visit.walk())
        fewest = 2 if self._encoding.ends_one_at_a_time else 1
        for turns in range(len(steps) + fewest, max(depths.values()) + 1):
            search = self._search_within(turns)
            if search.value(steps, cost + 1) <= cost:
                extractor = Extractor(visit.problem.game, self._encoding, self._scale, search)
                node = extractor.best(steps, search.candidates(steps), cost).node
                return replace(visit, node=node)
        return visit
