"""From a position's cost to its tree, by rules that depend on neither timing nor the memo."""

from collections.abc import Sequence

from optree._halting import Halted
from optree.model.kind import AnyGame
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node
from optree.search.any_search import AnySearch, Steps
from optree.search.encoding import Encoding
from optree.search.goals import Solved, reply_for
from optree.search.scale import Scale


class Extractor:
    """Builds the trees that one search has found, and adds up their costs afresh."""

    def __init__(self, game: AnyGame, encoding: Encoding, scale: Scale, search: AnySearch) -> None:
        self._game, self._encoding, self._search, self._last = game, encoding, search, search.last
        self._scale, self._guess_heaviest = scale, scale.rising and encoding.ends_one_at_a_time

    def best(self, steps: Steps, candidates: Sequence[int], most: int) -> Solved:
        """The first of the cheapest trees for a position that costs no more than `most`."""
        return unwind(self._best(steps, candidates, most))

    def opening_with(
        self, guess: int, steps: Steps, candidates: Sequence[int], most: int
    ) -> Solved:
        return unwind(self._opening_with(guess, steps, candidates, most))

    def _best(self, steps: Steps, candidates: Sequence[int], most: int) -> Recursion[Solved]:
        if self._guess_heaviest and (len(candidates) <= 2 or len(steps) + 1 == self._last):
            return self._heaviest_first(len(steps), [self._encoding.answers[a] for a in candidates])
        guess, cost = self._first_guess(steps, most)
        return (yield from self._opening_with(guess, steps, candidates, cost))

    def _first_guess(self, steps: Steps, most: int) -> tuple[int, int]:
        """The guess to play, and the most that the position costs."""
        cost = self._search.value(steps, most + 1)
        guess = self._search.first_best_guess(steps, cost) if cost <= most else None
        if guess is None:
            raise AssertionError(f"no guess costs {cost}")
        return guess, cost

    def _opening_with(
        self, guess: int, steps: Steps, candidates: Sequence[int], most: int
    ) -> Recursion[Solved]:
        word, following = self._encoding.guesses[guess], {}
        cost, branches = self._encoding.branches(
            self._search, self._scale, steps, guess, candidates
        )
        for step, name, group, bound in branches:
            if len(steps) + 1 == self._last:
                cost += bound  # lost
            else:
                below = yield self._best((*steps, step), group, most)
                following[reply_for(self._game, word, name)] = below.node
                cost += below.cost
        return Solved(cost, Node(word, following))

    def _heaviest_first(self, depth: int, words: Sequence[str]) -> Solved:
        first, *rest = words
        cost = self._scale.charge(depth, first) + sum(
            self._scale.charge(depth + 1, w) for w in rest
        )
        if not rest or depth + 1 == self._last:
            return Solved(cost, Node(first))
        return Solved(cost, Node(first, {self._game.reply(first, rest[0]): Node(rest[0])}))


class PlanExtractor(Extractor):
    """Builds the best trees that play-outs have found. These do depend on the memo."""

    def _first_guess(self, steps: Steps, most: int) -> tuple[int, int]:
        if (guess := self._search.planned_guess(steps)) is None:
            raise Halted  # the memo has forgotten a plan, and a quick one loses
        return guess, most
