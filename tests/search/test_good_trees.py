"""A stopped search has a good tree, and looking for one changes no finished result."""

import numpy as np
import pytest

from optree import Game, Problem, greedy_tree
from optree.check.replay import check_tree
from optree.io.numbers import INF
from optree.io.running import Clock
from optree.search.api import Searches
from optree.search.greedy.trees import strategies_for
from optree.search.pacing import Pacing
from optree.search.request import Request
from optree.search.schedule.schedule import Schedule, Work
from optree.search.settings import Settings
from optree.search.worker import Worker
from scripts.measuring.sample_tables import yes_no_table
from tests import brute_force, table_cases
from tests.search.harness import do_a_task, medium_game, solved, tree_file


def yes_no_game():
    """100 answers that tell only whether they win, and 30 guesses that answer yes or no."""
    table = np.hstack(
        [2 * np.eye(100, dtype=int), np.random.default_rng(1).integers(2, size=(100, 30))]
    )
    words = [f"w{number:03}" for number in range(130)]
    return Problem(Game.from_table(words[:100], words, table=table), max_guesses=15)


def word_frequencies():
    game = medium_game(3, 600, 900)
    weights = {word: 10**5 // (7 * rank % 600 + 1) for rank, word in enumerate(game.answers)}
    return Problem(Game.from_lists(weights, game.guesses), max_guesses=12)


def sparse_table():
    return Problem(yes_no_table(150, 60, 0.1))


@pytest.mark.parametrize("make", [yes_no_game, word_frequencies, sparse_table])
def test_it_is_no_worse_than_any_greedy_rule(make, monkeypatch):
    problem, clock, report_greedy = make(), Clock(10**6), Schedule.report_greedy

    def stopping_after_the_last(schedule, rule, tree):
        report_greedy(schedule, rule, tree)
        if len(schedule.greedy_rules) == len(strategies_for(problem)):
            clock.interrupt()

    monkeypatch.setattr(Schedule, "report_greedy", stopping_after_the_last)
    monkeypatch.setattr(Pacing, "_will_be_stopped", lambda *_: True)
    result = Searches(jobs=1).search(Request(problem), clock).result
    assert result.cost <= min(greedy_tree(problem, rule).cost for rule in strategies_for(problem))
    assert check_tree(result.tree, result.cost).error is None


def random_problem(seed):
    if seed % 2:
        return table_cases.random_problem(seed)
    return brute_force.random_problem(seed, weighted=seed % 3 == 0, falling=seed % 8 == 0)


@pytest.mark.filterwarnings("ignore:the table")
def test_greedy_trees_as_cutoffs_leave_the_same_tree(monkeypatch):
    problems = [random_problem(seed) for seed in range(100)]
    expected = [tree_file(solved(problem)) for problem in problems]
    begin, offered = Schedule.begin, []

    def with_greedy_trees(*arguments):
        schedule, worker = begin(*arguments), Worker(problem, Settings())
        for rule in strategies_for(problem):
            found, alone = worker.greedy(rule), greedy_tree(problem, rule)
            assert (found and found.node) == (alone.root if alone.cost < INF else None)
            assert not found or worker.scale.real(found.cost) == alone.cost
            schedule.report_greedy(rule, found)
        offered.extend(schedule.best)
        return schedule

    monkeypatch.setattr(Schedule, "begin", with_greedy_trees)
    for seed, problem in enumerate(problems):
        assert tree_file(solved(problem, budget=seed % 5 * 500)) == expected[seed], seed
    assert len(offered) > 30


def test_a_ranking_has_its_first_exact_rows_before_it_screens_the_rest():
    problem = Problem(medium_game(7, 100, 250))
    worker = Worker(problem, Settings())
    schedule = Schedule.begin(worker.openers(False), 3)
    while not schedule.proving or set(schedule.proof.best) & {c.guess for c in schedule.proof.open}:
        assert not getattr(do_a_task(schedule, worker, *Work).goals[0], "shallow", False)
    assert [schedule.bound_of(node.guess) - cost for cost, _, node in schedule.best] == [0, 0, 0]
