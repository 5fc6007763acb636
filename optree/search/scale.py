"""The engine's costs: whole numbers, in the largest unit that keeps them exact."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from optree.io.numbers import INF, Cost, exact
from optree.model.kind import common_unit
from optree.model.problem import Problem
from optree.model.weights import COST_BITS, require_bits

INFINITE: int = 2**COST_BITS


class Scale:
    """A problem's weights and answers' masses as whole numbers, and the way back.

    If guesses differ in cost, as a table's tests may, the weights charge each as the cheapest. A
    dearer one takes a toll from every answer that meets it.

    If an answer may give several replies, its mass is shared among them. So every mass is
    multiplied by a `fineness` that keeps all shares whole. If that takes too many bits, a smaller
    one keeps most of them whole, and the engine `rounds` the others down. Its costs are then lower
    bounds, and only the tree itself says what it costs.
    """

    def __init__(self, problem: Problem) -> None:
        game, ahead = problem.game, problem.weights.values[len(problem.after) :]
        self._extras: dict[str, int] = {}
        toll: Cost = 0
        if problem.surcharges:
            ahead = _at_the_cheapest(problem)
            self._extras, unit = beyond_the_least(problem.surcharges)
            toll = unit * any(self._extras.values())
        finite = [Fraction(weight) for weight in ahead if weight != INF]
        step = common_unit([*finite, toll])
        self.toll = int(toll / step)  # for each unit of a test's extra cost
        self.weights = tuple(INFINITE if w == INF else int(Fraction(w) / step) for w in ahead)
        masses = dict.fromkeys(problem.candidates, 0) | game.masses(problem.candidates)
        weighty = next(word for word, mass in game.whole_weight_of.items() if mass)
        self._unit = step * Fraction(game.weight_of[weighty]) / game.whole_weight_of[weighty]

        tolls = self.toll * max(self._extras.values(), default=0) * len(ahead)
        dearest = max(1, int(max(finite, default=0) / step) + tolls)
        most = max(1, sum(masses.values())) * dearest
        require_bits(most)

        needed = game.share_unit.denominator
        self.fineness = _most_divisible(needed, (INFINITE - 1) // most)
        self.rounds = self.fineness % needed != 0
        self.mass_of = {answer: mass * self.fineness for answer, mass in masses.items()}
        self._unit /= self.fineness

    @property
    def rising(self) -> bool:
        return list(self.weights) == sorted(self.weights)

    def charge(self, depth: int, answer: str) -> int:
        """The cost of a win after `depth` further guesses, or at the last depth of a loss."""
        weight = self.weights[depth]
        return INFINITE if weight == INFINITE else weight * self.mass_of[answer]

    def tolls(self, guess: str, answers: Iterable[str]) -> int:
        """What some rows pay for meeting a test, on top of the weights."""
        if not self.toll:
            return 0
        return self.toll * self._extras[guess] * sum(map(self.mass_of.__getitem__, answers))

    def whole(self, cost: Cost) -> int:
        """The least whole cost that is no less."""
        return INFINITE if cost == INF else min(INFINITE, -(-Fraction(cost) // self._unit))

    def real(self, cost: int) -> Cost:
        return INF if cost >= INFINITE else exact(cost * self._unit)


def beyond_the_least(costs: Mapping[str, Cost]) -> tuple[dict[str, int], Fraction]:
    """What each guess costs beyond the cheapest, as a whole number of a unit, and that unit."""
    distinct = set(costs.values())
    least = min(distinct)
    unit = common_unit(cost - least for cost in distinct)
    extra_of = {cost: int((cost - least) / unit) for cost in distinct}
    return {guess: extra_of[cost] for guess, cost in costs.items()}, unit


def _most_divisible(number: int, limit: int) -> int:
    """`number` if it is within the limit. If not, its primes get about equal shares of the bits."""
    if number <= limit:
        return number
    powers, prime = [], 2
    while number > 1:  # no prime is larger than a cell's number of values
        power = 1
        while number % prime == 0:
            number, power = number // prime, power * prime
            powers.append((power, prime))
        prime += 1
    product = 1
    for _, prime in sorted(powers):
        product *= prime if product * prime <= limit else 1
    return product


def _at_the_cheapest(problem: Problem) -> tuple[Cost, ...]:
    """The weights to come, with the surcharges of the tests so far and the least for each other."""
    surcharges, ahead = problem.surcharges, problem.weights.values[len(problem.after) :]
    paid, least = sum(surcharges[row.guess] for row in problem.after), min(surcharges.values())
    return tuple(
        INF if weight == INF else weight + paid + least * min(tests, len(ahead) - 1)
        for tests, weight in enumerate(ahead, 1)
    )
