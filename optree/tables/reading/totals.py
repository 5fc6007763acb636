"""A spreadsheet's row of totals, which is not one of the objects."""

from collections.abc import Iterable

from optree.errors import InputError
from optree.io.numbers import looks_numeric, read_numbers
from optree.io.text import note, quoted
from optree.tables.reading.sheet import Column, Sheet
from optree.tables.spelling import plain

_LABELS = {"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "итого", "合计"}
_FEWEST_ROWS = 3  # two to add up, and their total


def is_label(cell: str) -> bool:
    return plain(cell).rstrip(": ") in _LABELS


def without_totals(sheet: Sheet, labelled: Iterable[str], *, as_written: bool) -> Sheet:
    """Without a row that says "Total" in one of the `labelled` columns, and otherwise holds sums.

    Such a row whose numbers do not all add up is in doubt, unless it is filled in like any other.
    """
    for column in (sheet.columns[heading] for heading in labelled):
        labels = [*filter(is_label, column.meanings)]
        if len(labels) != 1 or column.cells.count(labels[0]) > 1:
            continue
        row = column.cells.index(labels[0])
        others = [other for other in sheet.columns.values() if other is not column]
        filled = [other for other in others if other.cells[row] not in ("", "-")]
        sums = [other for other in filled if _is_sum(other, row)]
        if sums and len(sums) == len(filled):
            note(f"{column.places[row]}: skipped {quoted(labels[0])}, the total of the other rows")
            return sheet.without(row)
        has_gaps = any(not other.cells[row] and other.cells.count("") == 1 for other in others)
        only_numbers = all(looks_numeric(other.cells[row]) for other in filled)
        in_doubt = has_gaps or (only_numbers and len(filled) < len(others))
        if not as_written and (in_doubt or any(c.cells[row] not in ("0", "1") for c in sums)):
            raise InputError(
                f"{column.about(labels[0])} may begin a row of totals, but not all of it adds up: "
                "delete the row, or if it is an object, rename it or give --as-written"
            )
    return sheet


def _is_sum(column: Column, row: int) -> bool:
    if len(column.cells) < _FEWEST_ROWS or not looks_numeric(column.cells[row]):
        return False
    try:
        cells = [("", cell or "0") for cell in column.cells]
        numbers = read_numbers(cells, "number", typed=column.typed)
    except InputError:
        return False
    return sum(numbers) == 2 * numbers[row]
