"""What a kind of problem says about itself on the screen."""

from pkgutil import resolve_name
from typing import Protocol

from optree.model.problem import Problem
from optree.model.tree import Tree


class Summary(Protocol):
    """The words for one problem, from which it is made."""

    def facts(self) -> list[str]:
        """The game and how it is played, in a few phrases."""

    def outcome_lines(self, tree: Tree) -> list[str]:
        """How many answers end after each guess and, if they have priors, with what chance."""

    def replayed(self) -> str:
        """What a replay that finds no fault has shown."""

    def taken_on_trust(self) -> list[str]:
        """Sentences on what a replay cannot check."""


def summary_of(problem: Problem) -> Summary:
    summary: Summary = resolve_name(problem.game.parts.summary)(problem)
    return summary
