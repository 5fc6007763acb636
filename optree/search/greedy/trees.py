"""The tree that a greedy rule plays, for a word game or a table."""

from collections.abc import Callable

from optree.encoding.encoded import Encoding
from optree.errors import InputError
from optree.model.problem import Problem
from optree.model.table_weights import require_within_limit
from optree.model.tree import Tree
from optree.search.greedy.choice import SPLITTING, Stopped, Strategy
from optree.search.greedy.tables import TableGrower
from optree.search.greedy.words import WordGrower

STRATEGIES = (*SPLITTING, "letter-frequency")


def greedy_tree(problem: Problem, strategy: str | Strategy = "entropy") -> Tree:
    """The tree that a rule plays. It may lose answers, and is never marked optimal.

    `strategy` is one of `STRATEGIES`, or a function `(candidates, guesses, rows) -> guess`. The
    function gets the answers still possible, the words that it may choose from, both sorted, and
    the (guess, reply) rows so far. For a table it gets its rows, and the tests that split them.
    """
    tree = Greedy(problem).tree(strategy)
    if problem.table:
        require_within_limit(problem.weights, tree.turns)
    return tree


def strategies_for(problem: Problem) -> tuple[str, ...]:
    return SPLITTING if problem.table else STRATEGIES


class Greedy:
    """One problem's greedy trees, which share its table of replies.

    A search passes its `encoding`, which has that table. Then a tree that is sure to cost inf may
    be given up too.
    """

    def __init__(
        self,
        problem: Problem,
        stopped: Callable[[], bool] = lambda: False,
        encoding: Encoding | None = None,
    ) -> None:
        self._problem, self._stopped, table = problem, stopped, problem.table
        self._grower = TableGrower(problem, table) if table else WordGrower(problem, encoding)

    def tree(self, strategy: str | Strategy) -> Tree:
        """Raises Stopped at the first node at which `stopped` says so."""
        known = strategies_for(self._problem)
        if not callable(strategy) and strategy not in known:
            raise InputError(f"unknown strategy {strategy!r}: choose from {', '.join(known)}")
        name = getattr(strategy, "__name__", "custom") if callable(strategy) else strategy
        return Tree(self._problem, self._grower.grow(strategy, self._go_on), heuristic=name)

    def _go_on(self) -> None:
        if self._stopped():
            raise Stopped
