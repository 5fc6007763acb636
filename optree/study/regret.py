"""How far a tree is from optimal, and where. Unlike the replay, this trusts the search.

A guess's regret is the least cost of its position with that guess, less the least cost with any.
The regrets of all a tree's guesses add up to its distance from the optimum.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Unpack

from optree.check.replay import check_tree
from optree.errors import InputError
from optree.io import signals
from optree.io.display import counted
from optree.io.numbers import Cost, exact
from optree.io.progress import Progress
from optree.io.records import Record, Recorded, plain
from optree.io.running import Clock, Ending
from optree.model.cost_text import cost_text, gap_text
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Tree
from optree.model.walk import Visit
from optree.search.api import Running, Searches
from optree.search.goals import Bound, Goal, Solved
from optree.search.rounding import within_bits
from optree.search.scale import Scale
from optree.search.schedule.runner import Runner, Stopped
from optree.search.worker import Worker
from optree.study.searches import many_searches
from optree.words.game import Game


@dataclass(frozen=True)
class Mistake:
    """A position where the tree's guess is not a best one."""

    rows: tuple[Row, ...]
    candidates: int
    guess: str
    better: str
    least: Cost  # of the position
    regret: Cost


@dataclass(frozen=True)
class Regrets(Recorded):
    """`optimum` is None if the search was stopped. Then there may be more mistakes than these."""

    tree: Tree
    optimum: Cost | None
    mistakes: tuple[Mistake, ...]  # the worst first
    interrupted: bool = False

    @property
    def total(self) -> Cost:
        """How far the tree is above the optimum. If that is not known, it is at least this far."""
        return exact(sum(mistake.regret for mistake in self.mistakes))

    def records(self) -> list[Record]:
        """One for each mistake."""
        return [
            {
                "after": " ".join(map(str, mistake.rows)),
                "candidates": mistake.candidates,
                "guess": mistake.guess,
                "better": mistake.better,
                "regret": plain(mistake.regret),
            }
            for mistake in self.mistakes
        ]

    def _heading(self) -> str:
        problem, cost = self.tree.problem, self.tree.cost
        found = counted(len(self.mistakes), "mistake")
        gap = gap_text(cost, cost - self.total, problem)
        if self.optimum is None:
            return f"Stopped after {found}: the tree is at least {gap} above the optimum"
        return f"{found}: the tree is {gap} above the optimum, {cost_text(self.optimum, problem)}"


def regrets(tree: Tree, **running: Unpack[Running]) -> Regrets:
    """Solve the positions of a valid tree, to find each one where a better guess exists.

    The keywords are those of `solve`, and the time limit is for all the positions together.
    """
    if error := check_tree(tree).error:
        raise InputError(error)
    if (problem := within_bits(tree.problem)) is not tree.problem:
        tree = Tree(problem, tree.root)
    if tree.root is None:
        return Regrets(tree, 0, ())
    judge = _Judge(tree, running)
    optimum = None
    with signals.deferred():
        with Ending(judge.clock) as ending, suppress(Stopped):
            optimum = judge.whole_tree()
        interrupted = judge.clock.interrupted
    mistakes = sorted(judge.mistakes, key=lambda mistake: (-mistake.regret, mistake.rows))
    found = Regrets(tree, optimum, tuple(mistakes), interrupted)
    return ending.deliver(found, began=bool(mistakes))


class _Best(NamedTuple):
    """A position's least cost, and a guess that reaches it."""

    cost: Cost
    guess: str


class _Judge:
    def __init__(self, tree: Tree, running: Running) -> None:
        self.clock = Clock(running.get("time_limit"))
        self.mistakes: list[Mistake] = []
        self._problem, self._root, self._scale = tree.problem, tree.visit(), Scale(tree.problem)
        self._searches = many_searches(running)
        self._apart = many_searches(running | {"scheduler": None, "progress": False})
        self._progress = running.get("progress", False)

    def whole_tree(self) -> Cost:
        # The opener is by far the slowest to judge, so it goes last: a time limit spares the rest.
        root = self._root
        kept = root.cost
        with (
            self._searches.runner(self._problem, self.clock) as runner,
            Progress("judging", len(root.next), "replies", shown=self._progress) as bar,
        ):
            for child in root.next.values():
                kept -= unwind(self._excess(child, runner))
                bar.advance()
        best = self._solve(self._searches, self._problem)
        self._judge(root, kept, best)
        return best.cost

    def _excess(self, visit: Visit, runner: Runner) -> Recursion[Cost]:
        """How far the tree is above the position's least cost. Its mistakes are recorded."""
        spent = visit.cost
        if spent == self._ideal(visit):
            return 0
        best = self._best(visit, spent, runner)
        if best.cost < spent:
            kept = spent
            for child in visit.next.values():
                kept -= yield self._excess(child, runner)
            self._judge(visit, kept, best)
        return spent - best.cost

    def _ideal(self, visit: Visit) -> Cost | None:
        """The cost of winning the heaviest answer now and all others next. It saves searches."""
        problem, words = self._problem, visit.candidates
        if not isinstance(problem.game, Game) or not problem.weights.rising:
            return None
        first = max(words, key=problem.game.weight_of.__getitem__)
        return problem.cost_of((word, visit.turn + (word != first)) for word in words)

    def _judge(self, visit: Visit, kept: Cost, best: _Best) -> None:
        """`kept` is the least cost with the tree's guess."""
        if regret := exact(kept - best.cost):
            left = len(visit.candidates)
            self.mistakes.append(
                Mistake(visit.rows, left, visit.guess, best.guess, best.cost, regret)
            )

    def _best(self, visit: Visit, spent: Cost, runner: Runner) -> _Best:
        """Ask the game's one engine. What is too much for one job gets a search of its own."""
        problem, scale = self._problem, self._scale
        played = visit.rows[len(problem.after) :]
        if isinstance(problem.game, Game):
            path = tuple((row.guess, visit.candidates[0]) for row in played)
            goal = Goal(path, None, int(spent // scale.real(1)))
            (outcome,), _ = runner.call(Worker.pursue, [goal])
            if isinstance(outcome, Bound):
                return _Best(spent, visit.guess)
            if isinstance(outcome, Solved):
                return _Best(scale.real(outcome.cost), outcome.node.guess)
        start = problem.start[len(played) :]
        return self._solve(
            self._apart,
            problem.replace(after=visit.rows, start=start, openers=None, weights=problem.weights),
        )

    def _solve(self, searches: Searches, problem: Problem) -> _Best:
        if self.clock.is_up:
            raise Stopped
        result = searches.solve(problem, time_limit=self.clock.left)
        if result.interrupted:
            self.clock.interrupt()
        assert result.status != "infeasible", "the tree itself has a finite cost here"
        if result.status != "optimal" or result.tree is None:
            raise Stopped
        return _Best(result.tree.cost, result.tree.opener)
