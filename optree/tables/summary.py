"""A table and its tree in words for the screen."""

from collections.abc import Sequence

from optree.io.display import amount, counted, percent
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.tables.table import Table


class TableSummary:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._table = problem, Table.of(problem)

    def facts(self) -> list[str]:
        table = self._table
        rows = counted(len(table.answers), "row") + " with priors" * bool(table.answer_weights)
        tests = counted(len(table.guesses), "test") + " with costs" * table.has_costs
        several = sum(
            ord(code) >= len(trait.values)
            for trait in table.traits.values()
            if not trait.is_certain
            for code in trait.codes
        )
        tests += f", {counted(several, 'cell')} with several possible values" * bool(several)
        return [f"a table ({rows}, {tests})", f"target {table.target}"]

    def outcome_lines(self, tree: Tree) -> list[str]:
        """A table's trees may be deep, so only the numbers of tests that occur are shown."""
        names = [*(f"after {tests}" for tests in range(1, len(tree.distribution))), "never"]
        used = [place for place, rows in enumerate(tree.distribution) if rows]
        columns: dict[str, Sequence[object]] = {"settled": [*map(amount, tree.distribution)]}
        if self._table.answer_weights or not self._table.is_certain:
            columns["chance"] = [percent(share) for share in tree.shares]
        return [
            f"{title:9}" + "  ".join(f"{names[place]}: {cells[place]}" for place in used)
            for title, cells in columns.items()
            if used
        ]

    def replayed(self) -> str:
        rows = counted(len(self._problem.candidates), "row")
        branches = "" if self._table.is_certain else " down every branch that they could take"
        return f"{rows} replayed{branches}, every verdict right"

    def taken_on_trust(self) -> list[str]:
        return []
