import json
from pathlib import Path

import pytest

from optree import Game, Tree
from optree.cli import main

WEIGHTS = {"bumpy": 1, "dumpy": 2, "jumpy": 3, "lumpy": 4, "cigar": 5}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("all").write_text(json.dumps(WEIGHTS))
    Path("left").write_text("bumpy 1\njumpy 3\ncigar 5")
    Path("past").write_text("2021-06-19 LUMPY\n2021-06-20 zebras\n")
    Path("more").write_text('["dumpy"]')
    Path("tree.csv").write_text("bumpy\nbumpy,cigar\nbumpy,jumpy")


@pytest.mark.parametrize(
    "command",
    [
        "solve --strategy entropy",
        "rank --csv",
        "rank --by remaining",
        "candidates cigar:BBBBB",
        "analyze cigar jumpy",
        "play --answer jumpy",
        "compare --strategy entropy",
        "check tree.csv",
        "score tree.csv",
        "import tree.csv -o imported.json",
    ],
)
def test_excluded_words_are_guesses_only(command, capsys):
    assert main([*command.split(), "--answers", "left", "--guesses", "all"]) == 0
    expected = capsys.readouterr().out
    assert main(f"{command} --answers all --exclude past --exclude more".split()) == 0
    timeless = [
        [line for line in out.split("\n") if not line.startswith("search")]
        for out in (capsys.readouterr().out, expected)
    ]
    assert timeless[0] == timeless[1]


def test_the_tree_records_the_answers_that_are_left():
    assert main(["solve", "--answers", "all", "--exclude", "past", "--exclude", "more"]) == 0
    left = Game.from_lists({"bumpy": 1, "jumpy": 3, "cigar": 5}, WEIGHTS)
    assert Tree.load("solver.json").problem.game == left


@pytest.mark.parametrize(
    ("options", "message"),
    [("--exclude all", "no answer is left"), ("--exclude past -o past", "past")],
)
def test_refusals(options, message, capsys):
    assert main(f"solve --answers all {options}".split()) == 2
    assert message in capsys.readouterr().err


def test_an_empty_file_excludes_nothing(capsys):
    Path("none").write_text("# none yet\n")
    assert main(["candidates", "--answers", "all", "--exclude", "none"]) == 0
    assert len(capsys.readouterr().out.split()) == len(WEIGHTS)
