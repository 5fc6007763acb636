import random
import signal
from dataclasses import replace

import pytest

from optree import Game, InputError, Problem, Weights, compare, greedy_tree
from optree.io.numbers import INF
from optree.model.problem import GUESS_FROM, MODES
from optree.model.scope import covers
from optree.search.api import Searches
from optree.study.compare.comparison import Comparison
from optree.study.compare.duels import duel
from optree.study.compare.text import as_text
from tests.brute_force import optimum, random_game
from tests.study.compare import brute

WORDS = ["bumpy", "dumpy", "jumpy"]
GAME = Game.from_lists(WORDS, ["jibed"])
PROBLEM = Problem(GAME, max_guesses=3)


def in_order(*words, problem=PROBLEM):
    return greedy_tree(problem, lambda _, __, rows: words[len(rows)])


def test_costs_and_regrets():
    weights = [PROBLEM.weights, Weights([1, 2, 10, INF]), Weights([0, "1/2", 1, INF])]
    shown = compare(PROBLEM, trees={"slow": in_order(*WORDS)}, weights=weights, jobs=1)
    assert list(shown.trees) == ["slow", "average", "1,2,10,inf", "0,1/2,1,inf"]
    assert [(each.best, each.regret("slow"), each.proven_by) for each in shown.objectives] == [
        (6, 0, "average"),
        (6, 7, "1,2,10,inf"),
        (1.5, 0, "0,1/2,1,inf"),
    ]


def test_a_given_optimum_is_not_solved_again(monkeypatch):
    monkeypatch.delattr(Searches, "search")
    trees = [("file", brute.solve(PROBLEM).tree)]
    shown = compare(PROBLEM, trees=dict(trees), weights=[PROBLEM.weights], jobs=1)
    assert shown.objectives[0].proven_by == "file"


def test_the_best_shown_is_not_called_an_optimum():
    hard = brute.solve(PROBLEM.replace(mode="hard")).tree
    normal, greedy = brute.solve(PROBLEM).tree, greedy_tree(PROBLEM)
    cases = [([greedy], None), ([hard], "0"), ([hard, greedy], None), ([hard, normal], "1")]
    for trees, proof in cases:
        named = [(str(number), tree) for number, tree in enumerate(trees)]
        assert compare(PROBLEM, trees=dict(named), jobs=1).objectives[0].proven_by == proof


def test_a_false_claim_of_optimality_is_not_repeated():
    steep = PROBLEM.replace(weights=[1, 2, 10, INF])
    liar = replace(in_order(*WORDS, problem=steep), status="optimal")
    shown = compare(steep, trees={"liar": liar}, strategies=["entropy"], jobs=1)
    assert (shown.objectives[0].regret("liar"), shown.objectives[0].proven_by) == (7, None)


def test_a_problem_that_covers_another_never_costs_more():
    def restricted(game):
        words = rng.choices(game.guesses[:2], k=rng.randint(1, 2))
        first = rng.choice([{}, {"openers": words}, {"start": words}])
        mode = "normal" if len(first.get("start", ())) > 1 else rng.choice(MODES)
        return Problem(game, mode=mode, guess_from=rng.choice(GUESS_FROM), max_guesses=4, **first)

    rng, covered = random.Random(0), 0
    for _ in range(30):
        game = random_game(rng, 8)
        costs = {problem: optimum(problem) for problem in [restricted(game) for _ in range(8)]}
        for wide, cost in costs.items():
            assert covers(wide, wide)
            narrower = [other for other in costs if other != wide and covers(wide, other)]
            assert all(cost <= costs[other] for other in narrower)
            covered += len(narrower)
    assert covered > 100


def test_different_numbers_of_guesses():
    short = PROBLEM.replace(weights="average", max_guesses=2)
    trees = [("three", in_order(*WORDS)), ("two", brute.solve(short).tree)]
    three, two = compare(PROBLEM, trees=dict(trees), jobs=1).objectives
    assert (three.name, three.costs, three.proven_by) == (
        "average in 3",
        {"three": 6, "two": 6},
        None,
    )
    assert (two.name, two.regret("three"), two.proven_by) == ("average in 2", INF, "two")


def test_an_infeasible_objective_has_no_tree_and_no_regret():
    shown = compare(PROBLEM, weights=[Weights([1, INF])], strategies=["entropy"], jobs=1)
    assert shown.unsolved == {"1,inf": "infeasible"}
    assert shown.objectives[0].regret("entropy") is None


def test_head_to_head_and_cycles():
    orders = {"b": WORDS, "d": WORDS[1:] + WORDS[:1], "j": WORDS[2:] + WORDS[:2]}
    trees = {name: in_order(*order) for name, order in orders.items()}
    shown = Comparison(trees, [])
    assert [each[:5] for each in shown.head_to_head] == [
        ("b", "d", 1, 0, 2),
        ("b", "j", 2, 0, 1),
        ("d", "j", 1, 0, 2),
    ]
    assert "".join(shown.cycle) in "bjdbj"
    assert "A cycle: {0} beats {1} beats {2} beats {0}.".format(*shown.cycle) in as_text(shown)
    assert Comparison({"b": trees["b"], "again": trees["b"], "d": trees["d"]}, []).cycle is None


def test_a_loss_is_slower_than_a_win_and_equal_to_a_loss():
    once = PROBLEM.replace(weights=[1, 2])
    trees = {word: in_order(word, problem=once) for word in WORDS[:2]}
    assert duel(trees, "bumpy", "dumpy")[2:5] == (1, 1, 1)


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (Problem(Game.from_lists(WORDS[:2])), "3 and 2 words, and only the first has 'jumpy'"),
        (Problem(Game.from_lists(WORDS, colouring="simple")), "different replies"),
        (Problem(Game.from_lists(dict.fromkeys(WORDS, 2))), "'bumpy' has weight 1 and 2"),
        (PROBLEM.at([("bumpy", "BGGGG")]), "after no rows and after bumpy:BGGGG"),
    ],
)
def test_other_answers_are_refused_with_the_reason(other, reason):
    trees = [("a", greedy_tree(PROBLEM)), ("b", greedy_tree(other))]
    with pytest.raises(InputError, match=f"cannot compare a with b: .*{reason}"):
        compare(PROBLEM, trees=dict(trees), jobs=1)


def test_equal_names_are_numbered():
    trees = [greedy_tree(PROBLEM)] * 2
    shown = compare(PROBLEM, trees=trees, strategies=["entropy", "entropy"])
    assert list(shown.trees) == ["entropy", "entropy (2)", "entropy (3)"]


def test_weights_can_reverse_the_head_to_head():
    problem = Problem(Game.from_lists({"bumpy": 8, "dumpy": 1, "jumpy": 1}), max_guesses=3)
    late, early = ["dumpy", "jumpy", "bumpy"], WORDS
    trees = {"late": in_order(*late, problem=problem), "early": in_order(*early, problem=problem)}
    shown = compare(trees=trees)
    assert shown.head_to_head == [("late", "early", 2, 0, 1, 0.2, 0, 0.8)]
    lines = {" ".join(line.split()) for line in as_text(shown).splitlines()}
    assert lines >= {"late early 2 (20.0%) 0 (0%) 1 (80.0%)", "late 10.0% 10.0% 80.0% 0%"}


def test_a_cycle_goes_by_the_answers_weights():
    problem = Problem(Game.from_lists({"bumpy": 8, "dumpy": 1, "jumpy": 1}), max_guesses=3)
    trees = [in_order(*WORDS[n:], *WORDS[:n], problem=problem) for n in range(3)]
    assert compare(trees=trees).cycle is None


def test_trees_for_other_answers_are_rescored_on_request():
    today = Game.from_lists({"bumpy": 1, "dumpy": 2, "jumpy": 3, "lumpy": 4})
    old = brute.solve(PROBLEM.replace(mode="hard", start="bumpy")).tree
    shown = compare(today, trees={"old": old}, weights="1,2,3,4,9", rescore=True, jobs=1)
    record = shown.records()[0]
    assert (record["status"], record["unreached"], record["lost"]) == ("rescored", 1, 1)
    assert (record["cost under 1,2,3,4,9"], record["regret under 1,2,3,4,9"]) == (50, 30)
    assert "old never reaches 1 answer (40.0%): lumpy" in as_text(shown)


def test_ctrl_c_keeps_the_trees_that_are_done(monkeypatch):
    def solve_once(self, request, *clock):
        result = solve(self, request, *clock)
        signal.raise_signal(signal.SIGINT)
        return result

    solve = Searches.search
    monkeypatch.setattr(Searches, "search", solve_once)
    shown = compare(PROBLEM, weights=["average", "minimax", "within:1"], frontier=1, jobs=1)
    assert (shown.interrupted, shown.frontier.status) == (True, "stopped")
    assert (shown.trees["average"].status, shown.unsolved["within:1"]) == ("optimal", "unknown")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"trees": ["solver.json"]}, "'solver.json' is not a Tree"),
        ({"weights": [1, 2, 3]}, "must list objectives"),
        ({"weights": ["fast"]}, "unknown weights"),
        ({"frontier": 4}, "from 1 to 3"),
        ({"checkpoint": "file"}, "holds one search"),
    ],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        compare(PROBLEM, **keywords)
