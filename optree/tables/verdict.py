"""What a table's tree says about cases, which need not be rows of the table."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from optree.errors import InputError
from optree.io.text import quoted
from optree.model.kind import Row
from optree.model.tree import Tree
from optree.model.verdict import Verdict, Verdicts
from optree.model.walk import Visit
from optree.tables.case import CaseReader, likeliest_like
from optree.tables.leaf import Leaf
from optree.tables.reading.files import read_cases
from optree.tables.reading.python_sheet import records_of
from optree.tables.reading.sheet import Sheet, cell_text
from optree.tables.table import Table
from optree.tables.trait import Trait, Values

Case = str | Mapping[Any, object]  # the name of a row, or a value for each column


class Judge:
    """Gives the verdicts of one tree."""

    def __init__(self, tree: Tree) -> None:
        self._problem, self._table = tree.problem, Table.of(tree.problem, "a verdict")
        self._top, self._reader = tree.visit() if tree.root else None, CaseReader(self._table)
        self._leaf_after = cache(self._leaf)
        self._column_of = cache(lambda typed: self._reader.column_meant(cell_text(typed)))

    def verdict(self, case: Case, *, is_lenient: bool = False) -> Verdict:
        """If it `is_lenient`, a cell that cannot be read leads to a guess and not to an error."""
        cells = {} if isinstance(case, str) else self._cells(case)
        values = self._values_of_row(case) if isinstance(case, str) else {}

        def values_of(trait: Trait) -> int:
            if trait.name not in values:
                column = trait.name if trait.name in cells else trait.column
                if column not in cells:
                    raise _Unanswerable(f"the row has no value for {quoted(column)}")
                values.update(self._reader.read(column, cells[column]))
            return values[trait.name]

        try:
            self._require_in_scope(values_of)
            verdict, lacking = self._followed(values_of)
        except InputError as error:
            if isinstance(error, _Unanswerable) or not is_lenient:
                raise
            return self._guess(self._readable(cells), str(error))
        return verdict or self._off_the_key(self._readable(cells) | values, lacking)

    def verdicts(self, cases: Any) -> Verdicts:
        """For a file, a DataFrame, or any number of cases."""
        if isinstance(cases, str | os.PathLike):
            return self.verdicts_of_sheet(read_cases(cases, None, self.is_column))
        if isinstance(cases, Mapping):
            raise InputError("give one case to verdict, and a list of them to verdicts")
        numbered = enumerate(records_of(cases), 1)
        return self._verdicts((f"row {number}", case) for number, case in numbered)

    def verdicts_of_sheet(self, sheet: Sheet) -> Verdicts:
        rows = zip(*(column.cells for column in sheet.columns.values()), strict=True)
        cases = (dict(zip(sheet.columns, cells, strict=True)) for cells in rows)
        return self._verdicts(zip(sheet.first.places, cases, strict=True))

    def is_column(self, heading: str) -> bool:
        return self._column_of(heading) is not None

    def _verdicts(self, cases: Iterable[tuple[str, Case]]) -> Verdicts:
        verdicts = Verdicts()
        for place, case in cases:
            try:
                verdicts.append(self.verdict(case, is_lenient=True))
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
        return verdicts

    def _cells(self, case: Mapping[Any, object]) -> dict[str, str]:
        columns = ((self._column_of(heading), value) for heading, value in case.items())
        return {column: cell_text(value) for column, value in columns if column}

    def _values_of_row(self, name: str) -> dict[str, int]:
        place = self._table.place_of[self._table.read_row(name)]
        return {name: t.mask_of(t.codes[place]) for name, t in self._table.traits.items()}

    def _readable(self, cells: Mapping[str, str]) -> dict[str, int]:
        values: dict[str, int] = {}
        for column, cell in cells.items():
            with suppress(InputError):
                values |= self._reader.read(column, cell)
        return values

    def _require_in_scope(self, values_of: Callable[[Trait], int]) -> None:
        for name, outcome in self._problem.after:
            test = self._table.tests[name]
            if not values_of(test.trait) & test.mask_of(outcome):
                raise _Unanswerable(
                    f"this tree is only for rows whose {quoted(name)} is {quoted(outcome)}"
                )

    def _followed(self, values_of: Callable[[Trait], int]) -> tuple[Verdict | None, str]:
        """The verdict where the key ends, unless the case leaves the key. Then, what it lacks."""
        visit, lacking = self._top, "no row of the table fits its values"
        if visit is None:
            return _at(self._table.leaf(self._problem.candidates)), ""
        while True:
            test = self._table.tests[visit.guess]
            if (outcome := test.sure_outcome(values_of(test.trait))) is None:
                return None, lacking
            if outcome not in visit.next:
                path = (*visit.rows, Row(test.name, outcome))
                steps = "; ".join(f"{name} is {said}" for name, said in path)
                return self._leaf_after(visit, outcome), f"no row of the table fits: {steps}"
            visit = visit.next[outcome]

    def _leaf(self, visit: Visit, outcome: str) -> Verdict | None:
        rows = self._table.by_outcome(visit.guess, visit.candidates, visit.rows).get(outcome)
        path = (*visit.rows, Row(visit.guess, outcome))
        return _at(self._table.leaf(rows, path)) if rows else None

    def _off_the_key(self, case: Values, lacking: str) -> Verdict:
        """Where the key cannot be followed, all of the case's columns have to do instead."""
        possible = self._table.narrowed(self._problem.after)
        possible |= {name: values & possible.get(name, values) for name, values in case.items()}
        if rows := self._table.rows_with(self._problem.candidates, possible):
            return _at(self._table.leaf_of(self._table.shares_of(rows, possible)))
        return self._guess(case, lacking)

    def _guess(self, case: Values, note: str) -> Verdict:
        return Verdict.guessed(likeliest_like(self._table, self._problem.candidates, case), note)


def _at(leaf: Leaf) -> Verdict:
    return Verdict.among(dict(zip(leaf.targets, leaf.chances, strict=True)))


class _Unanswerable(InputError):
    """The case is not one that this tree could be asked about, so no guess would be of use."""
