"""Of the cheapest trees with one opener, a search gives the one with the least mean."""

import random

import pytest

from optree import Game, Problem
from optree.search.least_mean import leaves_mean_open
from optree.search.scale import Scale
from tests import brute_force, table_cases
from tests.search.harness import medium_game, proven_cost, ranked, solved
from tests.search.means import least_mean_total, total_guesses


def test_word_games_against_the_reference():
    checked = 0
    for seed in range(80):
        problem = brute_force.random_problem(
            f"mean {seed}", most_answers=9, weighted=seed % 3 == 0, falling=seed % 4 == 0
        ).replace(openers=None)
        if tree := solved(problem).tree:
            assert total_guesses(tree) == least_mean_total(problem, brute_force.optimum), seed
            checked += leaves_mean_open(problem, Scale(problem))
    assert checked > 15


def test_tables_against_the_reference():
    checked = 0
    for seed in range(40):
        table = table_cases.random_table(random.Random(seed), most_rows=11, with_costs=False)
        problem = Problem(table, weights=f"within:{1 + seed % 3}", max_guesses=5)
        if not problem.is_settled and (tree := solved(problem).tree):
            assert total_guesses(tree) == least_mean_total(problem, table_cases.optimum), seed
            checked += leaves_mean_open(problem, Scale(problem))
    assert checked > 20


def _with_penalty(problem, opener):
    """The best tree of an opener when each answer after three guesses costs 100,000 more."""
    weights = "1,2,3,100004,100005,100006,inf"
    return solved(problem.replace(weights=weights, start=opener)).tree


def test_a_large_problem_and_each_entry_of_its_ranking():
    problem = Problem(medium_game(5, 270, 400), weights="within:3")
    for tree in solved(problem).tree, *(entry.tree for entry in ranked(problem, 2).entries):
        best = _with_penalty(problem, tree.opener)
        assert (tree.cost, tree.mean) == (sum(best.distribution[3:]), best.mean)


@pytest.mark.parametrize("prior", [10**25, 10**36])
def test_priors_that_leave_few_bits_never_make_the_tree_dearer(prior):
    plain = medium_game(3, 12, 30)
    priors = {word: 1 if place % 2 else prior for place, word in enumerate(plain.answers)}
    for limit in 1, 2:
        problem = Problem(Game.from_lists(priors, plain.guesses), weights=f"within:{limit}")
        assert proven_cost(solved(problem)) == brute_force.optimum(problem)


@pytest.mark.parametrize(
    ("weights", "is_open"),
    [
        ("average", False),
        ("minimax", False),
        ("fewest-losses", False),
        ("5,7,9,11", False),
        ("1,1000,1000000,inf", False),
        ("1,10,100,inf", True),
        ("within:2", True),
        ("0,0,0,1", True),
        ("1,2,3,3", True),
    ],
)
def test_no_time_is_spent_where_the_cost_fixes_the_mean(weights, is_open):
    problem = Problem("mini-nerdle", weights=weights)
    assert leaves_mean_open(problem, Scale(problem)) == is_open
