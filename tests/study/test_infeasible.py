import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from optree import Problem
from optree._halting import Halted
from optree._traps import Traps
from optree.io.numbers import INF
from optree.io.running import Clock
from optree.study import infeasible
from optree.study.infeasible import lost_positions
from tests.brute_force import optimum, random_game


def infeasible_problem(seed):
    rng = random.Random(seed)
    while True:
        game = random_game(rng, most_answers=10)
        problem = Problem(
            game,
            mode=rng.choice(["normal", "hard", "strict"]),
            max_guesses=rng.randint(2, 4),
            guess_from=rng.choice(["allowed", "answers"]),
            start=rng.choices(game.guesses, k=rng.randint(0, 1)),
        )
        if optimum(problem) == INF:
            return problem


def is_lost(problem, rows, answers):
    """With all the guesses of the whole problem."""
    game = problem.game
    pool = game.answers if problem.guess_from == "answers" else game.guesses
    guesses = tuple(sorted({*pool, *problem.start}))
    part = replace(game, answers=tuple(answers), guesses=guesses)
    return optimum(problem.at(rows).replace(game=part, guess_from="allowed")) == INF


@pytest.mark.parametrize("seed", range(10, 35))
def test_every_lost_reply_is_found_with_answers_of_which_none_can_be_spared(seed):
    problem = infeasible_problem(seed)
    game, positions = problem.game, lost_positions(problem, Clock())
    for word in problem.start:
        groups = game.groups(word, game.answers).items()
        lost = {reply for reply, group in groups if is_lost(problem, [(word, reply)], group)}
        assert {position.rows[0].reply for position in positions} == lost
    assert positions
    for position in positions:
        rows, answers = position.rows, position.answers
        assert is_lost(problem, rows, answers)
        assert not any(is_lost(problem, rows, sorted({*answers} - {word})) for word in answers)


def test_with_no_guess_left_one_answer_is_enough():
    problem = Problem("mastermind:2x2", start="11", max_guesses=1)
    assert [len(position.answers) for position in lost_positions(problem, Clock())] == [1, 1]


def test_guessing_from_the_candidates_keeps_them_all():
    problem = Problem("mastermind:3x3", guess_from="candidates", max_guesses=2)
    [position] = lost_positions(problem, Clock())
    assert position.answers == problem.candidates


def test_the_end_of_the_time_halts_the_search_for_a_family(monkeypatch):
    clock, patience = Clock(), Clock(20)

    def endless(_words, _replies, _allowed, stop):
        clock.interrupt()
        with suppress(Halted):
            while not patience.is_up:
                Traps(np.eye(6), 3, 2**20, 10**9, stop).trapped()

    monkeypatch.setattr(infeasible, "LONGEST_LIST", 4)
    monkeypatch.setattr(infeasible, "lost_family", endless)
    problem = Problem("mastermind:3x3", max_guesses=2)
    assert [position.answers for position in lost_positions(problem, clock)] == [problem.candidates]
    assert not patience.is_up
