"""Cells that may not be one outcome: unknown ones, lists of values, and unclear spellings.

Read as an outcome, such a cell would make a key that asks a real case for a "?" or an
"oval/round", and so names the wrong target.
"""

import re
from collections import Counter
from collections.abc import Sequence

from optree.errors import InputError
from optree.io.numbers import readings
from optree.io.terminal import command_line
from optree.io.text import quoted
from optree.tables.reading.sheet import Column
from optree.tables.spelling import is_yes_or_no, may_differ, plain

_LIKE_UNKNOWN = {
    *("na", "n/a", "n.a", "#n/a", "<na>", "nan", "null", "n/k", "n.d", "unk", "tbd"),
    *("?", "??", "???", "-", "--", "—", "unsure", "not sure", "don't know", "can't tell"),
    *("unknown", "not known", "not available", "not recorded", "no data", "missing"),
    *("#value!", "#ref!", "#div/0!", "#name?", "#num!"),
}
_SEPARATORS = "/|;,"
_DIGIT = re.compile(r"\d")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def may_be_unknown(cell: str) -> bool:
    return plain(cell) in _LIKE_UNKNOWN and cell != "Na"  # sodium


def option_for(option: str, *values: str) -> str:
    """An option as it would be typed."""
    return command_line([option, *values])


def refuse_like_unknown(column: Column, marks: Sequence[str]) -> None:
    """`marks` are known to mean that already, and the `column` is without them."""
    keys, also = {*column.meanings.values()}, [mark for mark in marks if mark != "?"]
    for cell, key in column.meanings.items():
        is_a_sign = key in ("-", "--") and "+" in keys
        is_an_initial = key == "u" and len(keys) > 2 and all(map(is_yes_or_no, keys - {key, ""}))
        if len(keys) > 1 and (is_an_initial or may_be_unknown(cell)) and not is_a_sign:
            raise InputError(
                f"{column.about(cell)} may mean that the value is not known "
                f"({option_for('--unknown', *also, cell)}), or be an outcome such as "
                f'"not applicable" ({option_for("--categories", column.heading)}, or --as-written)'
            )


def refuse_lists(column: Column) -> None:
    for separator in _SEPARATORS:
        if cell := _list_of_values(column, separator):
            raise InputError(
                f"{column.about(cell)} may mean either of its parts "
                f"({option_for('--either', separator)}), or be one outcome "
                f"({option_for('--categories', column.heading)}, or --as-written)"
            )


def _list_of_values(column: Column, separator: str) -> str | None:
    """A cell whose parts also occur in other cells."""
    if not any(separator in cell for cell in column.meanings):
        return None
    spellings = {key: cell for cell, key in reversed(column.meanings.items())}
    parts_of = {cell: {*map(plain, cell.split(separator))} - {""} for cell in spellings.values()}
    cells_with = Counter(part for parts in parts_of.values() for part in parts)
    whole = {part for parts in parts_of.values() if len(parts) == 1 for part in parts}
    for cell in column.meanings:
        parts = parts_of.get(cell, set())
        shared = {part for part in parts if cells_with[part] > 1}
        if len(parts) < 2 or not shared or may_be_unknown(cell):
            continue
        if readings(cell):
            is_list = parts <= whole  # or else its comma is a decimal comma
        else:
            # One shared part is no sign of a list in "yes, often" or in "10 km/h".
            is_phrase = separator == "," or _DIGIT.search(cell)
            is_list = shared == parts or bool(parts & whole) or not is_phrase
        if is_list:
            return cell
    return None


def refuse_dates_among_numbers(column: Column) -> None:
    date = next(filter(_DATE.fullmatch, column.meanings), None)
    if date and any(map(readings, column.meanings)):
        raise InputError(
            f"{column.about(date)} is a date among numbers, and a spreadsheet makes dates of 3/4 "
            f"and 3-4: correct it, or give {option_for('--categories', column.heading)}"
        )


def refuse_unclear_spellings(column: Column) -> None:
    """Stop at two cells that could be one outcome or two."""
    keys = {*map(plain, column.meanings)}
    first_with: dict[str, str] = {}
    for cell in column.meanings:
        # A number such as 1,000 has two readings, and either may be in the column already.
        for key in [*map(str, readings(cell))] or [plain(cell)]:
            first = first_with.setdefault(key, cell)
            apart = column.meanings[first] != column.meanings[cell]
            if first != cell and (apart or may_differ(first, cell, keys)):
                raise InputError(
                    f"{column.about(cell)} may be the same as {quoted(first)}, or another "
                    "outcome: spell them alike, or keep them apart with --as-written"
                )
