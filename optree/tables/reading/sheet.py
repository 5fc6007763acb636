"""A table's cells as text, from a CSV file or from Python, before any column has a meaning."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import Cost, looks_numeric, read_numbers
from optree.io.rows import read_rows, without_titles
from optree.io.text import quoted, read_text
from optree.tables.tests import NO, YES, folded

LARGEST_FILE = 2**28


class Sheet(NamedTuple):
    source: str  # a file's name, or "the table"
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    places: Sequence[str]  # of the rows, for messages


def read_sheet(path: FilePath) -> Sheet:
    rows = without_titles(read_rows(read_text(path, LARGEST_FILE), path), path)
    if not rows:
        raise InputError(f"{path} is empty")
    header, *body = rows
    places = [f"{path}, line {row.line}" for row in body]
    return Sheet(str(path), header.cells, [row.cells for row in body], places)


def read_costs(path: FilePath) -> dict[str, Cost]:
    """Lines of `test,cost`, with or without a header."""
    rows = without_titles(read_rows(read_text(path, LARGEST_FILE), path), path)
    if not rows:
        raise InputError(f"{path} is empty")
    unnamed = [row.line for row in rows[1:] if not row.cells[0]]
    if len(rows[0].cells) != 2 or unnamed:
        line = next((row.line for row in rows if any(row.cells[2:])), [*unnamed, rows[0].line][0])
        raise InputError(f"{path}, line {line}: write a test and its cost, such as Open the lid,5")
    if rows[1:] and rows[0].cells[1] and not looks_numeric(rows[0].cells[1]):
        rows = rows[1:]
    costs = read_numbers([(f"{path}, line {line}", cells[1]) for line, cells in rows], "cost")
    first_line: dict[str, int] = {}
    for line, (name, _) in rows:
        if first_line.setdefault(name, line) != line:
            raise InputError(
                f"{path}, line {line}: {quoted(name)} has a cost on line {first_line[name]} too"
            )
    return dict(zip(first_line, costs, strict=True))


def sheet_of(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Sheet:
    body = [[cell_text(value) for value in row] for row in rows]
    places = [f"row {number}" for number in range(1, len(body) + 1)]
    return Sheet("the table", [cell_text(name) for name in header], body, places)


def sheet_of_records(records: Iterable[Mapping[Any, object]]) -> Sheet:
    listed = [getattr(record, "_asdict", lambda same=record: same)() for record in records]
    if not all(isinstance(record, Mapping) for record in listed):
        raise InputError("each record must map columns to values, as a dict does")
    header = list({column: None for record in listed for column in record})
    return sheet_of(header, ([record.get(column) for column in header] for record in listed))


def sheet_of_dataframe(frame: Any) -> Sheet:
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index()
    frame = frame.astype(object).where(frame.notna(), None)
    return sheet_of(frame.columns, frame.itertuples(index=False, name=None))


def cell_text(value: object) -> str:
    """True and False are yes and no, 4.0 is 4, and None and NaN are empty."""
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's values
    if isinstance(value, bool):
        return YES if value else NO
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return str(int(value) if isinstance(value, float) and value % 1 == 0 else value).strip()


def find_name(typed: str, names: Sequence[str], kind: str, source: str) -> str:
    """The one of `names` that is meant. Case and spaces matter only where two differ in them."""
    alike = [typed] if typed in names else [n for n in names if folded(n) == folded(typed)]
    if len(alike) == 1:
        return alike[0]
    from difflib import get_close_matches

    close = alike or get_close_matches(typed, names[:1000], 1)
    listed = ", ".join(names[:12]) + (", ..." if names[12:] else "")
    hint = f"did you mean {quoted(close[0])}?" if close else f"it has {listed}"
    raise InputError(f"{source} has no {kind} {quoted(typed)}: {hint}")
