import json
import random
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from optree import Game, InputError, Problem, Tree
from optree.io.numbers import INF
from optree.stored.tree_file import render
from tests.brute_force import random_problem
from tests.plain_trees import GAME, plain_tree

ROOT = Path(__file__).parents[2]
VERSION_1 = ROOT / "tests/data/tree-v1.json"


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "tree.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return Tree.load(path)

    return load


@pytest.fixture
def record():
    return json.loads(VERSION_1.read_text())


def test_a_version_1_file_still_loads_and_is_still_what_we_write():
    tree = Tree.load(VERSION_1)
    assert (tree.status, tree.opener, tree.cost) == ("optimal", "jibed", Fraction(7))
    assert (tree.problem.mode, tree.problem.start) == ("hard", ("jibed",))
    assert render(tree) == VERSION_1.read_text()


@pytest.mark.parametrize("seed", range(40))
def test_round_trip(load, seed):
    tree = plain_tree(random_problem(seed, weighted=seed % 2), lower_bound=0, heuristic="first")
    assert load(render(tree)) == tree
    assert render(load(render(tree))) == render(tree)


def test_a_tree_that_loses_loads_with_its_infinite_cost(load):
    assert load(render(plain_tree(Problem(GAME, max_guesses=2)))).cost == INF


def test_the_longest_game_loads(load):
    game = Game.from_function(range(100), reply=lambda guess, answer: guess == answer)
    assert load(render(plain_tree(Problem(game, max_guesses=100)))).worst_case == 100


@pytest.mark.parametrize(
    ("options", "claim"),
    [
        ({}, "optimal among all trees for this problem"),
        ({"start": "salet,jibed"}, "optimal only among trees that start with salet, jibed"),
        (
            {"openers": ["salet", "jibed"]},
            "optimal only among trees that open with one of 2 openers",
        ),
    ],
)
def test_the_file_says_what_optimal_is_relative_to(options, claim):
    assert (
        json.loads(render(plain_tree(Problem(GAME, **options), status="optimal")))["claim"] == claim
    )
    assert json.loads(render(plain_tree(Problem(GAME, **options))))["claim"] == "not proven optimal"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not a tree file"),
        ({"version": 4}, "not 4: upgrade optree"),
        ({"version": True}, '"version" must be a whole number'),
        ({"status": "great"}, '"status" must be optimal or feasible'),
        ({"cost": 6}, "the recorded cost is 6, but the tree costs 7"),
        ({"cost": None}, '"cost" must be'),
        ({"cost": "-1"}, '"cost": '),
        ({"lower_bound": 6}, "called optimal"),
        ({"lower_bound": None}, "called optimal"),
        ({"weights": "1234567"}, '"weights" must be a list'),
        ({"game": {"name": "chess"}}, "chess"),
        ({"heuristic": "\ud800"}, "surrogate"),
        ({"tree": {"next": {}}}, 'at the first guess: "guess" is missing'),
        ({"tree": {"guess": "jibed", "next": []}}, '"next" must be an object'),
        ({"tree": {"guess": "jibed", "next": {"BBBBY": 3}}}, "after jibed:BBBBY: a node must"),
        ({"tree": {"guess": "jibed"}}, "after jibed:BBBBY: the tree has no guess"),
    ],
)
def test_a_damaged_field_is_named(load, record, changes, message):
    with pytest.raises(InputError, match=rf"tree\.json: .*{message}"):
        load(record | changes)


def test_damaged_json(load):
    text = VERSION_1.read_text()
    with pytest.raises(InputError, match=r"line 3, column \d+: the file is cut short"):
        load(text[:30])
    with pytest.raises(InputError, match="line 3, column 12: damaged JSON"):
        load(text.replace(": 1,", ": @,", 1))
    with pytest.raises(InputError, match="'cost' appears twice in the file"):
        load(text.replace('"cost"', '"cost": 1, "cost"'))
    with pytest.raises(InputError, match=r"'BBBBY' appears twice in tree\.next"):
        load(text.replace('"GBBBB"', '"BBBBY"'))
    with pytest.raises(InputError, match="thousands of digits"):
        load(text.replace('"cost": ', '"cost": ' + "9" * 5000))


@pytest.mark.parametrize("depth", [100, 100_000])
def test_a_tree_that_is_too_deep(load, record, depth):
    nested = '{"guess":"jibed","next":{"BBBBB":' * depth + '{"guess":"jibed"}' + "}}" * depth
    with pytest.raises(InputError, match="deeper than the limit of 100 guesses"):
        load(json.dumps(record | {"tree": "HERE"}).replace('"HERE"', nested))


def test_a_file_that_is_too_large(load, monkeypatch):
    monkeypatch.setattr("optree.formats.reading.LARGEST_FILE", 2**20)
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        load(VERSION_1.read_text() + " " * 2**20)


def test_any_damage_is_refused_in_one_line_or_changes_nothing_that_counts(load):
    rng = random.Random(0)
    junk = [None, True, -1, 0, 1.5, 10**70, "", "x\ny", "inf", [], [[]], [1], ["a"], {}, {"a": 1}]
    for _ in range(600):
        holder = record = json.loads(VERSION_1.read_text())
        key = rng.choice(list(record))
        while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.8:
            holder = holder[key]
            key = rng.choice(list(holder if isinstance(holder, dict) else range(len(holder))))
        holder[key] = rng.choice(junk)
        if rng.random() < 0.2:
            del holder[key]
        try:
            outcome = str(load(record).cost)
        except InputError as error:
            outcome = str(error)
        assert re.fullmatch(r"7|.*tree\.json: .+", outcome)


def test_loading_needs_neither_numpy_nor_the_search():
    code = (
        "import sys; from optree.formats.reading import read_tree; read_tree(sys.argv[1]);"
        "print([name for name in sys.modules if name.startswith(('numpy', 'optree.search'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, VERSION_1], text=True) == "[]\n"


def test_the_walker_in_the_docs(tmp_path):
    code = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/reference/formats.md").read_text(), re.S
    )[1]
    assert len(code.splitlines()) <= 20
    tree = plain_tree(Problem(GAME, start="llama"))
    tree.save(tmp_path / "tree.json")
    for answer, turn in tree.turns.items():
        command = [sys.executable, "-I", "-S", "-c", code, tmp_path / "tree.json", answer]
        rows = subprocess.check_output(command, text=True).splitlines()
        assert (len(rows), rows[-1]) == (turn, f"{answer} GGGGG")
