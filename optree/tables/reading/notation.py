"""How a table writes what is not one plain value: unknown cells, lists, and the costs' unit."""

from dataclasses import replace
from typing import NamedTuple

from optree.errors import InputError
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.reading.options import Options, listed
from optree.tables.reading.sheet import Column, cell_text
from optree.tables.spelling import may_differ, plain

UNKNOWN = "?"


class Notation(NamedTuple):
    """New cases are read by it too, so a tree file keeps it."""

    unknown: tuple[str, ...] = (UNKNOWN,)
    either: str | None = None
    cost_unit: str = ""

    @classmethod
    def of(cls, options: Options, cost_unit: str) -> "Notation":
        unknown, either = options.get("unknown"), options.get("either")
        if either == "":
            raise InputError("--either needs the separator between a cell's values, such as /")
        if unknown is None:
            unknown = () if options.get("as_written") else UNKNOWN
        return cls(tuple(cell_text(mark) for mark in listed(unknown)), either, cost_unit)

    def is_unknown(self, cell: str) -> bool:
        return any(
            cell == mark or (plain(cell) == plain(mark) != "" and not may_differ(cell, mark, ()))
            for mark in self.unknown
        )

    def parts(self, cell: str) -> list[str]:
        """The values that a cell lists. If it is unknown, or may be anything, there are none."""
        if self.is_unknown(cell):
            return []
        if not self.either or self.either not in cell or may_be_unknown(cell):  # such as N/A
            return [cell]
        parts = [part.strip() for part in cell.split(self.either) if part.strip()] or [cell]
        return [] if any(map(self.is_unknown, parts)) else parts

    def known_part(self, column: Column) -> Column:
        """The column with a cell for each value that its cells list."""
        parts_of = {cell: self.parts(cell) for cell in column.meanings}
        if all(parts == [cell] for cell, parts in parts_of.items()):
            return column
        counts = (len(parts_of[cell]) for cell in column.cells)
        places = [at for at, count in zip(column.places, counts, strict=True) for _ in range(count)]
        cells = [part for cell in column.cells for part in parts_of[cell]]
        return replace(column, cells=cells, places=places)
