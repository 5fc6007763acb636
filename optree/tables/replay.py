"""Replaying a table's tree by the referee's rules."""

from collections.abc import Mapping

from optree.check.replay import Fault, Replay, Rows
from optree.io.text import shown
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.tables.referee import TableReferee
from optree.tables.table import Leaf, Table

Leaves = Mapping[Rows, Leaf]


class TableReplay(Replay):
    """With `leaves`, it also holds the tree to the leaves that its file claims."""

    def __init__(self, problem: Problem, leaves: Leaves | None = None) -> None:
        super().__init__(problem)
        self.referee = TableReferee(Table.of(problem), problem.weights.values)
        self.unreached = None if leaves is None else dict(leaves)

    def score(self, guess: str, answer: str) -> str:
        return self.referee.outcome(guess, answer)

    def run(self, root: Node | None) -> None:
        rows = list(self.game.answers)
        if not self.referee.is_settled(rows):
            super().run(root)
        elif root is None:
            self.reach_leaf(rows, ())
        else:
            raise Fault((), "the tree has a test, but the table is settled without any")
        if self.unreached:
            raise Fault(min(self.unreached), "the file has a leaf, but no row ends there")

    def play(self, guess: str, rows: Rows, candidates: list[str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for row in candidates:
            groups.setdefault(self.score(guess, row), []).append(row)
        for outcome in sorted(groups):
            if self.referee.is_settled(groups[outcome]):
                self.settle(groups.pop(outcome), len(rows) + 1, (*rows, (guess, outcome)))
        return groups

    def settle(self, answers: list[str], turn: int, rows: Rows) -> None:
        super().settle(answers, turn, rows)
        self.reach_leaf(answers, rows)
        if not self.forbidden:
            surcharge = self.referee.surcharge([test for test, _ in rows])
            self.cost += surcharge * sum(self.weight[answer] for answer in answers)

    def reach_leaf(self, answers: list[str], rows: Rows) -> None:
        if self.unreached is not None:
            leaf = self.unreached.pop(rows, None)
            if leaf is None or not self.referee.agrees(leaf, answers):
                reason = f"the leaf must name the rows that end here, such as {shown(answers[0])}"
                raise Fault(rows, f"{reason}, and their targets")
