"""Turning a sheet into a table's content: names, targets, priors and tests."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from optree.errors import InputError
from optree.io.numbers import Cost, read_numbers
from optree.io.text import quoted
from optree.tables.reading import doubts
from optree.tables.reading.costs import costs_by_column
from optree.tables.reading.limits import require_size
from optree.tables.reading.options import Options
from optree.tables.reading.roles import (
    Roles,
    declared_categories,
    mostly_differs,
    refuse_measures,
    roles_of,
)
from optree.tables.reading.sheet import Column, Sheet
from optree.tables.reading.totals import without_totals
from optree.tables.spelling import EMPTY, NO, YES, is_tick, tidy, visible
from optree.tables.tests import Test


class Columns(NamedTuple):
    """A table's content. Names, targets and priors have an item for each row."""

    names: Sequence[str]
    tests: Sequence[Test]
    target: str  # the heading of what is to be found out
    targets: Sequence[str]
    priors: Sequence[Cost] | None
    roles: Roles | None = None


def interpret(sheet: Sheet, options: Options) -> Columns:
    as_written = options.get("as_written", False)
    if not sheet.computed:
        named = [name for name in (options.get("names"), options.get("target")) if name is not None]
        labelled = [sheet.first.heading, *map(sheet.find, named)]
        sheet = without_totals(sheet, labelled, as_written=as_written)
    cost_of = costs_by_column(options.get("costs"), sheet)
    roles = roles_of(sheet, options, cost_of)
    rows = len(sheet.first.cells)
    require_size(rows, len(roles.categories) + len(roles.measures))
    if not as_written:
        _refuse_doubts(sheet, roles, declared_categories(sheet, options))

    reader = _Reader(
        None if roles.names is None else sheet.columns[roles.names],
        exact=as_written or sheet.computed,
        allow_empty=as_written or options.get("allow_empty", False),
    )
    names = reader.names()
    goal = reader.test(sheet.columns[roles.target])
    targets = [goal.outcomes[ord(code)] for code in goal.codes]
    priors = None if roles.prior is None else reader.priors(sheet.columns[roles.prior])
    tests = [reader.test(sheet.columns[name], cost_of.get(name, 1)) for name in roles.categories]
    if options.get("yes_no"):
        counts = (len(test.outcomes) for test in tests)
        require_size(rows, sum(count if count > 2 else 1 for count in counts))
        tests = [part for test in tests for part in _yes_no(test)]
    return Columns(names or targets, tests, roles.target, targets, priors, roles)


def _refuse_doubts(sheet: Sheet, roles: Roles, categories: set[str]) -> None:
    tests = [sheet.columns[heading] for heading in (*roles.measures, *roles.categories)]
    target = sheet.columns[roles.target]
    # A target that differs in every row is a name, and a row may well be called "Unknown".
    for column in tests if mostly_differs(target) else [target, *tests]:
        doubts.refuse_unknown(column)
        if not sheet.computed and column.heading not in categories:
            doubts.refuse_like_unknown(column)
            if column is not target:
                doubts.refuse_lists(column)
    refuse_measures(sheet, roles)
    for column in () if sheet.computed else (target, *tests):
        doubts.refuse_unclear_spellings(column)


class _Reader(NamedTuple):
    """Reads the cells of columns whose roles are known."""

    row_names: Column | None
    exact: bool  # two cells are one outcome only if they are the same text
    allow_empty: bool

    def names(self) -> list[str]:
        if self.row_names is None:
            return []
        return [*map(tidy, self._filled(self.row_names))]

    def priors(self, column: Column) -> list[Cost]:
        cells = list(zip(column.places, self._filled(column), strict=True))
        return read_numbers(cells, "prior", typed=column.typed)

    def test(self, column: Column, cost: Cost = 1) -> Test:
        """Each outcome is shown as it is first spelled."""
        keys = {cell: cell for cell in column.cells} if self.exact else column.meanings
        show = visible if self.exact else tidy
        spelled: dict[str, str] = {}
        for cell, key in keys.items():
            spelled.setdefault(key, show(cell) or EMPTY)
        tick = None
        if "" in keys and not self.allow_empty:
            marks = [cell for cell in keys if cell]
            if self.exact or not marks or len(spelled) != 2 or not all(map(is_tick, marks)):
                self._filled(column, ": fill it in, or make it an outcome with --allow-empty")
            tick, spelled = tidy(marks[0]), {key: YES if key else NO for key in spelled}
        outcomes = tuple(dict.fromkeys(spelled.values()))
        code = {outcome: chr(place) for place, outcome in enumerate(outcomes)}
        code_of = {cell: code[spelled[key]] for cell, key in keys.items()}
        codes = "".join(map(code_of.__getitem__, column.cells))
        return Test(column.heading, outcomes, codes, cost, tick=tick)

    def _filled(self, column: Column, advice: str = "") -> Sequence[str]:
        if "" in column.cells:
            row = column.cells.index("")
            name = self.row_names.cells[row] if self.row_names else ""
            place = column.places[row] + (f" ({quoted(name)})" if name else "")
            heading = quoted(column.heading)
            raise InputError(f"{place}: the cell in column {heading} is empty{advice}")
        return column.cells


def _yes_no(test: Test) -> Iterator[Test]:
    if len(test.outcomes) <= 2:
        yield test
        return
    for place, value in enumerate(test.outcomes):
        codes = "".join(["\1\0"[ord(code) == place] for code in test.codes])
        yield Test(f"{test.name} = {value}", (YES, NO), codes, test.cost, (test.name, value))
