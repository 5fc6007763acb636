"""A mix of trees as a comparison shows it: every figure is an average over the draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import ClassVar

from optree.errors import InputError
from optree.io.numbers import INF, Cost, exact
from optree.mixes.mix import Mix
from optree.mixes.replay import check_mix
from optree.model.problem import Problem
from optree.model.tree import Tree, chances
from optree.model.weights import Weights


@dataclass(frozen=True)
class Mixed:
    """It has the figures that a `Tree` has, by the same names."""

    mix: Mix
    # For each answer, the chance that it is won on each guess. None is a loss.
    outcomes: Mapping[str, Mapping[int | None, Cost]] = field(repr=False)
    status: ClassVar[str] = "mix"
    heuristic: ClassVar[None] = None

    @classmethod
    def of(cls, mix: Mix) -> "Mixed":
        report = check_mix(mix)
        if report.error:
            raise InputError(report.error)
        return cls(mix, report.outcomes)

    @property
    def problem(self) -> Problem:
        return self.mix.problem

    @property
    def opener(self) -> str:
        """The likeliest, if there are several."""
        return next(iter(self.mix.openers))

    @cached_property
    def distribution(self) -> tuple[Cost, ...]:
        return self._by_turn(dict.fromkeys(self.outcomes, 1))

    @cached_property
    def shares(self) -> tuple[Fraction, ...]:
        masses = self._by_turn(chances(self.problem))
        return tuple(Fraction(mass) / Fraction(sum(masses)) for mass in masses)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(turn * share for turn, share in enumerate(self.shares, 1)))

    @property
    def worst_case(self) -> int | None:
        *won, lost = self.distribution
        return None if lost else max(turn for turn, count in enumerate(won, 1) if count)

    @cached_property
    def means(self) -> dict[str, Fraction]:
        """The guesses that each answer takes on average. A loss counts one more than the last."""
        lost = self.problem.weights.max_guesses + 1
        return {
            answer: Fraction(sum((turn or lost) * chance for turn, chance in outcomes.items()))
            for answer, outcomes in self.outcomes.items()
        }

    def cost_under(self, weights: Weights) -> Cost:
        turns = [*range(1, self.problem.weights.max_guesses + 1), None]
        if any(weights.of(turn) == INF for turn in compress(turns, self.distribution)):
            return INF  # even for an answer of prior 0
        masses = zip(turns, self._by_turn(self.problem.game.weight_of), strict=True)
        return exact(sum(weights.of(turn) * mass for turn, mass in masses if mass))

    def _by_turn(self, priors: Mapping[str, Cost]) -> tuple[Cost, ...]:
        return tuple(
            exact(sum(priors[word] * each.get(turn, 0) for word, each in self.outcomes.items()))
            for turn in [*range(1, self.problem.weights.max_guesses + 1), None]
        )


Entry = Tree | Mixed  # a row of a comparison
