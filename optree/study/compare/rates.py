"""What the searches of a frontier have proven about each opener, for the next search to start from.

If every tree with an opener costs at least x at one rate and y at another, it costs at least
p * x + q * y at the rate that is p times the first plus q times the second, for any p, q >= 0.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from optree.io.numbers import INF, Cost, exact
from optree.model.problem import Problem
from optree.search.scale import INFINITE


class Rate(NamedTuple):
    """The price of a guess, and of a late answer. A tree costs `guess * total + late * late`."""

    guess: int
    late: int

    def lateness_over(self, other: "Rate") -> int:
        """Above 0 if this rate cares more about late answers than `other`, and 0 if as much."""
        return self.late * other.guess - self.guess * other.late


class OpenerBounds:
    def __init__(self, problem: Problem) -> None:
        self.unit = exact(problem.game.mass_unit)
        self._openers = problem.first_guesses()
        self._proven: dict[Rate, list[int]] = {}  # in units, of which every cost is a whole number

    def record(self, rate: Rate, bounds: Mapping[str, Cost]) -> None:
        """`bounds` has a proven bound for every opener."""
        self._proven[rate] = [
            INFINITE if bounds[word] == INF else int(bounds[word] // self.unit)
            for word in self._openers
        ]

    def at(self, rate: Rate) -> dict[str, Cost]:
        """The best bounds that any two recorded rates, one on each side of this one, give."""
        best = self._proven.get(rate, [0] * len(self._openers))
        below = [each for each in self._proven if each.lateness_over(rate) < 0]
        above = [each for each in self._proven if each.lateness_over(rate) > 0]
        for low, high in product(below, above):
            # times * rate = p * low + q * high
            p, q, times = high.lateness_over(rate), rate.lateness_over(low), high.lateness_over(low)
            columns = zip(best, self._proven[low], self._proven[high], strict=True)
            best = [max(bound, -(-(p * x + q * y) // times)) for bound, x, y in columns]
        return {word: bound * self.unit for word, bound in zip(self._openers, best, strict=True)}
