"""The shipped trees."""

import json
import runpy
from pathlib import Path

import pytest

from optree import Problem, Tree, compare
from optree.cli import main
from optree.stored.problem_record import problem_from_record
from optree.stored.tree_file import read_header

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "trees").iterdir())
RECIPES = runpy.run_path(str(ROOT / "scripts/make-trees"))["TREES"]

# Published optima. Those of Wordle's average are Alex Selby's.
OPTIMA = {
    "solver": 7920,
    "hard": 8122,
    "wordle-nyt": 7883,
    "wordle-nyt-hard": 8097,
    "fewest-losses": 7920,
    "fewest-losses-hard": 8122,
    "mastermind": 5625,
    "bulls-and-cows": 26274,
    "mini-nerdle": 544,
}
# The rest, as optree proves them.
OWN_OPTIMA = {
    "minimax": 503_894_755_825_705,
    "minimax-hard": 3_208_934_742_438_300,
    "nerdle": 53512,
    "primel": 28858,
    "primel-hard": 29707,
    "within-2": 2165,
    "within-2-hard": 2168,
    "within-3": 927,
    "within-3-hard": 1092,
    "within-4": 17,
    "within-4-hard": 91,
    "wordle-live": 200_741,
    "wordle-live-hard": 206_365,
    "wordle-live-past": 1_588_873,
    "wordle-live-past-hard": 1_618_620,
    "wordle-scowl": 9619,
}
# Published trees, which an optimal one may beat.
BEST_PUBLISHED = {
    "within-2": 2315 - 150,
    "within-3": 2315 - 1388,
    "within-4": 17,
    "primel": 29011,
    "nerdle": 53512,
}
UNPROVEN = ROOT / "trees/mastermind-5x8.json"
OPENERS = {"solver": "salet", "hard": "salet", "wordle-nyt": "tarse", "wordle-nyt-hard": "salet"}


def test_every_tree_with_a_recipe_is_shipped():
    assert {path.stem for path in FILES} == set(RECIPES)


@pytest.mark.parametrize("path", sorted({*FILES} - {UNPROVEN}), ids=lambda path: path.stem)
def test_a_shipped_tree_is_valid_optimal_and_unrestricted(path, capsys):
    assert main(["check", str(path), "--json"]) == 0
    name, cost, tree = path.stem, json.loads(capsys.readouterr().out)["cost"], Tree.load(path)
    problem = tree.problem

    assert (tree.status, tree.lower_bound) == ("optimal", cost)
    assert (problem.start, problem.openers, problem.after) == ((), None, ())
    assert problem.guess_from == "allowed"
    assert problem == Problem(**RECIPES[name])
    assert cost == (OPTIMA | OWN_OPTIMA)[name]
    if name in BEST_PUBLISHED:
        assert cost <= BEST_PUBLISHED[name]
    if name in OPENERS:
        assert tree.opener == OPENERS[name]
    if name == "minimax":
        assert (tree.worst_case, tree.distribution[4]) == (5, 17)
    if name == "minimax-hard":
        assert tree.worst_case == 5


def test_the_large_mastermind_beats_the_published_tree_and_claims_no_more(capsys):
    assert main(["check", str(UNPROVEN), "--json"]) == 0
    cost, header = json.loads(capsys.readouterr().out)["cost"], read_header(UNPROVEN)
    assert header["lower_bound"] < cost < 179_274  # the best of supermastermind/playonline
    assert header["status"] == "feasible"
    assert problem_from_record(header) == Problem(**RECIPES[UNPROVEN.stem])
    assert f"{cost:,}" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_compare_takes_no_unproven_tree_for_an_optimum():
    assert not compare("mastermind:5x8", weights=["average"], time_limit=0).shipped


def test_the_tree_for_all_words_beats_the_published_one_and_claims_no_more():
    tree = Tree.load(ROOT / "examples/all-words.json")
    assert {*tree.problem.game.answers} == {*Problem("wordle").game.guesses}
    assert (tree.status, tree.worst_case) == ("feasible", 6)
    assert tree.cost == 52_794 < 52_896  # the best of Alex Selby
