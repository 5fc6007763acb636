"""The tree file depends on the problem alone, and ties go to the least worst case."""

import pytest

from optree import Game, Problem
from optree._table import KERNELS
from optree.io.numbers import INF
from tests.brute_force import optimum, random_problem
from tests.search.harness import medium_game, proven_cost, ranked, solved, tree_file
from tests.search.means import least_mean_total, total_guesses


@pytest.mark.parametrize("seed", range(40))
def test_wherever_the_work_is_split(seed):
    problem = random_problem(seed, most_answers=10, weighted=seed % 3 == 0, falling=seed % 4 == 0)
    expected = tree_file(solved(problem))
    for budget, jobs in (0, 1), (300, 3), (3000, 1):
        assert tree_file(solved(problem, jobs, budget=budget)) == expected, budget


@pytest.mark.parametrize(
    "options",
    [{}, {"mode": "hard"}, {"mode": "strict"}, {"weights": "within:3"}, {"start": "xxyy"}],
    ids=str,
)
def test_for_any_jobs_kernel_budget_and_memory(options):
    plain = medium_game(5, 270, 400)
    problem = Problem(Game.from_lists(plain.answers, [*plain.guesses, "xxyy"]), **options)
    expected = tree_file(solved(problem))
    for settings in (
        *({"kernel": kernel} for kernel in KERNELS[1:]),
        {"jobs": 4},
        {"jobs": 2, "budget": 3_000_000},
    ):
        assert tree_file(solved(problem, **settings)) == expected, settings


def test_with_a_memo_that_forgets():
    problem = Problem(mode="hard", start="audio")
    tables = 2 * 2315 * (12972 + 64)
    roomy, tight = solved(problem), solved(problem, memory=tables + 2**16)
    assert tight.nodes > roomy.nodes
    assert tree_file(tight) == tree_file(roomy)


def test_in_a_game_with_symmetry():
    problem = Problem("mastermind:3x5")
    assert tree_file(solved(problem, 3, budget=20_000)) == tree_file(solved(problem))


def test_for_rankings():
    problem = Problem(medium_game(7, 100, 250), mode="hard")
    assert ranked(problem, 5, 3, budget=100_000).entries == ranked(problem, 5).entries


def test_of_two_cheapest_guesses_the_one_that_never_needs_a_third():
    result = solved(Problem(Game.from_lists(["bumpy", "dumpy", "jumpy"], ["jibed"])))
    assert (proven_cost(result), result.opener, result.tree.worst_case) == (6, "jibed", 2)


@pytest.mark.parametrize("weighted", [False, True])
def test_no_tree_of_the_same_cost_and_mean_has_a_smaller_worst_case(weighted):
    checked = 0
    for seed in range(120):
        problem = random_problem(f"ties {seed}", weighted=weighted).replace(openers=None)
        tree = solved(problem).tree
        if tree is None:
            continue
        fewer = (tree.worst_case or problem.weights.max_guesses + 1) - 1
        if fewer >= len(problem.after) + max(1, len(problem.start)):
            shorter = problem.replace(weights=[*problem.weights.values[:fewer], INF])
            if optimum(shorter) <= tree.cost:
                assert least_mean_total(shorter, optimum) > total_guesses(tree), seed
            checked += 1
    assert checked > 50
