"""A sheet of a workbook as rows of text, with its merged cells as they look on the screen."""

import datetime
import io
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath, read_bytes
from optree.io.numbers import looks_numeric
from optree.io.rows import Row, without_titles
from optree.io.text import note, quoted
from optree.tables.reading.grid import Grid
from optree.tables.reading.limits import LARGEST_WORKBOOK, MOST_CELLS
from optree.tables.reading.sheet import cell_text, find_name
from optree.tables.spelling import tidy, visible

Fits = Callable[[Sequence[Row]], bool]  # whether a sheet that begins with these rows may be meant

_ROWS_SEEN = 30  # of each sheet, to choose one: enough for titles, a header and some rows
_DIGITS = 15  # as many as a spreadsheet shows: the rest of a float is left over from arithmetic


class Merge(NamedTuple):
    lines: range
    columns: range  # places among the cells of a `Row`


class Worksheet(NamedTuple):
    source: str
    rows: list[Row]  # as `read_rows` gives them. Only the first of some merged cells is filled
    merges: list[Merge]
    typed: set[int]  # the columns in which no number was stored as text


def worksheet(
    path: FilePath, name: str | None, fits: Fits, advice: str = "name it with --sheet"
) -> Worksheet:
    """The sheet of this name, or else the only one that is in view and `fits`."""
    try:
        import python_calamine as calamine
    except ImportError:
        raise InputError(
            f"{path} is a workbook, which needs python-calamine: "
            "pip install 'optree-search[tables]'"
        ) from None

    def load(sheet_name: str, rows: int | None = None) -> Worksheet:
        try:
            sheet = book.get_sheet_by_name(sheet_name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except calamine.MergedCellsNotSupported:  # in ods
            sheet, merged = book.get_sheet_by_name(sheet_name, load_merged_cells=False), []
        source = f"{path}, sheet {quoted(sheet_name)}" if book.sheet_names[1:] else str(path)
        if sheet.height * sheet.width > MOST_CELLS:
            raise InputError(f"{source} spans more than the limit of {MOST_CELLS:,} cells")
        values = sheet.to_python(nrows=rows, preserve_errors=True)
        return _worksheet(source, values, sheet.start or (0, 0), merged)

    try:
        book = calamine.load_workbook(io.BytesIO(read_bytes(path, LARGEST_WORKBOOK)))
        if name is not None:
            return load(find_name(name, [*map(visible, book.sheet_names)], "sheet", str(path)))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        if len(shown) == 1:
            return load(shown[0])
        tops = {sheet: rows for sheet in shown if (rows := load(sheet, _ROWS_SEEN).rows)}
        return load(_chosen(tops, fits, path, advice))
    except calamine.PasswordError:
        raise InputError(f"{path} has a password: save a copy without one") from None
    except calamine.CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook: {tidy(str(error))}") from None


def _chosen(tops: dict[str, list[Row]], fits: Fits, path: FilePath, advice: str) -> str:
    likely = [name for name, rows in tops.items() if fits(rows)] or [*tops]
    if not likely:
        raise InputError(f"{path} is empty")
    if likely[1:]:
        listed = ", ".join(map(quoted, likely))
        raise InputError(f"{path} has several sheets that may be meant ({listed}): {advice}")
    if len(tops) > 1:
        note(f"{path}: of its {len(tops)} sheets, {quoted(likely[0])} was read")
    return likely[0]


def _worksheet(
    source: str, values: list[list[Any]], start: tuple[int, int], merged: Sequence[Any]
) -> Worksheet:
    top, left = start
    texts = ([*map(_text, row)] for row in values)
    rows = [Row(line, cells) for line, cells in enumerate(texts, top + 1) if any(cells)]
    filled = sorted({place for row in rows for place, cell in enumerate(row.cells) if cell})
    merges = [
        Merge(
            range(first_line + 1, last_line + 2),
            range(bisect_left(filled, first - left), bisect_right(filled, last - left)),
        )
        for (first_line, first), (last_line, last) in merged
    ]
    typed = {
        number
        for number, place in enumerate(filled)
        if not any(isinstance(row[place], str) and looks_numeric(row[place]) for row in values)
    }
    rows = [Row(line, [cells[place] for place in filled]) for line, cells in rows]
    return Worksheet(source, rows, [merge for merge in merges if merge.columns], typed)


def _text(value: Any) -> str:
    if isinstance(value, float):
        return cell_text(float(f"{value:.{_DIGITS}g}"))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return cell_text(getattr(value, "value", value))  # an error, such as #N/A, has its text there


def grid_of(sheet: Worksheet) -> Grid:
    """Without titles and the headings of sections, and with a header of two rows made one."""
    merges_on: dict[int, list[Merge]] = defaultdict(list)
    for merge in sheet.merges:
        merges_on[merge.lines[0]].append(merge)

    def is_banner(row: Row) -> bool:
        """Whether it is one text, merged from the first column across others."""
        spans = (merge.columns for merge in merges_on[row.line])
        return not any(row.cells[1:]) and any(0 in span and 1 in span for span in spans)

    def is_in_header(row: Row) -> bool:
        return any(len(merge.columns) > 1 and merge.columns[0] for merge in merges_on[row.line])

    rows = []
    for row in sheet.rows:
        if is_banner(row):
            note(f"{sheet.source}, row {row.line}: skipped {quoted(row.cells[0])} as a title")
        else:
            rows.append(row)
    rows = without_titles(rows, sheet.source, is_data=is_in_header)
    _fill(rows, sheet.merges)
    if rows[1:] and _is_one_header(rows[0], rows[1], merges_on[rows[0].line]):
        pairs = zip(rows[0].cells, rows[1].cells, strict=True)
        rows[:2] = [Row(rows[0].line, [tidy(" ".join(dict.fromkeys(pair))) for pair in pairs])]
    return Grid(sheet.source, rows, "row", sheet.typed)


def _is_one_header(upper: Row, lower: Row, merges: Sequence[Merge]) -> bool:
    """Whether the upper row groups some headings of the lower, and no other column has two."""
    grouped = {column for merge in merges if len(merge.columns) > 1 for column in merge.columns}
    pairs = enumerate(zip(upper.cells, lower.cells, strict=True))
    has_two = any(len({*pair} - {""}) > 1 for column, pair in pairs if column not in grouped)
    return not has_two and (bool(grouped) or any(lower.line in merge.lines for merge in merges))


def _fill(rows: Sequence[Row], merges: Sequence[Merge]) -> None:
    """Write the value of each merged cell into all the cells that it covers."""
    lines = [row.line for row in rows]
    for merge in merges:
        covered = rows[bisect_left(lines, merge.lines[0]) : bisect_right(lines, merge.lines[-1])]
        for row in covered:
            for column in merge.columns:
                row.cells[column] = covered[0].cells[merge.columns[0]]
