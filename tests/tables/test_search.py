"""The engine on tables, against a solver that prunes nothing."""

import random
from collections import Counter
from functools import cache

import pytest

from optree import Problem, Table
from optree.io.numbers import INF
from optree.search.engines import Engines
from optree.search.scale import INFINITE, Scale
from optree.search.settings import Settings
from scripts.measuring.sample_tables import sorting_records, yes_no_table
from tests.search.harness import proven_cost, ranked, solved, tree_file
from tests.table_cases import opener_costs, optimum, random_problem, table_of

RULES = ["idle", "repeat", "pair", "balance", "sparse", "huffman", "layers", "tolls"]
RULES += ["one-step", "memo", "shares", "any-depth", "parts", "glance"]


def engine_alone(problem, *without):
    prepared, scale = (
        Engines().prepare(problem, Settings(without=frozenset(without))),
        Scale(problem),
    )
    return prepared.encoding, prepared.encoding.search(prepared.engine, scale, scale.weights), scale


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_random_tables(first):
    for seed in range(first, first + 50):
        problem = random_problem(seed)
        assert proven_cost(solved(problem)) == optimum(problem), seed


@pytest.mark.parametrize("seed", range(1000, 1020))
def test_ranking_and_split_goals(seed):
    problem = random_problem(seed, most_rows=16)
    assert tree_file(solved(problem, jobs=2, budget=1500)) == tree_file(solved(problem))
    if not (problem.start or problem.is_settled):
        expected = sorted((cost, test) for test, cost in opener_costs(problem).items())[:3]
        entries = ranked(problem, 3).entries
        assert [(e.cost if e.tree else INF, e.guess) for e in entries] == expected


@cache
def free_problem(seed):
    problem = random_problem(seed, most_rows=14).replace(start=(), openers=None)
    return problem, optimum(problem)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_acts_and_keeps_the_optimum(rule):
    acted = 0
    for seed in range(2000, 2060):
        problem, expected = free_problem(seed)
        for without in () if problem.is_settled else ((), (rule,)):
            _, search, scale = engine_alone(problem, *without)
            assert scale.real(search.value((), INFINITE)) == expected, seed
            costs = [search.cost_of_guess((), t, INFINITE) for t in search.shortlist((), INFINITE)]
            assert scale.real(min(costs, default=INFINITE)) == expected, seed
            assert not (without and search.fired[rule])
            acted += search.fired[rule] > 0
    assert acted >= 2


@pytest.mark.parametrize("weights", ["average", "minimax", "within:4", "fewest-losses"])
@pytest.mark.parametrize("prior", [None, "t0"])
def test_no_bound_of_a_sparse_table_is_too_high(weights, prior):
    fired = 0
    for seed in range(6):
        table = yes_no_table(16, 10, 0.15, seed)
        rows = table.codes(table.answers, table.guesses).tolist()
        table = table_of([[2 + place % 2, *row] for place, row in enumerate(rows)], prior=prior)
        problem = Problem(table, weights=weights, max_guesses=7 + seed)
        encoding, search, scale = engine_alone(problem)
        for test, cost in opener_costs(problem).items():
            number = encoding.guess_number[test]
            assert scale.real(search.opener_bound(number)) <= cost
            assert scale.real(search.cost_of_guess((), number, INFINITE, shallow=True)) <= cost
            assert scale.real(search.cost_of_guess((), number, INFINITE)) == cost
        fired += search.fired["sparse"] + search.fired["layers"]
    assert fired


@pytest.mark.parametrize("weights", ["average", "minimax", "within:3", [1, 3, 4, 9, 20, 21]])
def test_tallies_and_glances_keep_the_optimum_where_rows_share_targets(weights):
    fired = Counter()
    for seed in range(6):
        rng = random.Random(seed)
        cells = ([rng.random() < 0.4 for _ in range(6)] for _ in range(30))
        rows = [[sum(row[:4]), rng.choice([0, 1, 1, 5]), *row] for row in cells]
        costs = {"t2": 2, "t4": 3} if weights == "average" and seed % 2 else None
        problem = Problem(table_of(rows, target="t0", prior="t1", costs=costs), weights=weights)
        fired += check_bounds_below_the_optimum(problem)
    assert fired["tally"] >= 2
    assert fired["glance"] >= 2


def check_bounds_below_the_optimum(problem):
    """Cutoffs just above the bound so far make the quick rules act. Returns how often each did."""
    (_, search, scale), bound = engine_alone(problem), 0
    expected = scale.whole(optimum(problem))
    while bound < INFINITE and (raised := search.value((), bound + 1)) > bound:
        bound = raised
        assert bound <= expected
    assert bound == expected
    return Counter(search.fired)


def test_one_threshold_serves_for_an_end_of_a_measure_that_is_of_one_class():
    acted = 0
    for seed in range(12):
        rng = random.Random(seed)
        kinds = rng.choices(range(2 + seed % 2), k=10)
        rows = [[k, rng.randrange(3), *(k + rng.randrange(4) for _ in range(2))] for k in kinds]
        costs = {"t2": 2} if seed % 4 == 0 else None
        table = table_of(rows, target="t0", prior="t1", measure=["t2", "t3"], costs=costs)
        problem = Problem(table, weights=["average", "minimax", "within:2", "1,2,4,9"][seed % 4])
        acted += check_bounds_below_the_optimum(problem)["ends"] > 0
        ranking = ranked(problem, 99).entries  # this forces the other thresholds too
        assert {entry.guess: entry.cost for entry in ranking} == opener_costs(problem), seed
    assert acted >= 6


def test_sorting_takes_as_many_comparisons_as_is_published():
    """AbouEisha, Chikalov and Moshkov give 62416 for all the orders of 7 items."""
    _, search, scale = engine_alone(Problem(Table.from_records(sorting_records(7))))
    assert scale.real(search.value((), INFINITE)) == 62416
    assert search.fired["shape"]


@pytest.mark.parametrize("weights", ["average", "within:5", [1, 3, 4, 9, 20, 21, 40, INF]])
def test_positions_of_one_shape_cost_the_same(weights):
    """Each table is symmetric: its rows are all the rotations and reflections of a few."""
    acted = 0
    for seed in range(8):
        rng = random.Random(seed)
        rings = [[rng.random() < 0.3 for _ in range(7)] for _ in range(3)]
        rows = {(*r[k:], *r[:k]) for ring in rings for r in (ring, ring[::-1]) for k in range(7)}
        problem = Problem(table_of([*row, *row[:2]] for row in sorted(rows)), weights=weights)
        expected = optimum(problem)
        for without in (), ("shape",):
            _, search, scale = engine_alone(problem, *without)
            assert scale.real(search.value((), INFINITE)) == expected, seed
            assert not (without and search.fired["shape"])
            acted += search.fired["shape"] > 0
    assert acted >= 2


def test_more_effort_never_plays_out_a_dearer_tree():
    problem = Problem(yes_no_table(60, 20, 0.3, targets=3))
    _, search, _ = engine_alone(problem)
    costs = [search.play_out((), effort) for effort in range(6)]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > costs[-1] >= engine_alone(problem)[1].value((), INFINITE)


def test_rows_of_prior_0_under_weights_near_the_limit():
    rows = [[int(row == 0), row & 1, row & 2, row & 4] for row in range(8)]
    problem = Problem(table_of(rows, prior="t0"), weights=[0, 1, 2**126, INF])
    assert proven_cost(solved(problem)) == 2**126


def one_at_a_time(priors, *columns):
    """Each test asks for one row. Priors this large leave minimax room for only a few weights."""
    rows = range(len(priors))
    cells = ([priors[r], *(c[r] for c in columns), *(r == test for test in rows)] for r in rows)
    return table_of(cells, prior="t0")


@pytest.mark.filterwarnings("ignore:.*rounded")
def test_minimax_prices_the_depths_at_which_the_rows_with_a_prior_can_end():
    table = one_at_a_time([0] * 10 + [2**40, 2**40 + 1])
    result = solved(Problem(table, weights="minimax"))
    assert proven_cost(result) > 0
    assert {result.tree.turns[row] for row in ("r10", "r11")} == {1, 2}


def test_minimax_prices_the_depths_at_which_a_position_can_end():
    table = one_at_a_time([2**30 + row for row in range(12)], [row < 3 for row in range(12)])
    problem = Problem(table, weights="minimax", after=[("t1", "yes")])
    assert problem.weights.of(3) > problem.game.weight_of["r0"] * problem.weights.of(2)
    assert proven_cost(solved(problem)) == optimum(problem) > 0


@pytest.mark.parametrize("cheap", [0, 3])
def test_tolls_on_paths_longer_than_the_survey_keeps(cheap):
    """Rows are asked for one by one, so the best tree asks the cheapest first and skips one."""
    costs = [cheap + 7 * row * row % 23 for row in range(15)]
    table = Table.from_objects(range(15), dict(enumerate(costs)), outcome=int.__eq__)
    expected = sum(cost * (15 - place) for place, cost in enumerate(sorted(costs)[:-1]))
    _, search, scale = engine_alone(Problem(table))
    assert scale.real(search.value((), INFINITE)) == expected
    assert search.fired["tolls"]


def test_tests_with_more_outcomes_than_a_byte_holds():
    rows = [[row % 280, row % 2, row // 100, row % 7 == 0] for row in range(600)]
    problem = Problem(table_of(rows, costs={"t0": 3}))
    assert proven_cost(solved(problem)) == optimum(problem)
