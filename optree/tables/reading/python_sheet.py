"""A sheet from Python's values: records, a DataFrame, or any rows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from optree.errors import InputError
from optree.tables.reading.limits import MOST_ROWS, require_size
from optree.tables.reading.sheet import Column, Sheet, cell_text, has_no_text, sheet_of
from optree.tables.spelling import tidy


def sheet_of_values(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Sheet:
    body = list(rows)
    places = [f"row {number}" for number in range(1, len(body) + 1)]
    columns = [
        Column(tidy(cell_text(name)), [*map(cell_text, values)], places, has_no_text(values))
        for name, values in zip(header, zip(*body, strict=True), strict=bool(body))
    ]
    return sheet_of("the table", columns)


def sheet_of_records(records: Iterable[Mapping[Any, object]]) -> Sheet:
    some = islice(records, MOST_ROWS + 2)  # one may hold totals, and one more is too many
    listed = [getattr(record, "_asdict", lambda same=record: same)() for record in some]
    require_size(len(listed) - 1, 0, "at least ")
    if not all(isinstance(record, Mapping) for record in listed):
        raise InputError("each record must map columns to values, as a dict does")
    header = list({column: None for record in listed for column in record})
    return sheet_of_values(header, ([record.get(name) for name in header] for record in listed))


def sheet_of_dataframe(frame: Any) -> Sheet:
    require_size(len(frame) - 1, 0, "at least ")
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index()
    values = frame.astype(object).where(frame.notna(), None)
    sheet = sheet_of_values(frame.columns, values.itertuples(index=False, name=None))
    columns = {
        heading: replace(column, categorical=kind.name == "category")
        for (heading, column), kind in zip(sheet.columns.items(), frame.dtypes, strict=True)
    }
    return replace(sheet, columns=columns)
