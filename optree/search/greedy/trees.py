"""The tree that a greedy rule plays, for a word game or a table."""

from collections.abc import Callable
from pkgutil import resolve_name

from optree.errors import InputError
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.search.encoding import Encoding
from optree.search.greedy.choice import Grower, Stopped, Strategy


def greedy_tree(problem: Problem, strategy: str | Strategy = "entropy") -> Tree:
    """The tree that a rule plays. It may lose answers, and is never marked optimal.

    `strategy` is the name of a rule, or a function `(candidates, guesses, rows) -> guess`. The
    function gets the answers still possible, the words that it may choose from, both sorted, and
    the (guess, reply) rows so far. For a table it gets its rows, and the tests that split them.
    """
    tree = Greedy(problem).tree(strategy)
    problem.game.require_as_asked(problem.weights, tree.turns, is_searched=False)
    return tree


def strategies_for(problem: Problem) -> tuple[str, ...]:
    return _grower_of(problem).strategies


def _grower_of(problem: Problem) -> type[Grower]:
    grower: type[Grower] = resolve_name(problem.game.parts.grower)
    return grower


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
        self._problem, self._stopped = problem, stopped
        self._grower = _grower_of(problem)(problem, encoding)

    def tree(self, strategy: str | Strategy) -> Tree:
        """Raises Stopped at the first node at which `stopped` says so."""
        known = strategies_for(self._problem)
        if not callable(strategy) and strategy not in known:
            raise InputError(f"unknown strategy {strategy!r}: choose from {', '.join(known)}")
        name = getattr(strategy, "__name__", "custom") if callable(strategy) else strategy
        root = None if self._problem.is_settled else self._grower.grow(strategy, self._go_on)
        return Tree(self._problem, root, heuristic=name)

    def _go_on(self) -> None:
        if self._stopped():
            raise Stopped
