"""A word game and its tree in words for the screen."""

from collections.abc import Sequence

from optree.io.display import percent
from optree.io.numbers import Cost
from optree.model.problem import Problem
from optree.model.tree import Tree, guesses_shown
from optree.words.referee import SCORERS


class WordSummary:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._game = problem, problem.game

    def facts(self) -> list[str]:
        game = self._game
        answers = "answers" if game.answer_weights is None else "weighted answers"
        sizes = f"{len(game.answers):,} {answers}, {len(game.guesses):,} guesses"
        return [f"{game.name or 'own lists'} ({sizes})", f"{self._problem.mode} mode"]

    def outcome_lines(self, tree: Tree) -> list[str]:
        lines = [f"won on   {distribution_text(tree.distribution)}"]
        if self._game.answer_weights:
            shares = [percent(share) for share in tree.shares]
            lines.append(f"chance   {distribution_text(tree.distribution, shares)}")
        return lines

    def replayed(self) -> str:
        return f"{len(self._problem.candidates):,} answers replayed, every guess legal"

    def taken_on_trust(self) -> list[str]:
        if self._game.rules_name in SCORERS:
            return []
        return ["The replies come from the file's own table, which nothing can check."]


def distribution_text(distribution: Sequence[Cost], cells: Sequence[str] = ()) -> str:
    """Such as "1: 0  2: 78  lost: 0". `cells` stand in for the counts."""
    last = guesses_shown([distribution])
    *won, lost = cells or distribution
    return "  ".join([*(f"{turn}: {n}" for turn, n in enumerate(won[:last], 1)), f"lost: {lost}"])
