"""The search where cells have several possible values, against a solver that prunes nothing."""

import random
from functools import cache
from itertools import islice

import pytest

from optree import Problem, Table, greedy_tree, solve
from optree.io.numbers import INF
from optree.search.greedy.choice import SPLITTING
from optree.search.scale import INFINITE, Scale
from optree.search.schedule.checkpoint import Checkpoint
from tests.search.harness import proven_cost, ranked, solved, tree_file
from tests.search.test_stopping import states
from tests.table_cases import opener_costs, optimum, random_real_problem, table_of
from tests.tables.test_search import check_bounds_below_the_optimum, engine_alone

RULES = ["idle", "threshold", "balance", "huffman", "layers", "tolls", "one-step", "any-depth"]
RULES += ["glance"]


def uncertain_table(rows, **options):
    return table_of(rows, unknown="?", either="/", **options)


def test_random_tables():
    for seed in range(100):
        problem = random_real_problem(seed)
        assert proven_cost(solved(problem)) == optimum(problem), seed


def test_ranking_and_split_goals():
    for seed in range(1000, 1020):
        problem = random_real_problem(seed, most_rows=10)
        assert tree_file(solved(problem, jobs=2, budget=1500)) == tree_file(solved(problem)), seed
        if not (problem.start or problem.is_settled):
            expected = sorted((cost, test) for test, cost in opener_costs(problem).items())[:3]
            entries = ranked(problem, 3).entries
            assert [(e.cost if e.tree else INF, e.guess) for e in entries] == expected, seed


@cache
def free_problems():
    problems = (random_real_problem(seed, most_rows=9) for seed in range(2000, 2070))
    free = (problem.replace(start=(), openers=None) for problem in problems)
    return [(p, optimum(p)) for p in free if not (p.is_settled or p.game.is_certain)]


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_acts_and_keeps_the_optimum(rule):
    acted = 0
    for problem, expected in free_problems():
        for without in (), (rule,):
            _, search, scale = engine_alone(problem, *without)
            assert scale.real(search.value((), INFINITE)) == expected
            assert not (without and search.fired[rule])
            acted += search.fired[rule] > 0
    assert acted >= 2


def test_no_quick_bound_is_too_high():
    glanced = [check_bounds_below_the_optimum(problem)["glance"] for problem, _ in free_problems()]
    assert sum(map(bool, glanced)) >= 10


def test_a_forced_test_can_make_its_column_tell_rows_apart():
    table = uncertain_table([["a/b", "x"], ["b/c", "x"], ["?", "y"]], yes_no=True)
    problem = Problem(table, start=["t0 = b"])
    assert proven_cost(solved(problem)) == optimum(problem)
    assert "t0 = a" in {visit.guess for visit in solved(problem).tree.walk()}


def test_the_middle_threshold_is_chosen():
    rows = [["a", 1], ["a", 7], *(["bcdef"[size - 2], size] for size in range(2, 7))]
    problem = Problem(table_of(rows, measure=["t1"]), start=["t0"])
    for tree in solve(problem).tree, greedy_tree(problem):
        assert tree.root.next["a"].guess == "t1 <= 3.5"


def test_greedy_rules_cost_no_less_than_the_optimum_and_entropy_is_the_first_play_out():
    for problem, expected in free_problems():
        assert all(greedy_tree(problem, rule).cost >= expected for rule in SPLITTING)
    rng = random.Random(0)
    cells = [[rng.choice(["a", "b", "c", "a/b", "?"]) for _ in range(6)] for _ in range(12)]
    table = uncertain_table([[rng.randint(1, 999), *row] for row in cells], prior="t0")
    _, search, scale = engine_alone(Problem(table))
    assert scale.real(search.play_out((), 0)) == greedy_tree(Problem(table)).cost


@pytest.mark.filterwarnings("ignore:.*had to round")
def test_rounded_shares_give_a_true_bound_and_no_false_proof():
    """Weights this large leave a few bits, or none, for the shares."""
    statuses = set()
    for seed, (problem, _) in enumerate(free_problems()):
        if problem.game.has_costs:
            continue
        mass = sum(problem.game.whole_weight_of.values())
        top = 2 ** (126 - seed % 4) // mass - 1
        problem = problem.replace(weights=[1, 2, top // 3, top // 2, top, INF])
        result, expected = solved(problem, budget=1000 + 10**6 * (seed % 2)), optimum(problem)
        assert result.lower_bound <= expected <= (result.cost if result.tree else INF)
        assert (result.status == "optimal") == (result.lower_bound == result.cost < INF)
        statuses |= {result.status} if Scale(problem).rounds else set()
    assert statuses >= {"optimal", "feasible"}


def test_a_finished_search_says_that_it_rounded():
    table = uncertain_table([["a", "x"], ["b", "x"], ["c", "x"], ["?", "y"]], costs={"t1": 1})
    problem = Problem(table, weights=[1, 2**124, INF], start=["t0"])
    with pytest.warns(UserWarning, match="had to round"):
        result = solve(problem)
    assert result.status == "feasible"
    assert result.lower_bound < result.cost == optimum(problem)


def test_a_row_with_very_many_unknown_cells_is_still_proven_if_no_share_is_rounded():
    rows = [["a", "x", *"p" * 90], ["b", "x", *"q" * 90], ["b", "y", *"r" * 90], [*"?z", *"?" * 90]]
    problem = Problem(uncertain_table(rows))
    assert Scale(problem).rounds
    assert proven_cost(solved(problem)) == 6


def test_a_checkpoint_resumes_with_the_same_tree(tmp_path):
    rng = random.Random(1)
    rows = [{"name": row} | {t: rng.choice("abc?") for t in "stuvwxyz"} for row in range(14)]
    problem = Problem(Table.from_records(rows))
    expected, path, unfinished = tree_file(solved(problem)), tmp_path / "state", 0
    for schedule in islice(states(problem, budget=500, stopping=True), 0, 30, 5):
        unfinished += not schedule.finished
        Checkpoint(path, problem, None).save(schedule)
        assert tree_file(solve(problem, jobs=1, checkpoint=path)) == expected
    assert unfinished > 2
