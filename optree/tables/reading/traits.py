"""From a column's cells to a trait: its values, and the set of them that each cell stands for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from optree.errors import InputError
from optree.io.numbers import Cost, read_numbers
from optree.io.text import quoted
from optree.tables.measures import decimal_text, number_and_unit, round_between
from optree.tables.reading.doubts import option_for
from optree.tables.reading.limits import require_codes
from optree.tables.reading.notation import Notation
from optree.tables.reading.sheet import Column
from optree.tables.spelling import EMPTY, NO, YES, folded, is_tick, tidy, visible
from optree.tables.trait import Trait

_OR_UNKNOWN = 'fill it in, or give --unknown "" if it means that the value is not known'


class CellReader(NamedTuple):
    """Reads the cells of columns whose roles are known."""

    row_names: Column | None
    notation: Notation
    exact: bool  # two cells are one outcome only if they are the same text
    allow_empty: bool

    def categories(self, column: Column, cost: Cost = 1) -> Trait:
        """Each value is shown as it is first spelled."""
        known = self.notation.known_part(column)
        if not known.cells:
            return Trait(column.heading, (tidy(column.cells[0]) or EMPTY,), _same(column), cost)
        keys = {cell: cell for cell in known.cells} if self.exact else known.meanings
        show = visible if self.exact else tidy
        spelled: dict[str, str] = {}
        for cell, key in keys.items():
            spelled.setdefault(key, show(cell) or EMPTY)
        tick = None
        if "" in keys and not self.allow_empty:
            if self.exact or not _is_ticked(known):
                self.filled(column, f": {_OR_UNKNOWN}, or --allow-empty if it is an outcome")
            tick = tidy(next(filter(None, keys)))
            spelled = {key: YES if key else NO for key in spelled}
        values = tuple(dict.fromkeys(spelled.values()))
        place = {value: place for place, value in enumerate(values)}
        place_of = {cell: place[spelled[key]] for cell, key in keys.items()}
        codes, sets = self._coded(column, place_of, len(values))
        return Trait(column.heading, values, codes, cost, sets, tick=tick)

    def measure(self, column: Column, cost: Cost = 1) -> Trait:
        known = self.notation.known_part(column)
        if "" in known.meanings:
            self.filled(column, f": a measure is a number, so {_OR_UNKNOWN}")
        number_of, unit = _numbers_in(known)
        numbers = sorted({*number_of.values()})
        if len(numbers) < 2:
            return self.categories(column, cost)
        place = {number: place for place, number in enumerate(numbers)}
        codes, sets = self._coded(column, {c: place[n] for c, n in number_of.items()}, len(place))
        thresholds = tuple(decimal_text(round_between(*gap)) for gap in pairwise(numbers))
        values = tuple(map(decimal_text, numbers))
        return Trait(column.heading, values, codes, cost, sets, thresholds, unit)

    def with_missing_as_unknown(self, column: Column) -> Column:
        """Python's None and NaN are unknown, unless they are an outcome or a tick's absence."""
        if not (column.has_missing and self.notation.unknown) or self.allow_empty:
            return column
        if _is_ticked(column):
            return column
        return replace(column, cells=[cell or self.notation.unknown[0] for cell in column.cells])

    def filled(self, column: Column, advice: str = "") -> Sequence[str]:
        if "" in column.cells:
            row = column.cells.index("")
            name = self.row_names.cells[row] if self.row_names else ""
            place = column.places[row] + (f" ({quoted(name)})" if name else "")
            heading = quoted(column.heading)
            raise InputError(f"{place}: the cell in column {heading} is empty{advice}")
        return column.cells

    def _coded(
        self, column: Column, place_of: Mapping[str, int], count: int
    ) -> tuple[str, tuple[tuple[int, ...], ...]]:
        """A trait's codes and sets, given the place among its values of each part of a cell."""
        sets: dict[tuple[int, ...], int] = {}
        code_of = {}
        for cell in column.meanings:
            places = tuple(sorted({*map(place_of.__getitem__, self.notation.parts(cell))}))
            places = places or tuple(range(count))
            code = places[0] if len(places) == 1 else sets.setdefault(places, count + len(sets))
            code_of[cell] = chr(code)
        require_codes(count + len(sets), column.heading)
        return "".join(map(code_of.__getitem__, column.cells)), tuple(sets)


def one_at_a_time(trait: Trait) -> Iterator[Trait]:
    """The traits that --yes-no makes of one.

    A certain one falls into a trait for each value. Any other has to stay whole, as the answer to
    one of its questions changes the chances of the next.
    """
    if len(trait.values) <= 2 or trait.is_measure:
        yield trait
    elif not trait.is_certain:
        yield replace(trait, one_at_a_time=True)
    else:
        for place, value in enumerate(trait.values):
            codes = "".join(["\1\0"[ord(code) == place] for code in trait.codes])
            name = f"{trait.name} = {value}"
            yield Trait(name, (YES, NO), codes, trait.cost, asks=(trait.name, value))


def _is_ticked(column: Column) -> bool:
    """Whether it holds one mark and blanks."""
    marks = [cell for cell in column.meanings if cell]
    return len({*map(column.meanings.get, marks)}) == 1 and all(map(is_tick, marks))


def _same(column: Column) -> str:
    return "\0" * len(column.cells)


def _numbers_in(column: Column) -> tuple[dict[str, Cost], str]:
    """The number in each distinct cell, and the unit that they all have."""
    written = {cell: number_and_unit(cell) for cell in column.meanings}
    first, (_, unit) = next(iter(written.items()), ("", ("", "")))
    as_categories = f"{option_for('--categories', column.heading)} if each value is an outcome"
    for cell, (number, own_unit) in written.items():
        if not number:
            raise InputError(
                f"{column.about(cell)} is not a number, and the column is a measure: correct it, "
                f"or give {option_for('--unknown', cell)} if it means that the value is not known, "
                f"or {as_categories}"
            )
        if folded(own_unit) != folded(unit):
            raise InputError(
                f"{column.about(cell)} has another unit than {quoted(first)}: write them alike, "
                f"or give {as_categories}"
            )
    place_of = dict(zip(reversed(column.cells), reversed(column.places), strict=True))
    sizes = [(place_of[cell], number.lstrip("-−")) for cell, (number, _) in written.items()]
    # If all the numbers have a point, they are in the same order whatever it marks.
    is_pointed = column.typed or all("." in text for _, text in sizes)
    numbers = read_numbers(sizes, f"value of {quoted(column.heading)}", typed=is_pointed)
    signs = (-1 if number[0] in "-−" else 1 for number, _ in written.values())
    signed = (sign * number for sign, number in zip(signs, numbers, strict=True))
    return dict(zip(written, signed, strict=True)), unit
