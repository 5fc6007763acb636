"""A user's file in any format: a table, new cases, or the costs of tests."""

from collections.abc import Callable, Sequence

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.rows import Row, read_rows, without_titles
from optree.io.text import read_text
from optree.tables.reading.arff_sheet import arff_sheet, is_arff
from optree.tables.reading.formats import is_workbook, refuse_other_text
from optree.tables.reading.grid import Grid, checked_sheet, named_columns
from optree.tables.reading.limits import LARGEST_FILE, require_small_file
from optree.tables.reading.options import Options
from optree.tables.reading.sheet import Sheet, cell_text, sheet_of
from optree.tables.reading.workbook import Fits, grid_of, worksheet
from optree.tables.spelling import folded


def read_sheet(path: FilePath, sheet: str | None, options: Options) -> Sheet:
    named = {folded(cell_text(name)) for name in named_columns(options)}

    def holds_the_table(rows: Sequence[Row]) -> bool:
        has_headings = any(named <= {*map(folded, row.cells)} for row in rows)
        return has_headings and sum(sum(map(bool, row.cells)) > 1 for row in rows) > 1

    if is_workbook(path):
        return checked_sheet(grid_of(worksheet(path, sheet, holds_the_table)), options)
    require_small_file(path, options)
    if is_arff(text := _text(path, sheet)):
        return arff_sheet(text, path)
    return checked_sheet(Grid(str(path), without_titles(read_rows(text, path), path)), options)


def read_cases(path: FilePath, sheet: str | None, is_column: Callable[[str], bool]) -> Sheet:
    """Their headings are known, so there is no doubt about which row is the header."""

    def is_header(row: Row) -> bool:
        return any(map(is_column, row.cells))

    if is_workbook(path):
        grid = grid_of(worksheet(path, sheet, lambda rows: any(map(is_header, rows))))
    elif is_arff(text := _text(path, sheet)):
        return arff_sheet(text, path)
    else:
        grid = Grid(str(path), without_titles(read_rows(text, path), path, is_data=is_header))
    return sheet_of(grid.source, grid.columns())


def plain_rows(path: FilePath, fits: Fits) -> list[Row]:
    """All the rows of a text file, or of the sheet that `fits`."""
    if is_workbook(path):
        return worksheet(path, None, fits, "save it as a file of its own").rows
    return read_rows(_text(path, None), path)


def _text(path: FilePath, sheet: str | None) -> str:
    text = read_text(path, LARGEST_FILE)
    refuse_other_text(text, path)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no --sheet")
    return text
