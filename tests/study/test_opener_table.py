import pytest

import optree
from optree import InputError, Problem
from optree.io.numbers import INF
from optree.search.schedule.runner import Stopped
from optree.study import opener_table as module
from optree.study.opener_table import opener_table
from tests.brute_force import opener_costs, random_problem
from tests.search.harness import medium_game


def problem_for(seed):
    problem = random_problem(seed, most_answers=9, weighted=seed % 2, falling=seed % 5 == 0)
    return problem.replace(start=())


@pytest.fixture
def stopped_before_the_proofs(monkeypatch):
    def stop(*_):
        raise Stopped

    monkeypatch.setattr(module, "_least_cost", stop)
    monkeypatch.setattr(module, "_EFFORT", 0)


@pytest.mark.parametrize("seed", range(40))
def test_given_the_time_every_cost_is_exact(seed):
    problem = problem_for(seed)
    entries = opener_table(problem, jobs=2).entries
    expected = sorted(opener_costs(problem).items(), key=lambda item: (item[1], item[0]))
    assert [(entry.guess, entry.lower_bound) for entry in entries] == expected
    assert [entry.cost for entry in entries] == [None if c == INF else c for _, c in expected]


@pytest.mark.parametrize("seed", range(40, 80))
def test_the_least_cost_lies_between_the_bound_and_the_tree(seed, stopped_before_the_proofs):
    problem = problem_for(seed)
    costs = opener_costs(problem)
    for entry in opener_table(problem, jobs=1).entries:
        assert (
            entry.lower_bound <= costs[entry.guess] <= (INF if entry.cost is None else entry.cost)
        )


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_tree_that_is_not_the_best_is_never_marked_exact(mode, stopped_before_the_proofs):
    game = medium_game(2)
    problem = Problem(game, mode=mode, openers=game.guesses[::25])
    costs = {entry.guess: entry.cost for entry in optree.rank(problem, jobs=2).entries}
    entries = opener_table(problem, jobs=2).entries
    worse = [entry for entry in entries if entry.cost != costs[entry.guess]]
    assert worse
    assert not any(entry.exact for entry in worse)
    assert all(entry.lower_bound <= costs[entry.guess] <= entry.cost for entry in entries)


def test_records_of_a_table_without_time():
    table = optree.opener_table("mastermind:2x2", time_limit=0)
    blank = {"guess": "11", "cost": None, "lower_bound": 0, "exact": False, "per_answer": None}
    assert (len(table.records()), table.records()[0]) == (4, blank)


def test_start_words_are_refused():
    with pytest.raises(InputError, match="one opener"):
        opener_table(Problem("mastermind:2x2", start="12"))
