"""Play every answer through a tree, and hold the tree to what is claimed for it.

The problem is read as data only: its lists, weights and restrictions, none of its methods.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from optree.io.numbers import INF, Cost, exact
from optree.io.text import shown
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node, Tree
from optree.tables.referee import TableReferee
from optree.tables.table import NO_TEST, Leaf, Table
from optree.words.referee import SCORERS, Scorer, breach

Rows = tuple[tuple[str, str], ...]
Leaves = Mapping[Rows, Leaf]


@dataclass(frozen=True)
class Report:
    """What a replay found. There is no cost or distribution if it could not be finished."""

    cost: Cost | None
    distribution: tuple[int, ...] | None
    fault: str | None = None  # the first broken rule or false claim
    forbidden: str | None = None  # the first outcome whose weight is inf

    @property
    def error(self) -> str | None:
        return self.fault or self.forbidden

    @property
    def valid(self) -> bool:
        return self.error is None


def check_tree(tree: Tree, cost: Cost | None = None) -> Report:
    """Check that `tree` is complete and legal, and costs `cost` if that is given.

    This does not show that no tree is cheaper.
    """
    return _check(tree, cost, None)


def leaf_fault(tree: Tree, leaves: Leaves) -> str | None:
    """The first thing that is wrong with a table's tree, if it has just these leaves."""
    return _check(Tree(tree.problem, tree.root), None, leaves).fault


def _check(tree: Tree, cost: Cost | None, leaves: Leaves | None) -> Report:
    problem = tree.problem
    replay = _TableReplay(problem, problem.table, leaves) if problem.table else Replay(problem)
    try:
        replay.run(tree.root)
    except Fault as fault:
        return Report(None, None, str(fault))
    found = INF if replay.forbidden else exact(replay.cost)
    return Report(found, tuple(replay.counts), _false_claim(tree, cost, found), replay.forbidden)


def position(rows: Sequence[tuple[str, str]]) -> str:
    """The path to a node, as --after takes it."""
    path = " ".join(f"{shown(guess)}:{shown(reply)}" for guess, reply in rows)
    return f"after {path}" if rows else "at the first guess"


def _false_claim(tree: Tree, claimed: Cost | None, cost: Cost) -> str | None:
    bound = tree.lower_bound
    if claimed is not None and claimed != cost:
        return f"the recorded cost is {claimed}, but the tree costs {cost}"
    if bound is not None and bound > cost:
        return f"the recorded lower bound is {bound}, but the tree costs only {cost}"
    if tree.status == "optimal" and (bound != cost or cost == INF):
        proven = "no lower bound" if bound is None else f"a lower bound of {bound}"
        return f"the tree is called optimal, but it costs {cost} and has {proven}"
    return None


class Fault(Exception):
    def __init__(self, rows: Rows, reason: str) -> None:
        super().__init__(f"{position(rows)}: {reason}")


class Replay:
    won, step = "won", "guess"

    def __init__(self, problem: Problem) -> None:
        game = self.game = problem.game
        self.problem = problem
        # A user's own rules exist nowhere else, so their replies are taken as given.
        self.scorer: Scorer = SCORERS.get(game.rules.name, game.rules.reply)
        self.same_tiles = str.maketrans(dict(game.rules.same_tiles))
        self.allowed = set(game.guesses)
        self.weight = dict(
            zip(game.answers, game.answer_weights or [1] * len(game.answers), strict=True)
        )
        self.last = len(problem.weights.values) - 1
        self.counts = [0] * (self.last + 1)
        self.cost: Cost = 0
        self.forbidden: str | None = None

    def tiles(self, word: str) -> str:
        return word.translate(self.same_tiles) if self.same_tiles else word

    def score(self, guess: str, answer: str) -> str:
        return self.scorer(self.tiles(guess), self.tiles(answer))

    def run(self, root: Node) -> None:
        rows = self.problem.after
        fitting = [
            answer
            for answer in self.game.answers
            if all(self.score(guess, answer) == reply for guess, reply in rows)
        ]
        unwind(self.visit(root, rows, fitting))

    def visit(self, node: Node, rows: Rows, candidates: list[str]) -> Recursion[None]:
        guess, turn = node.guess, len(rows) + 1
        if reason := self.objection(guess, rows, candidates):
            raise Fault(rows, reason)
        groups = self.play(guess, rows, candidates)
        if turn == self.last and node.next:
            raise Fault(rows, f"the tree goes on after {guess}, but {self.step} {turn} is the last")
        for reply in sorted(groups):
            path = (*rows, (guess, reply))
            if turn == self.last:
                self.settle(groups[reply], turn + 1, path)
            elif reply in node.next:
                yield self.visit(node.next[reply], path, groups[reply])
            else:
                raise Fault(
                    path,
                    f"the tree has no {self.step}, and {groups[reply][0]} is not yet {self.won}",
                )
        if stray := node.next.keys() - groups.keys():
            raise Fault((*rows, (guess, min(stray))), "the tree goes on, but no answer is left")

    def play(self, guess: str, rows: Rows, candidates: list[str]) -> dict[str, list[str]]:
        """Count the answers that `guess` ends, and group the others by their reply."""
        groups: dict[str, list[str]] = {}
        for answer in candidates:
            if answer == guess:
                self.settle([answer], len(rows) + 1, rows)
            else:
                groups.setdefault(self.score(guess, answer), []).append(answer)
        return groups

    def objection(self, guess: str, rows: Rows, candidates: list[str]) -> str | None:
        problem = self.problem
        played = len(rows) - len(problem.after)
        if guess not in self.allowed:
            return f"{shown(guess)} is not an allowed {self.step}"
        if played < len(problem.start):
            if guess != problem.start[played]:
                return f"the tree plays {guess}, but the start word is {problem.start[played]}"
        elif played == 0 and problem.openers is not None:
            if guess not in problem.openers:
                return f"{guess} is not one of the openers"
        elif problem.guess_from != "allowed":
            pool = self.weight if problem.guess_from == "answers" else candidates
            if guess not in pool:
                return f"guesses must come from the {problem.guess_from}, and {guess} is not one"
        if problem.mode == "normal":
            return None
        scored = [(self.tiles(word), reply) for word, reply in rows]
        if reason := breach(self.tiles(guess), scored, problem.mode, self.scorer):
            return f"{problem.mode} mode forbids {guess}: {reason}"
        return None

    def settle(self, answers: list[str], turn: int, rows: Rows) -> None:
        """Count wins on guess `turn`. One past the last is a loss."""
        self.counts[turn - 1] += len(answers)
        price = self.problem.weights.values[turn - 1]
        if price != INF:
            self.cost += price * sum(self.weight[answer] for answer in answers)
        elif not self.forbidden:
            outcome = "is lost" if turn > self.last else f"is {self.won} on {self.step} {turn}"
            self.forbidden = f"{position(rows)}: {answers[0]} {outcome}, which the weights forbid"


class _TableReplay(Replay):
    won, step = "settled", "test"

    def __init__(self, problem: Problem, table: Table, leaves: Leaves | None) -> None:
        super().__init__(problem)
        self.referee = TableReferee(table, problem.weights.values)
        self.scorer = self.referee.outcome
        self.unreached = None if leaves is None else dict(leaves)

    def run(self, root: Node) -> None:
        rows = list(self.game.answers)
        if not self.referee.is_settled(rows):
            super().run(root)
        elif root == Node(NO_TEST):
            self.reach_leaf(rows, ((NO_TEST, ""),))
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
