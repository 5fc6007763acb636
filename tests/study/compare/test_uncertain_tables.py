"""Comparisons where a row may follow several branches of a tree."""

from fractions import Fraction
from itertools import product

from optree import Problem, Table, compare, frontier, greedy_tree, regrets, solve
from optree.io.numbers import INF
from tests.table_cases import optimum, random_real_problem

ROWS = ["xp?", "y?m", "?qn", "zpm", "ypn", "z?n", "wqm"]
VALUES = {"A": "wxyz", "B": "pq", "C": "mn"}
TABLE = Table.from_records([{"name": row, **dict(zip(VALUES, row, strict=True))} for row in ROWS])


def uncertain_problems(count):
    problems = (random_real_problem(seed, most_rows=9) for seed in range(count))
    return [p for p in problems if not (p.game.is_certain or p.is_settled)]


def test_each_tree_has_its_own_cost_and_the_optimum_is_proven():
    best, other = solve(TABLE, jobs=1).tree, greedy_tree(Problem(TABLE), "most-parts")
    [average] = compare(trees={"best": best, "other": other}, jobs=1).objectives
    assert average.costs == {"best": Fraction(61, 4), "other": Fraction(71, 4)}
    assert (average.proven_by, average.regret("other")) == ("best", Fraction(5, 2))


def test_a_steep_cost_is_shown_with_its_share_of_a_row():
    [minimax] = compare(TABLE, weights="minimax", strategies="most-parts", jobs=1).objectives
    assert minimax.cell("minimax") == "1.25 on test 3 (best)"
    assert minimax.cell("most-parts") == "3.75 on test 3 (+2.5)"


def test_both_trees_of_a_duel_meet_the_same_case():
    def turns(node, case):
        return 1 + turns(node.next[case[node.guess]], case) if case[node.guess] in node.next else 1

    trees = [solve(Problem(TABLE, start=start), jobs=1).tree for start in "BC"]
    expected = [0, 0, 0]
    for row in ROWS:
        cells = (VALUES[t] if cell == "?" else cell for t, cell in zip(VALUES, row, strict=True))
        cases = [dict(zip(VALUES, values, strict=True)) for values in product(*cells)]
        for case in cases:
            ours, theirs = (turns(tree.root, case) for tree in trees)
            expected[(ours >= theirs) + (ours > theirs)] += Fraction(1, len(cases))
    [duel] = compare(trees=trees, jobs=1).head_to_head
    assert [duel.faster, duel.equal, duel.slower] == expected


def test_a_frontier_holds_the_optimum_of_every_rate():
    for problem in uncertain_problems(50):
        if not problem.surcharges and (last := problem.weights.max_guesses) > 2:
            hull = frontier(problem, 2, jobs=1)
            assert hull.status == "complete"
            for price in 0, 1, 3, 100:
                weights = [*(turn + price * (turn > 2) for turn in range(1, last + 1)), INF]
                least = min(point.total + price * point.late for point in hull.corners)
                assert least == optimum(problem.replace(weights=weights))


def test_regrets_add_up_to_the_distance_from_the_optimum():
    mistaken = 0
    for problem in uncertain_problems(60):
        if (tree := greedy_tree(problem, "most-parts")).cost < INF:
            found = regrets(tree, jobs=1)
            assert tree.cost - found.total == found.optimum == optimum(problem)
            mistaken += bool(found.mistakes)
    assert mistaken
