"""A column that can be asked about: its values, and which of them each row may show.

A cell is one value or a set of them. A case of a row shows one value of the set, each as likely
as the others. Sets of values are worked with as bit masks, whose bit k stands for value k.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from optree.io.numbers import Cost

Values = Mapping[str, int]  # for some traits, by name: those of their values that are possible

_SEVERAL = -1  # in place of a class: rows of more than one


@dataclass(frozen=True)
class Trait:
    """`codes` has a character for each row, whose code point is a place among the `values`.

    A code past the last value counts on among the `sets`.
    """

    name: str
    values: tuple[str, ...]  # a measure's are decimals, in rising order
    codes: str = field(repr=False)
    cost: Cost = 1
    sets: tuple[tuple[int, ...], ...] = ()  # each holds two places among the values, or more
    thresholds: tuple[str, ...] = ()  # of a measure: a decimal between each value and the next
    unit: str = ""  # of a measure: what follows its numbers, such as "%" or " mm"
    one_at_a_time: bool = False  # it is asked about as "is it v?"
    asks: tuple[str, str] | None = None  # if it is itself such a question: the column and the value
    tick: str | None = None  # for a column of one mark and blanks, read as yes and no: the mark

    @property
    def column(self) -> str:
        """The heading of the column that it was made from."""
        return self.asks[0] if self.asks else self.name

    @property
    def is_certain(self) -> bool:
        return not self.sets

    @property
    def is_measure(self) -> bool:
        return bool(self.thresholds)

    @property
    def encoding(self) -> str:
        """The codec that makes one byte of each code, or else two with the low first."""
        return "latin-1" if len(self.values) + len(self.sets) <= 256 else "utf-16-le"

    @cached_property
    def numbers(self) -> Sequence[Fraction]:
        """A measure's values."""
        return [*map(Fraction, self.values)]

    @cached_property
    def limits(self) -> Sequence[Fraction]:
        """A measure's thresholds."""
        return [*map(Fraction, self.thresholds)]

    @property
    def every_value(self) -> int:
        return (1 << len(self.values)) - 1

    def values_in(self, code: str) -> Sequence[int]:
        """The places of a cell's possible values."""
        beyond = ord(code) - len(self.values)
        return (ord(code),) if beyond < 0 else self.sets[beyond]

    def mask_of(self, code: str) -> int:
        beyond = ord(code) - len(self.values)
        return 1 << ord(code) if beyond < 0 else self._set_masks[beyond]

    def tells_apart(self, places: Iterable[int], classes: Iterable[int], possible: int) -> bool:
        """Whether two rows of different classes have none of the `possible` values in common."""
        class_with: dict[str, int] = {}
        for code, kind in zip(map(self.codes.__getitem__, places), classes, strict=True):
            class_with[code] = kind if class_with.get(code, kind) == kind else _SEVERAL
        cells = [(self.mask_of(code) & possible, kind) for code, kind in class_with.items()]
        return any(
            not first & second and (kind != other or kind == _SEVERAL)
            for (first, kind), (second, other) in combinations(cells, 2)
        )

    @cached_property
    def _set_masks(self) -> Sequence[int]:
        return [sum(1 << value for value in values) for values in self.sets]


def ends_of(values: int) -> tuple[int, int]:
    """The places of the first and the last value of a set."""
    return (values & -values).bit_length() - 1, values.bit_length() - 1
