"""A finished game, split into skill and luck.

Let V be a position's expected score under best play, and Q the same with the player's guess
forced. Skill is Q - V, and luck is the next position's V less Q. So the first V, which is par, and
all the parts add up to the last V, which is the score.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from optree.errors import InputError
from optree.games.rules import Row
from optree.play.advice import search
from optree.play.position import Position, read_played
from optree.play.shipped import shipped_for
from optree.problem import Problem
from optree.weights import INF


@dataclass(frozen=True)
class Turn:
    row: Row
    before: int  # candidates
    after: int  # 0 once the game is won
    best: str  # the player's own guess, if none is better
    skill: Fraction  # lost against the best guess
    luck: Fraction  # lost to the reply, or gained if negative
    proven: bool  # False if the skill or the luck rests on a search that was cut short


@dataclass(frozen=True)
class Analysis:
    problem: Problem  # with the weights that were used
    par: Fraction
    turns: tuple[Turn, ...]
    score: Fraction
    won: bool

    @property
    def skill(self) -> Fraction:
        return sum((turn.skill for turn in self.turns), Fraction())

    @property
    def luck(self) -> Fraction:
        return sum((turn.luck for turn in self.turns), Fraction())


class _Outlook(NamedTuple):
    guess: str
    expected: Fraction
    proven: bool


class _UnboundedError(Exception):
    """Some position of the game risks an outcome that costs inf."""


def replay(problem: Problem, guesses: Sequence[str], answer: str) -> list[Position]:
    """Every position of the game. If the guesses stop early, the answer is taken as the next."""
    game = problem.game
    answer = game.read_guess(answer)
    positions = [Position(problem)]
    for number, guess in enumerate((read_played(game, text) for text in guesses), 1):
        position = positions[-1]
        if position.over:
            raise InputError(f"guess {number}, {guess}, comes after the end of the game")
        if reason := problem.objection(guess, position.rows):
            raise InputError(f"{problem.mode} mode forbids guess {number}, {guess}: {reason}")
        positions.append(position.then(guess, game.reply(guess, answer)))
    if not positions[-1].over:
        positions.append(positions[-1].then(answer, game.reply(answer, answer)))
    return positions


def analyze(problem: Problem, guesses: Sequence[str], answer: str, **running: Any) -> Analysis:
    """`running` goes to each search.

    Infinities cannot be added up. So if the game ever risked an outcome that the weights forbid,
    such outcomes count one more than the dearest other throughout: a lost Wordle counts 7.
    """
    try:
        return _analyze(replay(problem, guesses, answer), running)
    except _UnboundedError:
        values = problem.weights.values
        dearest = max((value for value in values if value != INF), default=0)
        finite = problem.replace(weights=[min(value, dearest + 1) for value in values])
        return _analyze(replay(finite, guesses, answer), running)


def _analyze(positions: Sequence[Position], running: dict[str, Any]) -> Analysis:
    end = positions[-1]
    cost = end.problem.weights.of(len(end.rows) if end.won else None)
    if cost == INF:
        raise _UnboundedError
    score = Fraction(cost)
    turns: list[Turn] = []
    ahead = _Outlook("", score, True)
    # Last guess first: those searches are quick, and are the ones that meet an infinity.
    for before, after in reversed(list(pairwise(positions))):
        row = after.rows[-1]
        played = _outlook(before.to_solve(row.guess), running)
        best = _outlook(before.to_solve(), running)
        if played.expected <= best.expected:
            best = played._replace(proven=best.proven and played.proven)
        turns.append(
            Turn(
                row,
                len(before.candidates),
                0 if after.won else len(after.candidates),
                best.guess,
                skill=played.expected - best.expected,
                luck=ahead.expected - played.expected,
                proven=best.proven and played.proven and ahead.proven,
            )
        )
        ahead = best
    return Analysis(end.problem, ahead.expected, tuple(reversed(turns)), score, end.won)


def _outlook(problem: Problem, running: dict[str, Any]) -> _Outlook:
    tree = shipped_for(problem)
    if tree is None:
        # Later positions take no time, and their bars would only flicker.
        result = search(problem, **running | ({"progress": False} if problem.after else {}))
        if result.status == "infeasible":
            raise _UnboundedError
        tree = result.tree
    if tree is None:
        from optree.strategies import greedy_tree

        tree = greedy_tree(problem)
    if tree.cost == INF:
        raise _UnboundedError
    total = sum(Fraction(problem.game.weight_of[word]) for word in problem.candidates)
    return _Outlook(tree.opener, Fraction(tree.cost) / total, tree.status == "optimal")
