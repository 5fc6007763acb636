"""Play every answer through a tree, and hold the tree to what is claimed for it.

The problem is read as data only: its lists, weights and restrictions, none of its methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

from optree.errors import InputError
from optree.io.numbers import INF, Cost, exact
from optree.io.text import shown
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node, Tree

Rows = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Report:
    """What a replay found. There is no cost or distribution if it could not be finished."""

    cost: Cost | None
    distribution: tuple[Cost, ...] | None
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
    return replayed(resolve_name(tree.problem.game.parts.replay)(tree.problem), tree, cost)


def replayed(replay: "Replay", tree: Tree, cost: Cost | None = None) -> Report:
    try:
        replay.run(tree.root)
    except Fault as fault:
        return Report(None, None, str(fault))
    found = INF if replay.forbidden else exact(replay.cost)
    return Report(
        found, tuple(map(exact, replay.counts)), _false_claim(tree, cost, found), replay.forbidden
    )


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


class NotAStrategy(InputError):
    """A file that can be read, but plays two guesses in one position, or has a wrong leaf."""


class Fault(Exception):
    def __init__(self, rows: Rows, reason: str) -> None:
        super().__init__(f"{position(rows)}: {reason}")


class Replay(ABC):
    """One replay. Each kind of problem adds its rules, written apart from those of the search."""

    def __init__(self, problem: Problem) -> None:
        game = self.game = problem.game
        self.problem, self.won, self.step = problem, game.terms.won, game.terms.guess
        self.allowed = set(game.guesses)
        self.weight = dict(
            zip(game.answers, game.answer_weights or [1] * len(game.answers), strict=True)
        )
        self.last = len(problem.weights.values) - 1
        self.counts: list[Cost] = [0] * (self.last + 1)
        self.cost: Cost = 0
        self.forbidden: str | None = None

    @abstractmethod
    def fitting(self, rows: Rows) -> list[str]:
        """The answers that may give these replies."""

    def run(self, root: Node | None) -> None:
        if root is None:
            raise Fault(self.problem.after, f"the tree has no {self.step}")
        rows = self.problem.after
        unwind(self.visit(root, rows, self.fitting(rows)))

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

    @abstractmethod
    def play(self, guess: str, rows: Rows, candidates: list[str]) -> dict[str, list[str]]:
        """Count the answers that `guess` ends, and group the others by their reply."""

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
        return None

    def amounts(self, answers: list[str], rows: Rows) -> tuple[Cost, Cost]:
        """How many answers come to the end of these rows, and their total weight."""
        return len(answers), sum(self.weight[answer] for answer in answers)

    def settle(self, answers: list[str], turn: int, rows: Rows) -> None:
        """Count wins on guess `turn`. One past the last is a loss."""
        count, mass = self.amounts(answers, rows)
        self.counts[turn - 1] += count
        price = self.problem.weights.values[turn - 1]
        if price != INF:
            self.cost += price * mass
        elif not self.forbidden:
            outcome = "is lost" if turn > self.last else f"is {self.won} on {self.step} {turn}"
            self.forbidden = f"{position(rows)}: {answers[0]} {outcome}, which the weights forbid"
