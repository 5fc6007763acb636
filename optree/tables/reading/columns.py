"""Giving a sheet's columns their meanings: names, targets, priors and tests."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

from optree.errors import InputError
from optree.io.numbers import Cost, read_numbers
from optree.io.text import note, quoted
from optree.tables.reading.sheet import Sheet, cell_text, find_name
from optree.tables.tests import NO, YES, Test, folded

MOST_ROWS = 50_000  # so that a code is a character below the surrogates
MOST_TESTS = 60_000
MOST_CELLS = 50_000_000
EMPTY = "(empty)"


class Options(TypedDict, total=False):
    """They mean what the command-line options of the same names mean."""

    target: str | None
    prior: str | None
    ignore: str | Iterable[str]
    costs: Mapping[str, Cost | str] | None
    yes_no: bool
    allow_empty: bool


class Columns(NamedTuple):
    """A table's content. Names, targets and priors have an item for each row."""

    names: Sequence[str]
    tests: Sequence[Test]
    target: str  # the heading of what is to be found out
    targets: Sequence[str]
    priors: Sequence[Cost] | None


def interpret(
    sheet: Sheet,
    *,
    target: str | None = None,
    prior: str | None = None,
    ignore: str | Iterable[str] = (),
    costs: Mapping[str, Cost | str] | None = None,
    yes_no: bool = False,
    allow_empty: bool = False,
) -> Columns:
    header = _checked_header(sheet)
    cells = dict(zip(header, zip(*sheet.rows, strict=True), strict=True))

    def find(typed: object) -> str:
        name = cell_text(typed)
        return name if name in cells else find_name(name, header, "column", sheet.source)

    def filled(column: str, advice: str = "") -> Sequence[str]:
        if "" in cells[column]:
            row = cells[column].index("")
            name = cells[header[0]][row]
            place = sheet.places[row] + (f" ({quoted(name)})" if name else "")
            raise InputError(f"{place}: the cell in column {quoted(column)} is empty{advice}")
        return cells[column]

    def coded(column: str) -> tuple[tuple[str, ...], str]:
        if allow_empty:
            return _coded([cell or EMPTY for cell in cells[column]])
        return _coded(filled(column, ": fill it in, or make it an outcome with --allow-empty"))

    names = targets = [" ".join(name.split()) for name in filled(header[0])]
    target = header[0] if target is None else find(target)
    if target != header[0]:
        values, codes = coded(target)
        targets = [values[ord(code)] for code in codes]
    priors = None
    if prior is not None:
        prior = find(prior)
        priors = read_numbers(list(zip(sheet.places, filled(prior), strict=True)), "prior")
    others = {header[0], target, prior, *map(find, [ignore] if isinstance(ignore, str) else ignore)}

    given = [] if costs is None else list(costs.items())
    numbers = read_numbers([(quoted(str(name)), str(cost)) for name, cost in given], "cost")
    cost_of = {find(name): cost for (name, _), cost in zip(given, numbers, strict=True)}
    if len(cost_of) < len(given):
        twice = Counter(find(name) for name, _ in given).most_common(1)[0][0]
        raise InputError(f"the test {quoted(twice)} is given two costs")
    tests = [
        Test(name, *coded(name), cost_of.get(name, 1)) for name in header if name not in others
    ]
    _note_identifiers(tests, sheet)
    if yes_no:
        counts = (len(test.outcomes) for test in tests)
        require_size(len(names), sum(count if count > 2 else 1 for count in counts))
        tests = [part for test in tests for part in _yes_no(test)]
    return Columns(names, tests, target, targets, priors)


def require_size(rows: int, tests: int) -> None:
    sizes = (rows, MOST_ROWS, "rows"), (tests, MOST_TESTS, "tests")
    for count, most, what in (*sizes, (rows * tests, MOST_CELLS, "cells")):
        if count > most:
            raise InputError(f"the table has {count:,} {what}, and the limit is {most:,}")


def _checked_header(sheet: Sheet) -> list[str]:
    if not sheet.rows or not sheet.header:
        raise InputError(f"{sheet.source} needs a header row, and a row for each object")
    require_size(len(sheet.rows), len(sheet.header) - 3)  # three columns may not be tests
    header = [" ".join(name.split()) for name in sheet.header]
    header[0] = header[0] or "name"
    if "" in header:
        column = header.index("")
        filled = (place for place, row in zip(sheet.places, sheet.rows, strict=True) if row[column])
        place = next(filled, sheet.source)
        raise InputError(f"{place}: column {column + 1} has no name in the header row")
    name, count = Counter(header).most_common(1)[0]
    if count > 1:
        raise InputError(f"{sheet.source} has {count} columns called {quoted(name)}")
    return header


def _coded(cells: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """A column's outcomes, each as it is first spelled, and its codes."""
    outcomes: list[str] = []
    place_of: dict[str, int] = {}
    code_of: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        place = place_of.setdefault(folded(cell), len(outcomes))
        if place == len(outcomes):
            outcomes.append(" ".join(cell.split()))
        code_of[cell] = chr(place)
    return tuple(outcomes), "".join(map(code_of.__getitem__, cells))


def _yes_no(test: Test) -> Iterator[Test]:
    if len(test.outcomes) <= 2:
        yield test
        return
    for place, value in enumerate(test.outcomes):
        codes = "".join(["\1\0"[ord(code) == place] for code in test.codes])
        yield Test(f"{test.name} = {value}", (YES, NO), codes, test.cost, (test.name, value))


def _note_identifiers(tests: Sequence[Test], sheet: Sheet) -> None:
    unique = [quoted(test.name) for test in tests if len(test.outcomes) == len(sheet.rows) > 2]
    if unique:
        columns = f"the column {unique[0]} is"
        if unique[1:]:
            columns = f"the columns {', '.join(unique[:3])}{', ...' if unique[3:] else ''} are"
        note(
            f"{sheet.source}: {columns} different in every row, like an id. "
            "Leave out what is not a test with --ignore"
        )
