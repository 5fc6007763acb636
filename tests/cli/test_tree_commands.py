"""optree check, export and import."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from optree import Problem, Tree
from optree.cli import main
from tests.plain_trees import ANSWERS, GAME, plain_tree

TREE = plain_tree(Problem(GAME, mode="hard", start="salet"))
LISTS = "--answers answers.txt --guesses guesses.txt"


@pytest.fixture
def optree(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("answers.txt").write_text(" ".join(ANSWERS))
    Path("guesses.txt").write_text("jibed salet")
    TREE.save("tree.json")

    def run(line):
        status = main(line.split())
        captured = capsys.readouterr()
        return status, captured.out if status != 2 else captured.err

    return run


def edit(**changes):
    Path("tree.json").write_text(json.dumps(json.loads(Path("tree.json").read_text()) | changes))


def test_a_sound_tree(optree):
    status, text = optree("check tree.json")
    assert status == 0
    assert f"cost     {TREE.cost}\n" in text
    assert "not whether it is optimal" in text
    assert json.loads(optree("check tree.json --json")[1]) == {
        "valid": True,
        "cost": TREE.cost,
        "cost_number": TREE.cost,
        "distribution": list(TREE.distribution),
        "shares": [count / 8 for count in TREE.distribution],
        "error": None,
    }


def test_a_failed_check_is_1_and_an_unreadable_file_is_2(optree):
    edit(cost=1)
    assert optree("check tree.json") == (
        1,
        f"invalid: the recorded cost is 1, but the tree costs {TREE.cost}\n",
    )
    assert optree("export tree.json -f csv")[0] == 2
    edit(tree={"guess": "salet"})
    status, text = optree("check tree.json --json")
    assert (status, json.loads(text)["valid"], json.loads(text)["cost"]) == (1, False, None)
    assert json.loads(text)["error"].startswith("after salet:BBBBB: ")
    edit(tree=[])
    assert optree("check tree.json") == (2, 'optree: tree.json: "tree" must be an object\n')
    assert optree("check missing.json")[0] == 2


def test_lines_that_peek_at_the_answer_fail_the_check(optree):
    Path("cheat.csv").write_text("".join(f"salet,{answer}\n" for answer in ANSWERS))
    assert optree(f"check cheat.csv {LISTS}") == (
        1,
        "invalid: cheat.csv: after salet:BBBBB: line 1 plays bumpy, but line 3 plays dumpy\n",
    )


@pytest.mark.parametrize(
    "options",
    [
        "--mode normal",
        "--game wordle",
        "--answers guesses.txt",
        "--guesses answers.txt",
        "--colouring simple",
        "--weights minimax",
        "--max-guesses 7",
        "--guess-from answers",
        "--start jibed",
        "--openers guesses.txt",
        "--after bumpy:BBBBB",
    ],
)
def test_options_that_contradict_the_file_are_refused(optree, options):
    message = f"optree: tree.json records its own problem, which {options.split()[0]} contradicts\n"
    assert optree(f"check tree.json {options}") == (2, message)


def test_options_that_agree_with_the_file_are_accepted(optree):
    options = "--mode hard --start SALET --weights 1,2,3,4,5,6,inf --max-guesses 6"
    assert optree(f"check tree.json {LISTS} {options} --colouring wordle")[0] == 0


@pytest.mark.filterwarnings("ignore:.*no answer reaches")
@pytest.mark.parametrize("name", ["out.tree", "out.csv", "out.js"])
def test_export_check_and_import(optree, name):
    assert optree(f"export tree.json -o {name}") == (0, f"wrote {name}\n")
    assert optree(f"check {name} {LISTS} --mode hard")[0] == 0
    assert optree(f"check {name} {LISTS} --max-guesses 3")[0] == 1
    assert optree(f"import {name} {LISTS} --mode hard --start salet")[0] == 0
    assert Tree.load("out.json") == TREE


def test_a_conversion_overwrites_nothing_by_accident(optree):
    before = Path("tree.json").read_text()
    Path("tree.csv").write_text(optree("export tree.json --format csv")[1])
    assert "it reads tree.json" in optree("export tree.json -o ./tree.json")[1]
    optree(f"import tree.csv {LISTS}")
    assert Path("tree.1.json").read_text() == before


def test_optimal_says_how_far_and_where(optree):
    plain_tree(Problem(GAME, weights="minimax", start="salet")).save("tree.json")
    status, text = optree("check tree.json --optimal --jobs 1 --json")
    mistake = {"after": [["salet", "BBBBB"]], "candidates": 3, "guess": "bumpy", "better": "jibed"}
    assert (status, json.loads(text)["regret"]) == (0, 576)
    assert json.loads(text)["mistakes"] == [mistake | {"regret": 576, "regret_number": 576}]
    edit(status="optimal", lower_bound=json.loads(text)["cost"])
    assert optree("check tree.json")[0] == 0
    status, text = optree("check tree.json --optimal --jobs 1")
    assert status == 1
    assert "+1 on guess 4 after salet:BBBBB (3 left): jibed is better than bumpy" in text


def test_optimal_says_what_it_is_relative_to(optree):
    status, text = optree("check tree.json --optimal --jobs 1")
    assert status == 0
    assert text.endswith("the tree is optimal only among trees that start with salet\n")


def test_checking_loads_neither_numpy_nor_the_search(optree):
    code = (
        "import sys; from optree.cli import main; main(['check', 'tree.json']);"
        "sys.exit(any(name.startswith(('numpy', 'optree.search.')) for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
