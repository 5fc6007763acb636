"""A game that was played, split into skill and luck.

Let V be a position's expected score under best play, and Q the same with the player's guess
forced. Skill is Q - V, and luck is the next position's V less Q. So the first V, which is par, and
all the parts add up to the last V, which is the score.

Infinities cannot be added up. So where Q is inf, the turn is measured with each forbidden outcome
costing one more than the dearest other: a lost Wordle counts 7.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, Unpack

from optree.formats.shipped import shipped_for
from optree.io.display import decimal
from optree.io.numbers import INF
from optree.io.records import Record, Recorded, plain
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.model.weights import Weights
from optree.play.board import Board
from optree.play.replay import Played, replay
from optree.search.api import Running, problem_of
from optree.search.greedy.trees import greedy_tree
from optree.search.rounding import within_bits
from optree.study.searches import many_searches
from optree.words.game import Game


@dataclass(frozen=True)
class Turn:
    number: int  # from 1
    row: Row
    before: int  # candidates
    after: int  # 0 once the game is won
    best: str  # the player's own guess, if none is better
    skill: Fraction  # lost against the best guess
    luck: Fraction  # lost to the reply, or gained if negative
    risky: bool  # after this guess, no play was sure to avoid an outcome that costs inf
    proven: bool  # False if the skill or the luck rests on a search that was cut short


@dataclass(frozen=True)
class Analysis(Recorded):
    """`par + skill + luck == score`. For a game that is not finished, `score` is the expected one.

    The last turn is analyzed first. So after Ctrl-C the first turns are missing, and `par` is the
    expected score before the earliest that is here.
    """

    par: Fraction
    turns: tuple[Turn, ...]
    score: Fraction
    won: bool
    finished: bool = True
    interrupted: bool = False

    @property
    def skill(self) -> Fraction:
        return sum((turn.skill for turn in self.turns), Fraction())

    @property
    def luck(self) -> Fraction:
        return sum((turn.luck for turn in self.turns), Fraction())

    @property
    def proven(self) -> bool:
        """Whether every figure of the whole game rests on exhaustive searches."""
        return all(turn.proven for turn in self.turns) and not self.interrupted

    def records(self) -> list[Record]:
        """One for each turn."""
        return [
            {
                "turn": turn.number,
                "guess": turn.row.guess,
                "reply": turn.row.reply,
                "before": turn.before,
                "after": turn.after,
                "best": turn.best,
                "skill": plain(turn.skill),
                "luck": plain(turn.luck),
                "risky": turn.risky,
                "proven": turn.proven,
            }
            for turn in self.turns
        ]

    def _heading(self) -> str:
        parts = f"par {decimal(self.par)}, skill {decimal(self.skill)}, luck {decimal(self.luck)}"
        score = f"{'Score' if self.finished else 'Expected score'} {decimal(self.score)}"
        return f"{score}: {parts} ({'exact' if self.proven else 'not proven'})"


def analyze(
    problem: Problem | Tree | Game | str,
    played: str | Iterable[Played],
    answer: str | None = None,
    **running: Unpack[Running],
) -> Analysis:
    """The skill and the luck of each guess, against exact best play.

    `played` holds guesses, or rows such as "crane:BBYBG" or ("crane", "BBYBG"). The answer is by
    default the last guess, and rows need none. A tree in place of its problem saves the search of
    all openers. `running` is as for `solve`, and a time limit is for each search. Ctrl-C is passed
    on only if no turn is finished.
    """
    tree = problem if isinstance(problem, Tree) else None
    problem = problem.problem if isinstance(problem, Tree) else problem_of(problem)
    problem = within_bits(problem)
    boards = replay(problem.at(()), played.split() if isinstance(played, str) else played, answer)
    outlooks, end = _Outlooks(tree, running), boards[-1]
    score = Fraction(_finite(problem.weights).of(len(end.rows) if end.won else None))
    ahead, interrupted = _Outlook("", score, True), False
    turns: list[Turn] = []
    try:
        if not end.over:
            (ahead,), _ = outlooks.of(end.to_solve())
            score = ahead.expected
        for before, after in reversed(list(pairwise(boards))):
            turn, ahead = _turn(before, after, ahead, outlooks)
            turns.insert(0, turn)
    except KeyboardInterrupt:
        if not turns:
            raise
        interrupted = True
    return Analysis(ahead.expected, tuple(turns), score, end.won, end.over, interrupted)


class _Outlook(NamedTuple):
    guess: str
    expected: Fraction
    proven: bool


class _Outlooks:
    """The expected scores of one game's positions, from a tree at hand or else from a search."""

    def __init__(self, tree: Tree | None, running: Running) -> None:
        self._tree, self._searches = tree, many_searches(running, for_a_player=True)

    def of(self, *problems: Problem) -> tuple[list[_Outlook], bool]:
        """Their outlooks, and whether these needed finite weights because one costs inf."""
        outlooks = []
        for problem in problems:
            tree = self._at_hand(problem) or self._searched(problem)
            if tree is None or tree.cost == INF:
                return self.of(*(p.replace(weights=_finite(p.weights)) for p in problems))[0], True
            expected = Fraction(tree.cost) / Fraction(tree.visit().mass)
            outlooks.append(_Outlook(tree.opener, expected, tree.status == "optimal"))
        return outlooks, False

    def _at_hand(self, problem: Problem) -> Tree | None:
        tree = self._tree
        if tree and tree.cost < INF and problem in (tree.problem, _starting_with(tree)):
            return tree
        return shipped_for(problem)

    def _searched(self, problem: Problem) -> Tree | None:
        # Later positions take no time, and their bars would only flicker.
        overrides: Running = {"progress": False} if problem.after else {}
        result = self._searches.solve(problem, **overrides)
        if result.interrupted:
            raise KeyboardInterrupt
        return None if result.status == "infeasible" else result.tree or greedy_tree(problem)


def _turn(
    before: Board, after: Board, ahead: _Outlook, outlooks: _Outlooks
) -> tuple[Turn, _Outlook]:
    """The turn between two boards, and the outlook of the first."""
    row = after.rows[-1]
    (played, best), risky = outlooks.of(before.to_solve(row.guess), before.to_solve())
    proven = best.proven and played.proven
    if played.expected <= best.expected:
        best = played._replace(proven=proven)
    turn = Turn(
        len(after.rows),
        row,
        len(before.candidates),
        0 if after.won else len(after.candidates),
        best.guess,
        skill=played.expected - best.expected,
        luck=ahead.expected - played.expected,
        risky=risky,
        proven=proven and ahead.proven,
    )
    return turn, best


def _starting_with(tree: Tree) -> Problem:
    """A tree that is best of all is also the best that has its opener."""
    problem = tree.problem
    return problem.replace(start=problem.start or [tree.opener], openers=None)


def _finite(weights: Weights) -> Weights:
    dearest = max((value for value in weights.values if value != INF), default=0)
    return Weights(min(value, dearest + 1) for value in weights.values)
