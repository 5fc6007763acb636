"""A sheet from a CSV file, whose first row has to be a header."""

from collections.abc import Sequence
from itertools import pairwise

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.io.rows import read_rows, without_titles
from optree.io.text import quoted, read_text
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.reading.limits import LARGEST_FILE, require_size, require_small_file
from optree.tables.reading.options import Options, listed
from optree.tables.reading.sheet import Column, Sheet, columns_of, sheet_of
from optree.tables.spelling import is_yes_or_no, plain

_NAME_HEADINGS = {"", "name", "id"}
_LIKE_DATA = 1 / 3  # of the headings: a true header may have a "hat" above cells that say "hat"
_SHORTEST_NUMBERING = 3  # fewer headings could count upwards by chance


def read_sheet(path: FilePath, options: Options) -> Sheet:
    require_small_file(path, options)
    rows = without_titles(read_rows(read_text(path, LARGEST_FILE), path), path)
    if not rows:
        raise InputError(f"{path} is empty")
    header, *body = rows
    require_size(len(body) - 1, 0, "at least ")
    place = f"{path}, line {header.line}"
    if len(header.cells) == 1:
        raise InputError(
            f"{place}: {quoted(header.cells[0])} is one cell, so there is no column that is a "
            "test: a table needs a header row, and commas, semicolons or tabs between its columns"
        )
    if again := next((row.line for row in body if row.cells == header.cells), None):
        raise InputError(
            f"{path}, line {again} is the same as the header on line {header.line}: "
            "delete it, or add a header row if the file has none"
        )
    places = [f"{path}, line {row.line}" for row in body]
    columns = columns_of(header.cells, [row.cells for row in body], places)
    if columns and not _names_a_column(options) and (column := _headed_by_data(columns)):
        raise InputError(
            f"{place} may be a row and not the header, as {quoted(column.heading)} is like the "
            "cells below it: add a header row, or if this is one, name a column with --target"
        )
    return sheet_of(str(path), columns)


def _names_a_column(options: Options) -> bool:
    """Whoever calls a column by its heading knows that the first row is the header."""
    single = (options.get("target"), options.get("names"), options.get("prior"))
    return any(name is not None for name in single) or bool(listed(options.get("ignore")))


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
