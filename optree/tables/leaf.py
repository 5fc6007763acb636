"""Where a table's tests end."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from optree.io.numbers import Cost


class Leaf(NamedTuple):
    """It has several targets if the tests do not separate them."""

    targets: tuple[str, ...]  # the likeliest first
    rows: tuple[str, ...]
    chances: tuple[Fraction, ...] = ()  # of each target. A file need not record them

    def __str__(self) -> str:
        return " or ".join(self.targets)


def likeliest_first(masses: Mapping[str, Cost]) -> dict[str, Fraction]:
    """The chance of each target, if they are in proportion to `masses`. Not all may be 0."""
    total = sum(masses.values())
    ordered = sorted(masses, key=lambda target: -masses[target])
    return {target: Fraction(masses[target]) / Fraction(total) for target in ordered}
