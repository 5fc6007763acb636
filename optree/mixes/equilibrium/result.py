"""What `equilibrium` returns."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from optree.errors import InputError
from optree.io.display import bound_text
from optree.io.files import FilePath, write_text
from optree.io.numbers import INF, Cost
from optree.io.records import Record, Recorded
from optree.mixes.mix import Mix
from optree.mixes.mix_file import render


@dataclass(frozen=True)
class Equilibrium(Recorded):
    """Exact bounds on what one answer costs, when the setter and the player both do their best.

    `status` is "closed" (the bounds are within the gap), "open" (stopped before that), "unknown"
    (stopped with no tree) or "infeasible" (proven that every tree costs inf).
    """

    status: str
    lower: Cost  # against `setter`, no tree costs less on average
    upper: Cost  # against `mix`, no answer costs more on average
    setter: Mapping[str, int] = field(repr=False)  # each answer's weight, heaviest first
    mix: Mix | None = field(repr=False)
    rounds: int = 0
    seconds: float = 0.0
    interrupted: bool = False  # by Ctrl-C

    def save(self, path: FilePath) -> None:
        """Write the mix of trees, which `optree check` replays and `optree play` draws from."""
        write_text(path, mix_text(self))

    def save_setter(self, path: FilePath) -> None:
        """Write the setter's weights as a list of answers, which `--answers` reads."""
        write_text(path, setter_text(self))

    def records(self) -> list[Record]:
        """The setter's answers, likeliest first."""
        total = sum(self.setter.values())
        return [{"answer": a, "weight": w, "chance": w / total} for a, w in self.setter.items()]

    @property
    def interval(self) -> str:
        """The bounds as people read them, rounded outwards."""
        if self.upper == INF:
            return "inf" if self.lower == INF else f"at least {bound_text(self.lower, -1)}"
        if self.lower == self.upper:
            return f"exactly {self.lower}"
        return f"from {bound_text(self.lower, -1)} to {bound_text(self.upper, 1)}"

    def _heading(self) -> str:
        return f"{self.status}: the game's value is {self.interval}"


def mix_text(found: Equilibrium) -> str:
    if found.mix is None:
        raise InputError(f"there is no mix to save: the result is {found.status}")
    return render(found.mix, found.upper)


def setter_text(found: Equilibrium) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(found.setter.items())
    return text.getvalue()


def outward(bound: Cost, side: int) -> float:
    """A float that is no more than `bound` for side -1, or no less for 1, also as it is printed."""
    number = float(bound)
    while bound != INF and any(side * (Fraction(x) - bound) < 0 for x in (number, repr(number))):
        number = math.nextafter(number, side * INF)
    return number


def are_within(lower: Cost, upper: Cost, gap: float) -> bool:
    """Whether the bounds meet, or differ by `gap` at most even when they are rounded outwards."""
    return lower == upper or outward(upper, 1) - outward(lower, -1) <= gap
