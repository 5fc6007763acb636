import random
from itertools import combinations, pairwise

import pytest

from optree import Game, InputError, Problem, Table, compare, frontier, rank
from optree.search.api import Searches
from optree.study.compare.frontier import Point, _corners
from optree.study.compare.rates import OpenerBounds, Rate
from tests.brute_force import FAMILIES, PROBES
from tests.study.compare import brute


def corners_of(points):
    """Those of the sorted points that lie strictly below every chord over them."""
    hidden = {
        q
        for p, q, r in combinations(points, 3)
        if (q[1] - p[1]) * (r[0] - p[0]) >= (r[1] - p[1]) * (q[0] - p[0])
    }
    return [point for point in points if point not in hidden]


def skewed_problem(seed, masses=(0, "1/2", 1, 2, 3, 5, 8, 20, 60)):
    """Uneven weights make the two aims pull apart even on a few words."""
    rng = random.Random(seed)
    words = rng.sample(" ".join(rng.sample(FAMILIES, 2)).split(), 8)
    answers = {word: rng.choice(masses) for word in words}
    game = Game.from_lists(answers, rng.sample(PROBES, 5))
    return Problem(game, mode=rng.choice(["normal", "normal", "hard"]), max_guesses=5)


def places(hull):
    return [(point.total, point.late) for point in hull.corners]


def test_corners_match_brute_force():
    sizes = set()
    for seed in range(40):
        problem, more_than = skewed_problem(seed), 2 + seed % 2
        expected = corners_of(brute.undominated(problem, more_than))
        hull = frontier(problem, more_than, jobs=1)
        assert places(hull) == expected, seed
        assert hull.status == "complete"
        sizes.add(len(expected))
    assert sizes >= {1, 2, 3}


def test_corners_that_are_one_late_answer_apart_match_brute_force():
    close_pairs = 0
    for seed in range(30):
        problem = skewed_problem(seed, masses=(1, 1, 1, 2, 6))
        expected = corners_of(brute.undominated(problem, 3))
        assert places(frontier(problem, 3, jobs=1)) == expected, seed
        close_pairs += sum(left[1] - right[1] == 1 for left, right in pairwise(expected))
    assert close_pairs > 2


def test_no_frontier_if_every_tree_loses():
    hull = frontier(skewed_problem(0).replace(weights=[1, 2]), 1, jobs=1)
    assert (hull.status, hull.corners) == ("infeasible", ())


def test_a_point_inside_an_edge_is_not_a_corner():
    points = [Point(None, *place) for place in [(13, 4), (10, 12), (12, 6), (11, 8), (20, 0)]]
    assert [point.total for point in _corners(points)] == [10, 11, 13, 20]


@pytest.mark.parametrize("proofs", [0, 1, 2, 3])
def test_an_unproven_search_stops_the_frontier(proofs, monkeypatch):
    problem = next(
        problem
        for problem in map(skewed_problem, range(40))
        if len(brute.undominated(problem, 2)) > 1
    )
    search, limits = Searches.search, iter([None] * proofs + [1e-9])
    monkeypatch.setattr(Searches, "search", lambda *both: search(*both, time_limit=next(limits)))
    hull = frontier(problem, 2)
    assert (hull.status, len(hull.corners)) == ("stopped", min(proofs, 2))


@pytest.mark.parametrize("more_than", [0, 6])
def test_n_must_be_one_of_the_guesses(more_than):
    with pytest.raises(InputError, match="from 1 to 5"):
        frontier(skewed_problem(0), more_than, jobs=1)


@pytest.fixture
def requests(monkeypatch):
    made, search = [], Searches.search
    monkeypatch.setattr(
        Searches, "search", lambda self, request: made.append(request) or search(self, request)
    )
    return made


def test_the_bounds_passed_on_are_true_and_close_openers(requests):
    for seed in range(20):
        frontier(skewed_problem(seed), 2, jobs=1)
    closed = 0
    for request in [each for each in requests if any(each.known.values())]:
        for entry in rank(request.problem, list(request.known), jobs=1).entries:
            assert entry.cost is None or request.known[entry.guess] <= entry.cost
        closed += sum(bound >= request.cutoff for bound in request.known.values())
    assert closed > 50


def test_passing_bounds_on_changes_no_tree_of_a_larger_game(monkeypatch):
    rng, words = random.Random(3), Game.named("wordle").answers
    answers = {word: rng.choice(["1/3", 1, 2, 9]) for word in rng.sample(words, 150)}
    problem = Problem(Game.from_lists(answers))
    hull = frontier(problem, 3, jobs=2)
    monkeypatch.setattr(OpenerBounds, "at", lambda *_: {})
    assert frontier(problem, 3, jobs=1) == hull
    assert len(hull.corners) > 2


def test_bounds_combine_between_two_rates_and_round_up():
    bounds = OpenerBounds(Problem(Game.from_lists({"ab": "1/2", "cd": 1})))
    bounds.record(Rate(1, 0), {"ab": 10, "cd": 12})
    bounds.record(Rate(1, 3), {"ab": 20, "cd": 12})
    assert bounds.at(Rate(1, 1)) == {"ab": 13.5, "cd": 12}  # 2/3 of one and 1/3 of the other
    assert bounds.at(Rate(1, 4)) == {"ab": 0, "cd": 0}


def test_a_comparison_does_not_search_an_end_twice(requests):
    problem = next(p for p in map(skewed_problem, range(40)) if len(brute.undominated(p, 2)) > 1)
    requests.clear()
    hull = compare(problem, weights=["average", "within:2"], frontier=2, jobs=1).frontier
    assert [request.title for request in requests if not any(request.known.values())] == [
        "average",
        "within:2",
    ]
    assert places(hull) == corners_of(brute.undominated(problem, 2))


def test_a_table_with_costs_has_no_frontier(tmp_path):
    (path := tmp_path / "table.csv").write_text("name,a,b\nx,1,0\ny,0,1\nz,0,0\n")
    assert places(frontier(Table.from_csv(path), 1, jobs=1)) == [(5, 2)]
    with pytest.raises(InputError, match="no table whose tests have costs"):
        frontier(Table.from_csv(path, costs={"a": 2}), 1)
