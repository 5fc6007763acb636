"""Replaying a table's tree by the referee's rules."""

from collections.abc import Mapping

from optree.check.replay import Fault, Replay, Rows
from optree.io.numbers import Cost
from optree.io.text import shown
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.tables.leaf import Leaf
from optree.tables.referee import TableReferee
from optree.tables.table import Table

Leaves = Mapping[Rows, Leaf]


class TableReplay(Replay):
    """With `leaves`, it also holds the tree to the leaves that its file claims."""

    def __init__(self, problem: Problem, leaves: Leaves | None = None) -> None:
        super().__init__(problem)
        self.referee = TableReferee(Table.of(problem), problem.weights.values)
        self.unreached = None if leaves is None else dict(leaves)

    def fitting(self, rows: Rows) -> list[str]:
        fitting = list(self.game.answers)
        for done, (test, outcome) in enumerate(rows):
            fitting = self.referee.groups(test, fitting, rows[:done]).get(outcome, [])
        return fitting

    def run(self, root: Node | None) -> None:
        rows = list(self.game.answers)
        if not self.referee.is_settled(rows, ()):
            super().run(root)
        elif root is None:
            self.reach_leaf(rows, ())
        else:
            raise Fault((), "the tree has a test, but the table is settled without any")
        if self.unreached:
            raise Fault(min(self.unreached), "the file has a leaf, but no row ends there")

    def objection(self, guess: str, rows: Rows, candidates: list[str]) -> str | None:
        if reason := super().objection(guess, rows, candidates):
            return reason
        played = len(rows) - len(self.problem.after)
        is_forced = played < max(len(self.problem.start), self.problem.openers is not None)
        if is_forced or self.referee.may_ask(guess, candidates, rows):
            return None
        return f"the column of {shown(guess)} tells no two of the rows here apart"

    def play(self, guess: str, rows: Rows, candidates: list[str]) -> dict[str, list[str]]:
        groups = self.referee.groups(guess, candidates, rows)
        for outcome in sorted(groups):
            path = (*rows, (guess, outcome))
            if self.referee.is_settled(groups[outcome], path):
                self.settle(groups.pop(outcome), len(path), path)
        return groups

    def amounts(self, answers: list[str], rows: Rows) -> tuple[Cost, Cost]:
        shares = self.referee.shares(answers, rows)
        return sum(shares.values()), sum(self.weight[row] * shares[row] for row in answers)

    def settle(self, answers: list[str], turn: int, rows: Rows) -> None:
        super().settle(answers, turn, rows)
        self.reach_leaf(answers, rows)
        if not self.forbidden and (extra := self.referee.surcharge([test for test, _ in rows])):
            self.cost += extra * self.amounts(answers, rows)[1]

    def reach_leaf(self, answers: list[str], rows: Rows) -> None:
        if self.unreached is not None:
            leaf = self.unreached.pop(rows, None)
            if leaf is None or not self.referee.agrees(leaf, answers):
                reason = f"the leaf must name the rows that end here, such as {shown(answers[0])}"
                raise Fault(rows, f"{reason}, and their targets")
            if leaf.chances and not self.referee.has_true_chances(leaf, answers, rows):
                raise Fault(rows, "the leaf's chances are not those of its targets")
