import random
from itertools import product

import numpy as np
import pytest

from optree import Game, Problem, solve
from optree._halting import Halted, Stop
from optree._traps import Traps
from optree.io.numbers import INF
from optree.io.running import Clock
from optree.search import run
from optree.search.settings import Settings
from optree.search.worker import Worker
from optree.study import infeasible
from tests.brute_force import optimum, random_problem


def can_win(labels, answers, turns):
    if len(answers) <= 1 or turns <= 1:
        return len(answers) <= turns
    return any(
        all(
            can_win(labels, [a for a in answers if row[a] == label], turns - 1)
            for label in {row[a] for a in answers}
        )
        for row in labels
    )


def random_labels(rng):
    answers = rng.randint(3, 13)
    labels = [
        [int(rng.random() < 0.15) for _ in range(answers)]
        for _ in range(answers + rng.randint(0, 2))
    ]
    for answer in range(answers):
        labels[answer][answer] = 2
    return labels


def test_traps_are_found_exactly_where_plain_play_loses():
    verdicts = set()
    for seed in range(150):
        rng = random.Random(seed)
        labels, turns = random_labels(rng), rng.randint(1, 4)
        trap = Traps(np.array(labels), turns, 2**20, 10**9, Stop()).trapped()
        assert (trap is None) == can_win(labels, range(len(labels[0])), turns), seed
        assert trap is None or not can_win(labels, trap, turns), seed
        verdicts.add((turns, trap is None))
    assert {(4, True), (4, False), (3, True), (3, False)} <= verdicts


@pytest.mark.parametrize(("memory", "work"), [(0, 10**9), (2000, 10**9), (2**20, 100)])
def test_running_out_of_memory_or_work_gives_no_verdict(memory, work):
    with pytest.raises(Halted):
        Traps(np.eye(12), 5, memory, work, Stop()).trapped()


def test_a_lost_family_means_that_no_tree_exists():
    fired = 0
    for seed in range(150):
        problem = random_problem(seed, most_answers=10)
        if Worker(problem, Settings()).is_surely_lost():
            fired += 1
            assert optimum(problem) == INF, seed
    assert fired > 5


def test_the_search_ends_with_a_lost_family_and_names_it(monkeypatch):
    monkeypatch.setattr(run, "TREELESS_SECONDS", 0)
    monkeypatch.setattr(infeasible, "LONGEST_LIST", 4)
    words = ["".join(letters) for letters in product("bcdfghjk", "aeo", "lmnpqrst")]
    problem = Problem(Game.from_lists(words), max_guesses=6)
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "pursue", lambda *_: ([], 0))  # so only the family can end it
        assert solve(problem, jobs=1, time_limit=60).status == "infeasible"
    [position] = infeasible.lost_positions(problem, Clock())
    assert (position.pattern, len(position.answers)) == ("ba_", 8)
    assert not Worker(problem, Settings(without=frozenset(["lost-family"]))).is_surely_lost()
