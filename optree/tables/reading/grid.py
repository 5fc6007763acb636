"""A sheet from the rows of a file, the first of which has to be a header."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from optree.errors import InputError
from optree.io.numbers import looks_numeric
from optree.io.rows import Row
from optree.io.text import quoted
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.reading.limits import require_size
from optree.tables.reading.options import Options, listed
from optree.tables.reading.sheet import Column, Sheet, columns_of, sheet_of
from optree.tables.spelling import is_yes_or_no, plain

_NAME_HEADINGS = {"", "name", "id"}
_LIKE_DATA = 1 / 3  # of the headings: a true header may have a "hat" above cells that say "hat"
_SHORTEST_NUMBERING = 3  # fewer headings could count upwards by chance


class Grid(NamedTuple):
    """Rows of one width, from the header on."""

    source: str  # for messages
    rows: list[Row]
    line: str = "line"  # what the file's rows are called
    typed: Collection[int] = ()  # the places of the columns whose numbers were stored as numbers

    def place(self, row: Row) -> str:
        return f"{self.source}, {self.line} {row.line}"

    def columns(self) -> list[Column]:
        if not self.rows:
            raise InputError(f"{self.source} is empty")
        header, *body = self.rows
        columns = columns_of(header.cells, [row.cells for row in body], [*map(self.place, body)])
        return [replace(column, typed=n in self.typed) for n, column in enumerate(columns)]


def checked_sheet(grid: Grid, options: Options) -> Sheet:
    """The sheet of a table, unless its first row may not be a header."""
    require_size(len(grid.rows) - 2, 0, "at least ")
    columns, (header, *body) = grid.columns(), grid.rows
    if len(header.cells) == 1:
        raise InputError(
            f"{grid.place(header)}: {quoted(header.cells[0])} is one cell, so there is no column "
            "that is a test: a table needs a header row, and in a text file commas, semicolons or "
            "tabs between its columns"
        )
    if again := next((row for row in body if row.cells == header.cells), None):
        raise InputError(
            f"{grid.place(again)} is the same as the header on {grid.line} {header.line}: "
            "delete it, or add a header row if the file has none"
        )
    if columns and not named_columns(options) and (column := _headed_by_data(columns)):
        raise InputError(
            f"{grid.place(header)} may be a row and not the header, as {quoted(column.heading)} "
            "is like the cells below it: add a header row, or if this is one, name a column with "
            "--target"
        )
    return sheet_of(grid.source, columns)


def named_columns(options: Options) -> list[str]:
    """Whoever calls a column by its heading knows that the first row is the header."""
    single = (options.get("target"), options.get("names"), options.get("prior"))
    return [name for name in (*single, *listed(options.get("ignore"))) if name is not None]


def _headed_by_data(columns: Sequence[Column]) -> Column | None:
    """A column whose heading is like its cells, unless the row as a whole is surely a header."""
    first, *others = columns
    if plain(first.heading) in _NAME_HEADINGS or _is_numbering([c.heading for c in others]):
        return None
    alike = []
    for column in others:
        heading = column.heading
        if not heading or may_be_unknown(heading):
            continue
        cells = [cell for cell in column.meanings if cell and not may_be_unknown(cell)]
        kinds = [kind for kind in (looks_numeric, is_yes_or_no) if cells and all(map(kind, cells))]
        if any(kind(heading) for kind in kinds) or plain(heading) in map(plain, cells):
            alike.append(column)
        elif looks_numeric in kinds or (kinds and len({*map(plain, cells)}) > 1):
            return None  # a word above numbers, or above both yes and no, can only be a heading
    return alike[0] if len(alike) >= _LIKE_DATA * len(others) else None


def _is_numbering(headings: Sequence[str]) -> bool:
    """Whether the headings count upwards, as numbered questions or years do."""
    numbers = [int(text) for text in headings if text.isdecimal() and len(text) <= 9]
    counts_up = all(second == first + 1 for first, second in pairwise(numbers))
    return counts_up and len(numbers) == len(headings) >= _SHORTEST_NUMBERING
