"""Answers' weights rounded, for a search whose exact costs would not fit the engine's integers."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from optree.io.display import decimal
from optree.io.numbers import Cost, exact
from optree.io.text import note
from optree.model.kind import AnyGame
from optree.model.weights import COST_BITS, TooManyBits

G = TypeVar("G", bound=AnyGame)

_DIGITS = 18  # of the total: more than a float has, and few enough for a cost of twice as many


def finest_rounding(game: G, attempt: Callable[[G], object]) -> G:
    """`game`, with its weights rounded no more than it takes for `attempt` not to raise.

    They become multiples of 1, 2 or 5 times a power of ten. If no rounding helps, the exact game's
    error is raised.
    """

    def works(unit: Fraction) -> bool:
        try:
            attempt(rounded(game, unit))
        except TooManyBits:
            return False
        return True

    try:
        attempt(game)
    except TooManyBits:
        if not game.answer_weights:
            raise
        total = Fraction(sum(game.answer_weights))
        top = math.ceil(math.log10(total.numerator) - math.log10(total.denominator))
        units = [n * Fraction(10) ** k for k in range(top - _DIGITS, top + 1) for n in (1, 2, 5)]
        if not works(units[-1]):
            raise
        unit = units[bisect_left(units, True, key=works)]
        note(
            f"exact costs would need more than {COST_BITS} bits, so each answer's weight was "
            f"rounded to a multiple of {decimal(unit)}: the results hold for the rounded weights"
        )
        return rounded(game, unit)
    return game


def rounded(game: G, unit: Cost) -> G:
    """None of the weights that are above 0 becomes 0, so a possible answer stays possible."""
    steps = (w and max(1, round(Fraction(w) / unit)) for w in game.weight_of.values())
    weights = tuple(exact(step * unit) for step in steps)
    return replace(game, answer_weights=weights, name=None, rounded_to=exact(unit))
