"""A table and its tree in words for the screen."""

from collections.abc import Sequence

from optree.io.display import amount, counted, percent
from optree.io.numbers import Cost
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.tree import Tree, chances
from optree.tables.leaf import Leaf
from optree.tables.steps import steps_of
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
        lines = [
            f"{title:9}" + "  ".join(f"{names[place]}: {cells[place]}" for place in used)
            for title, cells in columns.items()
            if used
        ]
        return lines + self._leaf_lines(tree)

    def replayed(self) -> str:
        rows = counted(len(self._problem.candidates), "row")
        branches = "" if self._table.is_certain else " down every branch that they could take"
        return f"{rows} replayed{branches}, every verdict right"

    def taken_on_trust(self) -> list[str]:
        return []

    def _leaf_lines(self, tree: Tree) -> list[str]:
        """How much doubt the key leaves, if it leaves any."""
        table, prior = self._table, chances(tree.problem)
        if table.is_certain and not table.inseparable():
            return []
        leaves: list[tuple[Leaf, Cost]] = []  # each with the prior that ends there
        for step in steps_of(tree):
            groups = table.by_outcome(step.test, step.rows, step.path) if step.test else {}
            for outcome, to in step.outcomes.items():
                if isinstance(to, Leaf):
                    path = (*step.path, Row(step.test, outcome)) if step.test else ()
                    shares = table.shares(groups.get(outcome, step.rows), path)
                    leaves.append((to, sum(prior[row] * share for row, share in shares.items())))
        mixed = sum(len(leaf.targets) > 1 for leaf, _ in leaves)
        right = sum(leaf.chances[0] * mass for leaf, mass in leaves)
        return [
            f"leaves   {len(leaves):,}, of which {mixed:,} with several targets; the likeliest is "
            f"right for {percent(right / sum(mass for _, mass in leaves))} of the table's cases"
        ] * bool(mixed)
