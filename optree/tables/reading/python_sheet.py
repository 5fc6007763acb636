"""A sheet from Python's values: records, a DataFrame, or any rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from optree.errors import InputError
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.reading.limits import MOST_ROWS, require_size
from optree.tables.reading.sheet import Column, Sheet, cell_text, sheet_of
from optree.tables.spelling import tidy


def sheet_of_values(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Sheet:
    body = list(rows)
    places = [f"row {number}" for number in range(1, len(body) + 1)]
    columns = [
        _column(name, values, places)
        for name, values in zip(header, zip(*body, strict=True), strict=bool(body))
    ]
    return sheet_of("the table", columns)


def _column(name: object, values: Sequence[object], places: Sequence[str]) -> Column:
    cells = [*map(cell_text, values)]
    texts = {value.strip() for value in values if isinstance(value, str)}
    typed, has_missing = all(map(may_be_unknown, texts)), "" in cells and "" not in texts
    return Column(tidy(cell_text(name)), cells, places, typed, has_missing=has_missing)


def sheet_of_records(records: Iterable[Mapping[Any, object]]) -> Sheet:
    some = islice(records, MOST_ROWS + 2)  # one may hold totals, and one more is too many
    listed = [*records_of(some)]
    require_size(len(listed) - 1, 0, "at least ")
    if not all(isinstance(record, Mapping) for record in listed):
        raise InputError("each record must map columns to values, as a dict does")
    header = list({column: None for record in listed for column in record})
    # A key that a record lacks may be a slip, so its cell is empty and not unknown.
    rows = ([record.get(name, "") for name in header] for record in listed)
    return sheet_of_values(header, rows)


def sheet_of_dataframe(frame: Any) -> Sheet:
    require_size(len(frame) - 1, 0, "at least ")
    frame = _with_its_index(frame)
    values = frame.astype(object).where(frame.notna(), None)
    sheet = sheet_of_values(frame.columns, values.itertuples(index=False, name=None))
    columns = {
        heading: replace(column, categorical=kind.name == "category")
        for (heading, column), kind in zip(sheet.columns.items(), frame.dtypes, strict=True)
    }
    return replace(sheet, columns=columns)


def records_of(given: Any) -> Iterator[Any]:
    """The rows of a DataFrame, or named tuples, as mappings. Any other record stays as it is."""
    if hasattr(given, "itertuples"):
        frame = _with_its_index(given)
        rows = frame.itertuples(index=False, name=None)
        return (dict(zip(frame.columns, row, strict=True)) for row in rows)
    return (record._asdict() if hasattr(record, "_asdict") else record for record in given)


def _with_its_index(frame: Any) -> Any:
    """An index is the first column, unless it only numbers the rows."""
    only_numbers = frame.index.name is None and frame.index.dtype.kind in "iu"
    return frame if only_numbers or frame.index.name in frame.columns else frame.reset_index()
