"""Breaking ties: of the cheapest trees with one opener, the one with the least mean.

`within:5` charges nothing for a win on any of five guesses, so a wasteful tree can be as cheap as
the quickest. Once the cost is proven, the tree's groups are therefore solved again under weights
that count the guesses too: 0,0,0,0,0,1 becomes 1,2,3,4,5,M+6. M is more than any two trees' totals
of guesses can differ by, so no saving in guesses makes up for the least rise in cost.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction

from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.walk import Node, Visit
from optree.search.any_search import AnySearch, Steps
from optree.search.encoding import Encoding
from optree.search.extraction import Extractor
from optree.search.goals import group_name
from optree.search.scale import INFINITE, Scale
from optree.search.shortening import Shortener

NewSearch = Callable[[Sequence[int]], AnySearch]


def break_ties(
    visit: Visit, forced: int, encoding: Encoding, scale: Scale, new_search: NewSearch
) -> Node:
    """For a cheapest tree, the one of least mean and then worst case. `forced` guesses are kept."""
    if leaves_mean_open(visit.problem, scale) and (factor := _factor(scale)) > 0:
        quickener = _Quickener(encoding, scale, factor, new_search)
        is_small = len(visit.candidates) <= encoding.tied_size
        forced_now = forced if is_small else max(forced, 1)  # other openers would need a new proof
        quickest = replace(visit, node=unwind(quickener.quicken(visit, (), forced_now)))
        node = Shortener(encoding, quickener.scale, new_search).shorten(quickest, (), forced_now)
        # A tree that is the best for both together, and as cheap as any, has the least mean of the
        # cheapest. That holds for any factor, but one cut down to fit may yield a dearer tree.
        if replace(visit, node=node).cost == visit.cost:
            return node
    return Shortener(encoding, scale, new_search).shorten(visit, (), forced)


def leaves_mean_open(problem: Problem, scale: Scale) -> bool:
    """Whether two trees might cost the same and differ in their means.

    They cannot if the weights change evenly, or rise evenly and then so steeply that a cost shows
    how many answers end on each of the later guesses, as in `fewest-losses`.
    """
    # Where tests have costs, the mean that counts is the cost itself. Minimax spends all the bits
    # that there are on ranking trees by their guesses, and so do shares that have to be rounded.
    if scale.toll or scale.rounds or problem.weights.name == "minimax":
        return False
    finite = [(turn, weight) for turn, weight in enumerate(scale.weights) if weight != INFINITE]
    mass = sum(scale.mass_of.values())
    if len(finite) < 2 or mass == 0:
        return False
    (first, base), *rises = finite
    slope = Fraction(rises[0][1] - base, rises[0][0] - first)
    while rises and rises[0][1] - base == slope * (rises[0][0] - first):
        _, before = rises.pop(0)
    for _, weight in rises:
        if slope < 0 or weight - base <= mass * (before - base):
            return True
        before = weight
    return slope == 0


def _factor(scale: Scale) -> int:
    """What a unit of cost weighs in guesses: enough to come first, or else as much as fits."""
    mass, turns = sum(scale.mass_of.values()), len(scale.weights)
    dearest = max(1, *(weight for weight in scale.weights if weight != INFINITE))
    return min(mass * turns, ((INFINITE - 1) // mass - turns) // dearest)


class _Quickener:
    """Solves a tree's positions again under its `scale`, which counts cost and guesses together."""

    def __init__(
        self, encoding: Encoding, scale: Scale, factor: int, new_search: NewSearch
    ) -> None:
        self.scale = copy(scale)
        self.scale.weights = tuple(
            weight if weight == INFINITE else factor * weight + turn
            for turn, weight in enumerate(scale.weights, 1)
        )
        self._encoding, self._proven, self._factor = encoding, scale, factor
        self._search = new_search(self.scale.weights)

    def quicken(self, visit: Visit, steps: Steps, forced: int) -> Recursion[Node]:
        encoding, scale, search = self._encoding, self.scale, self._search
        if forced <= 0 and len(candidates := search.candidates(steps)) <= encoding.averaged_size:
            mass = sum(scale.mass_of[answer] for answer in visit.candidates)
            most = self._factor * self._proven.whole(visit.cost) + len(scale.weights) * mass
            extractor = Extractor(visit.problem.game, encoding, scale, search)
            return extractor.best(steps, candidates, most).node
        following = {}
        for reply, below in visit.next.items():
            step = encoding.step(
                visit.guess, group_name(visit.problem.game, reply, below.candidates)
            )
            following[reply] = yield self.quicken(below, (*steps, step), forced - 1)
        return Node(visit.guess, following)
