"""Named weights put no limit on a table's depth that the user did not set."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from optree import InputError, Problem, Table, Tree, greedy_tree, rank, solve
from optree.model.cost_text import cost_text
from optree.tables import weights as table_weights
from tests.table_cases import opener_costs, optimum, random_real_table, table_of

pytestmark = pytest.mark.filterwarnings("ignore:.*rounded")
MEASURED = {"target": "t0", "measure": ["t1"], "unknown": "?"}


def bits_and_names(bits, priors=None):
    """A test for each bit of a row's number, and then one for each row."""
    rows = range(2**bits)
    cells = ([*(r >> b & 1 for b in range(bits)), *(r == test for test in rows)] for r in rows)
    return replace(table_of(cells), answer_weights=priors)


def sparse_table(seed, priors, costs=None):
    rng = random.Random(seed)
    rows = range(rng.randint(6, 8))
    cells = ([rng.random() < 0.4, *(row == test for test in rows)] for row in rows)
    table = table_of(cells, costs=costs)
    return replace(table, answer_weights=(max(priors), *rng.choices(priors, k=len(rows) - 1)))


def in_full(problem, weight):
    """The problem with a weight for more tests than any tree needs, however large it is."""
    return problem.replace(weights=[*map(weight, range(1, 14)), "inf"])


def test_minimax_leaves_room_for_an_opener():
    table = bits_and_names(5)
    for forced in ({"openers": ["t5"]}, {"start": ["t5"]}):
        result = solve(Problem(table, weights="minimax", **forced), jobs=1)
        assert cost_text(result.cost, result.tree.problem) == "30 on test 6"


def test_minimax_lets_rows_of_prior_0_go_deeper():
    table = bits_and_names(3, (7512345, 2487656, *[0] * 6))
    tree = solve(Problem(table, weights="minimax"), jobs=1).tree
    assert (tree.turns["r0"], tree.turns["r1"]) == (1, 2)
    assert cost_text(tree.cost, tree.problem) == "2487656 on test 2"


def test_minimax_prices_every_depth_if_rows_of_prior_0_need_all_that_the_user_allows():
    """t2 settles each row that has a prior, but the other rows leave no room to open with it."""
    rows = [[kind, 0, "-", *(kind == test for test in range(5))] for kind in range(6)]
    for kind, prior, like in (0, 10**12 + 1, 0), (1, 10**12, 1), (6, 10**11, 2):
        rows.append([kind, prior, kind, *(like == test for test in range(5))])
    table = table_of(rows, target="t0", prior="t1")
    result = solve(Problem(table, weights="minimax", max_guesses=5), jobs=1)
    assert result.status == "optimal"
    assert max(result.tree.turns[row] for row in ("r6", "r7", "r8")) == 3


@pytest.mark.parametrize("priors", [(0, 0, 20011, 30001), (20011, 30001)])
def test_minimax_agrees_with_brute_force_under_weights_of_any_size(priors):
    for seed in range(12):
        problem = Problem(sparse_table(seed, priors), weights="minimax")
        if seed % 3 == 1:
            problem = problem.replace(openers=["t1", "t2"])
        if seed % 3 == 2:
            problem = problem.at([("t1", "no")])
        table, base = problem.game, sum(problem.game.whole_weight_of.values()) + 1
        exact = in_full(problem, lambda turn, base=base: base**turn)
        costs = opener_costs(exact)
        entries = rank(problem, top=99, jobs=1).entries
        assert {entry.guess for entry in entries} == costs.keys()
        unpriced = entries[0].tree.problem.weights.values.count(0)
        unit = table.weight_of["r0"] // table.whole_weight_of["r0"] * base ** (unpriced + 1)
        for entry in entries:
            assert exact.cost_of(entry.tree.turns.items()) // unit == costs[entry.guess] // unit > 0
        best = exact.cost_of(solve(problem, jobs=1).tree.turns.items())
        assert best // unit == min(costs.values()) // unit


@pytest.mark.parametrize("weights", ["average", "minimax"])
def test_there_is_room_for_forced_tests_that_tell_nothing(weights):
    problem = Problem(
        bits_and_names(5) if weights == "minimax" else table_of(["aa", "ab", "ba", "bb"]),
        weights=weights,
    )
    row = "t0", problem.game.reply("t0", "r0")
    assert rank(problem.at([row]), ["t0"], jobs=1).entries[0].tree
    assert all(entry.tree for entry in rank(problem.at([row]), top=99, jobs=1).entries)
    assert solve(problem.at([row] * 3), jobs=1).status == "optimal"
    assert solve(problem.replace(start=["t0"] * 3), jobs=1).status == "optimal"


def test_minimax_says_so_if_it_priced_too_few_depths(monkeypatch):
    monkeypatch.setattr(table_weights, "COST_BITS", 7)  # room for one weight
    table = bits_and_names(4)
    with pytest.raises(InputError, match="--max-guesses 4"):
        solve(Problem(table, weights="minimax"), jobs=1)
    assert solve(Problem(table, weights="minimax", max_guesses=4), jobs=1).cost == 16


def test_a_table_that_needs_more_than_the_deepest_tree_is_refused(monkeypatch):
    monkeypatch.setattr(table_weights, "DEEPEST", 10)
    table = Table.from_objects(range(12), range(12), outcome=int.__eq__)
    for weights in ("average", "minimax", "within:3", "fewest-losses"):
        with pytest.raises(InputError, match="limit of 10 tests"):
            Problem(table, weights=weights)
    assert solve(Problem(table, max_guesses=10), jobs=1).status == "infeasible"


@pytest.mark.parametrize("weights", ["average", "fewest-losses", "within:2", "minimax", "costs"])
def test_the_deepest_tree_never_passes_for_the_best(monkeypatch, weights):
    monkeypatch.setattr(table_weights, "DEEPEST", 5)
    costs = {"t0": 9, "t1": "1/2"} if weights == "costs" else None
    stopped = []
    for seed in range(12):
        table = sparse_table(seed, (0, 1, 1, 5), costs)
        base = sum(table.whole_weight_of.values()) + 1
        weight = {"within:2": lambda n: int(n > 2), "minimax": lambda n, b=base: b ** (n - 1)}
        try:
            problem = Problem(table, weights="average" if costs else weights)
            result = solve(problem, jobs=1)
        except InputError as error:
            stopped.append(str(error))
            continue
        assert result.tree.worst_case
        assert result.cost == min(opener_costs(in_full(problem, weight.get(weights, int))).values())
    assert 0 < len(stopped) < 12
    assert all("limit of 5 tests" in message for message in stopped)


def test_a_greedy_tree_that_is_too_deep_is_refused(monkeypatch):
    monkeypatch.setattr(table_weights, "DEEPEST", 4)
    with pytest.raises(InputError, match="limit of 4 tests"):
        greedy_tree(Problem(bits_and_names(3)), lambda rows, tests, done: tests[-1])


def test_a_released_tree_keeps_the_depth_that_it_was_solved_for():
    tree = Tree.load(Path(__file__).with_name("minimax-4fb7a4e.json"))
    assert (tree.status, tree.worst_case, tree.problem.weights.max_guesses) == ("optimal", 3, 3)
    assert solve(tree.problem, jobs=1).cost == tree.cost


def test_the_deepest_tree_is_a_plain_limit_where_no_best_tree_can_reach_it(monkeypatch):
    monkeypatch.setattr(table_weights, "DEEPEST", 120)
    table = bits_and_names(7)
    assert Problem(table).weights.of(None) == float("inf")
    skewed = replace(table, answer_weights=tuple(2 ** (row // 2) for row in range(128)))
    assert Problem(skewed).weights.of(None) == 121


def test_a_few_free_tests_do_not_make_a_best_tree_deep(monkeypatch):
    monkeypatch.setattr(table_weights, "DEEPEST", 125)
    cells = ([*(r >> b & 1 for b in range(7)), *(r == t for t in range(128))] for r in range(128))
    result = solve(Problem(table_of(cells, costs={"t0": 0})), jobs=1)
    assert (result.status, result.cost) == ("optimal", 6 * 128)
    assert result.tree.problem.weights.of(None) == float("inf")


@pytest.mark.parametrize("weights", ["average", "fewest-losses", "within:1", "minimax"])
def test_uncertain_cells_get_the_best_tree_of_any_depth(weights):
    for seed in range(25):
        table = random_real_table(random.Random(seed), most_rows=6)
        problem = Problem(table, weights=weights, openers=table.guesses[:1] if seed % 2 else None)
        if not problem.is_settled:
            steep = {"within:1": lambda n: int(n > 1), "minimax": lambda n: 10 ** (12 * n)}
            exact, tree = in_full(problem, steep.get(weights, int)), solve(problem, jobs=1).tree
            assert (tree.status, Tree(exact, tree.root).cost) == ("optimal", optimum(exact)), seed


def test_a_search_of_uncertain_cells_keeps_clear_of_the_deepest_tree(monkeypatch):
    monkeypatch.setattr(table_weights, "DEEPEST", 10)
    lengths = table_of([*(["ab"[n > 5], n] for n in range(12)), "b?"], **MEASURED)
    assert solve(Problem(lengths), jobs=1).cost == 13

    # The cheap tests ask for one row each, and the best tree is a chain of 11 of them.
    rows = [[row, *(row == test for test in range(12))] for row in range(12)]
    rows[0][-1] = "?"
    chain = table_of(rows, unknown="?", costs={"t0": 99})
    with pytest.raises(InputError, match="limit of 10 tests"):
        solve(Problem(chain), jobs=1)
    assert solve(Problem(chain, max_guesses=10), jobs=1).status == "optimal"
