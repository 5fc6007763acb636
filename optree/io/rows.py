"""Rows of cells as spreadsheets save them, each with the number of its line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.io.text import note, quoted

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\n"])"?[\t;,]*(?=\n)', re.IGNORECASE)
_SAMPLED_ROWS = 200
_BLANKS = " \t\n\u00a0\u202f\u3000\u200b\ufeff"


class Row(NamedTuple):
    line: int  # where the row begins
    cells: list[str]


def read_rows(text: str, path: FilePath, delimiter: str | None = None) -> list[Row]:
    """The rows that have something in them, trimmed, and padded to one width.

    Columns that are empty from top to bottom are left out. `path` is for messages.
    """
    delimiter = delimiter or find_delimiter(text, path) or ","
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    rows = [row for row in _parse(text, delimiter, path) if not _is_fence(row)]
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(filled) * len(rows) > 10 * len(text) + 10**6:
        widest = max(rows, key=lambda row: len(row.cells))
        raise InputError(f"{path}, line {widest.line} has far more columns than the other rows")
    return [
        Row(line, [cells[column] if column < len(cells) else "" for column in filled])
        for line, cells in rows
    ]


def rough_rows(lines: Iterable[str], end: str = "") -> Iterator[str]:
    """The text of each row that has something in it, without the cost of splitting it into cells.

    A stray quote joins rows, so there may be more rows than this gives. `end` follows each line.
    """
    row: list[str] = []
    is_open = False
    for line in lines:
        row.append(line + end)
        is_open ^= line.count('"') % 2 == 1
        if not is_open:
            if (text := "".join(row)).strip(_BLANKS + _DELIMITERS + '"'):
                yield text
            row.clear()


def find_delimiter(text: str, path: FilePath) -> str | None:
    """What a first line `sep=;` declares, or else what gives the most rows of one width."""
    if declared := _DECLARED.match(text):
        return declared[1]
    samples = {mark: _sample(text, mark) for mark in _DELIMITERS if mark in text}
    scores = {
        mark: max(Counter(len(row) for row in rows if row[1:]).values(), default=0)
        for mark, rows in samples.items()
    }
    if not any(scores.values()):
        return None
    tied = {mark: samples[mark] for mark in scores if scores[mark] == max(scores.values())}
    if len(tied) == 1 or "\t" in tied:  # nobody types a tab into every row's cells
        return next(iter(tied))
    whole = {mark: rows for mark, rows in tied.items() if _keeps_pairs(rows)} or tied
    likely = [mark for mark in whole if _explains_rivals(mark, whole)]
    if len(likely) == 1:
        return likely[0]
    first, second, *_ = whole
    raise InputError(
        f"{path}: its columns could be separated by {first!r} or by {second!r}: "
        f"add a first line that says sep={first} or sep={second}"
    )


def _sample(text: str, delimiter: str) -> list[list[str]]:
    rows = []
    with suppress(InputError):  # it is reported if this delimiter is chosen
        for row in islice(_parse(text, delimiter, ""), _SAMPLED_ROWS):
            rows.append(row.cells)
    return rows


def _keeps_pairs(rows: list[list[str]]) -> bool:
    """Whether no cell was cut between brackets or quotes."""
    return all(
        cell.count("(") == cell.count(")")
        and cell.count("[") == cell.count("]")
        and cell.count('"') % 2 == 0
        for row in rows
        for cell in row
    )


def _explains_rivals(mark: str, samples: dict[str, list[list[str]]]) -> bool:
    """Whether the other marks, which `mark` leaves in cells, are decimal commas or punctuation."""
    width = max(map(len, samples[mark]))
    return all(
        looks_numeric(cell)
        or (cell.count(rival) == cell.count(rival + " ") and width >= len(other_rows[0]))
        for rival, other_rows in samples.items()
        if rival != mark
        for row in samples[mark]
        for cell in row
        if rival in cell
    )


def without_titles(
    rows: list[Row], path: FilePath, is_data: Callable[[Row], bool] | None = None
) -> list[Row]:
    """A table from its header row on. Each row above that is skipped with a note.

    A title fills only the first cell of a wider table, or is narrower than the table and is set
    off from it by an empty row. A row that the caller knows to be data is no title.
    """
    extents = [max(n for n, cell in enumerate(row.cells, 1) if cell) for row in rows]
    width = max(extents, default=0)
    titles = 0
    for count, extent in enumerate(extents[:-1], 1):
        if extent == width or extent > max(2, width // 2) or (is_data and is_data(rows[count - 1])):
            break
        set_off = rows[count].line > rows[count - 1].line + 1
        if set_off or (extent == 1 and titles == count - 1):
            titles = count
    for line, cells in rows[:titles]:
        note(f"{path}, line {line}: skipped {quoted(' '.join(filter(None, cells)))} as a title")
    return rows[titles:]


def _is_fence(row: Row) -> bool:
    """Whether this is the line that Markdown puts above or below pasted text."""
    return row.cells[0].startswith("```") and not any(row.cells[1:])


def _parse(text: str, delimiter: str, path: FilePath) -> Iterator[Row]:
    lines = (match[0] for match in re.finditer(r".*\n|.+", text + "\n\n"))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, last = 1, text.count("\n") + 2
    try:
        for cells in reader:
            if cells and reader.line_num == last:  # it ran on into the lines that were added
                raise InputError(f"{path}, line {line}: a quote is opened and never closed")
            if any(cells := [cell.strip(_BLANKS) for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}") from None
