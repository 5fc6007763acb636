"""What each column costs to ask about, from a mapping or from a file."""

import os
import re
from collections.abc import Sequence

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import Cost, looks_numeric, read_numbers
from optree.io.rows import Row, without_titles
from optree.io.text import note, quoted
from optree.tables.reading.files import plain_rows
from optree.tables.reading.options import Costs
from optree.tables.reading.sheet import Sheet, has_no_text
from optree.tables.reading.totals import is_label
from optree.tables.spelling import folded, tidy

_STARTS_AS_A_NUMBER = re.compile(r"\W*\d")
_NUMBER_AT_THE_END = re.compile(r"[\s:=,;]+[\d.,]+$")
_HEADINGS = {"test", "name", "column", "question"}
_NAMED_UNIT = re.compile(r"[(\[](?:in )?(.+)[)\]]$|(?:[ _]in[ _]|/|_)(.+)$")
_NO_UNITS = {"cost", "costs", "price", "time", "duration", "effort", "weight", "value", "kosten"}


def costs_by_column(costs: Costs | None, sheet: Sheet) -> tuple[dict[str, Cost], str]:
    """The costs, and their unit if a file's header names one."""
    if costs is None:
        return {}, ""
    if isinstance(costs, str | os.PathLike):
        return _read_costs(costs, sheet)
    given = dict(costs.items())
    column = [(quoted(str(name)), str(cost)) for name, cost in given.items()]
    numbers = read_numbers(column, "cost", typed=has_no_text(given.values()))
    cost_of: dict[str, Cost] = {}
    for name, cost in zip(map(sheet.find, given), numbers, strict=True):
        if name in cost_of:
            raise InputError(f"the test {quoted(name)} is given two costs")
        cost_of[name] = cost
    return cost_of, ""


def _read_costs(path: FilePath, sheet: Sheet) -> tuple[dict[str, Cost], str]:
    """Lines of `test,cost`, with or without a header."""
    heading, rows = _cost_rows(path, sheet)
    costs = read_numbers([(f"{path}, line {line}", cells[1]) for line, cells in rows], "cost")
    first_line: dict[str, int] = {}
    for line, (typed, _) in rows:
        try:
            name = sheet.find(typed)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
        if first_line.setdefault(name, line) != line:
            raise InputError(
                f"{path}, line {line}: {quoted(name)} has a cost on line {first_line[name]} too"
            )
    return dict(zip(first_line, costs, strict=True)), _unit_in(heading)


def _unit_in(heading: str) -> str:
    """Such as "minutes" in "minutes" and in "Cost in minutes", and "min" in "Time (min)"."""
    unit = match[1] or match[2] if (match := _NAMED_UNIT.search(heading)) else heading
    return "" if {*folded(unit).split()} & _NO_UNITS or len(unit.split()) > 1 else tidy(unit)


def _cost_rows(path: FilePath, sheet: Sheet) -> tuple[str, list[Row]]:
    """The heading of the costs, and the rows below it. A row that names a column is no header."""
    columns = {*map(folded, sheet.columns)}

    def names_a_column(row: Row) -> bool:
        name = folded(row.cells[0])
        return bool({name, _NUMBER_AT_THE_END.sub("", name)} & columns)

    def holds_costs(rows: Sequence[Row]) -> bool:
        return any(map(names_a_column, rows[1:] or rows))

    rows = without_titles(plain_rows(path, holds_costs), path, is_data=names_a_column)
    if not rows:
        raise InputError(f"{path} is empty")
    if rows[1:] and is_label(rows[-1].cells[0]) and not names_a_column(rows[-1]):
        total = rows.pop()
        note(f"{path}, line {total.line}: skipped {quoted(total.cells[0])} as a total")
    rows = _tests_and_costs(rows, columns)
    faulty = [row.line for row in rows if any(row.cells[2:])]
    faulty += [row.line for row in rows[1:] if not row.cells[0]]
    if len(rows[0].cells) != 2 or faulty:
        line = [*faulty, rows[0].line][0]
        raise InputError(f"{path}, line {line}: write a test and its cost, such as Open the lid,5")
    name, cost = rows[0].cells
    is_test = names_a_column(rows[0]) and folded(name) not in _HEADINGS
    is_header = rows[1:] and cost and not is_test and not _STARTS_AS_A_NUMBER.match(cost)
    return (cost, rows[1:]) if is_header else ("", rows)


def _tests_and_costs(rows: list[Row], headings: set[str]) -> list[Row]:
    """Only those two columns, in that order, if the cells leave no doubt about which they are."""
    first, *others = rows
    if not others or (first.cells[2:] and any(not c or looks_numeric(c) for c in first.cells)):
        return rows  # without a full header, a third cell may be the decimals of 2,5
    columns = list(enumerate(zip(*(row.cells for row in others), strict=True)))
    tests = [place for place, cells in columns if {*map(folded, cells)} <= headings]
    costs = [place for place, cells in columns if all(map(looks_numeric, cells))]
    if len(tests) != 1 or len(costs) != 1 or tests == costs:
        return rows
    if any(looks_numeric(cell) for row in others for cell in row.cells[costs[0] + 1 :][:1]):
        return rows
    return [Row(line, [cells[tests[0]], cells[costs[0]]]) for line, cells in rows]
