import json
from pathlib import Path

import pytest

from optree import Game, Problem, greedy_tree
from optree.cli import main

GAME = Game.from_lists(["bumpy", "dumpy", "jumpy"], ["jibed"])
MOWER = Path(__file__).parents[2] / "examples/mower.csv"
MIX = Path(__file__).parents[1] / "data/mix-v1.json"
LISTS = ["--answers", "answers.txt", "--guesses", "guesses.txt"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.txt").write_text("bumpy\ndumpy\njumpy\n")
    (tmp_path / "weighted.txt").write_text("bumpy 4\ndumpy 1\njumpy 1\n")
    (tmp_path / "guesses.txt").write_text("jibed\n")
    (tmp_path / "paths.txt").write_text("jumpy\njumpy,dumpy\njumpy,dumpy,bumpy\n")
    greedy_tree(Problem(GAME)).save("normal.json")
    greedy_tree(Problem(GAME, mode="hard", max_guesses=4)).save("hard.json")


@pytest.fixture
def compared(capsys):
    def run(*arguments, status=0):
        assert main(["compare", *arguments, "--json", "--jobs", "1"]) == status
        return json.loads(capsys.readouterr().out)

    return run


def test_files_weights_and_strategies(compared):
    record = compared(
        *("normal.json", "paths.txt", *LISTS),
        *("--weights", "average", "--weights", "within:2", "--strategy", "letter-frequency"),
    )
    regrets = {tree["name"]: tree["regrets"]["within:2"] for tree in record["trees"]}
    del regrets["average"]  # its ties are the engine's affair
    assert regrets == {"normal.json": 0, "paths.txt": 1, "within:2": 0, "letter-frequency": 1}
    assert [each["proven_by"] for each in record["objectives"]] == ["average", "within:2"]
    assert len(record["head_to_head"]) == 10


def test_the_first_file_says_what_the_options_do_not(compared):
    greedy = compared("hard.json", "--strategy", "entropy")["trees"][1]
    assert (greedy["scope"], greedy["distribution"]) == ("hard mode", [0, 3, 0, 0, 0])
    trees = compared("hard.json", "--strategy", "entropy", "--mode", "normal")["trees"]
    assert [tree["scope"] for tree in trees] == ["hard mode", "normal mode"]


def test_restrictions_apply_to_what_is_solved_and_are_shown(compared):
    record = compared("paths.txt", *LISTS, "--weights", "average", "--start", "dumpy")
    assert [tree["scope"] for tree in record["trees"]] == [
        "normal mode",
        "normal mode, start dumpy",
    ]
    assert record["objectives"][0]["proven_by"] is None


def test_frontier_and_plot(compared, tmp_path):
    lists = "--answers", "weighted.txt", "--guesses", "guesses.txt"
    hull = compared(*lists, "--frontier", "2", "--plot", "hull.svg")["frontier"]
    assert [(corner["total"], corner["late"]) for corner in hull["corners"]] == [(9, 1), (12, 0)]
    assert "convex hull" in hull["gives"]
    assert "need more than 2" in (tmp_path / "hull.svg").read_text()


def test_other_games(compared):
    greedy_tree(Problem("mastermind:3x3"), "letter-frequency").save("pegs.json")
    assert compared("pegs.json", "--weights", "average")["objectives"][0]["proven_by"] == "average"
    record = compared("--game", "mini-nerdle", "--weights", "average", "--strategy", "entropy")
    assert record["objectives"][0]["best"] == 544


def test_with_nothing_to_compare_the_named_objectives_are_solved_in_both_modes(compared):
    record = compared(*LISTS, "--max-guesses", "3")
    names = ["average", "minimax", "within:2", "within:3", "fewest-losses"]
    assert [each["name"] for each in record["trees"]] == names + [f"{n} (hard)" for n in names]
    assert record["objectives"][2]["modes"]["hard"]["proven_by"] == "within:2 (hard)"
    assert len(compared(*LISTS, "--mode", "hard")["trees"]) == 6


def test_a_shipped_proof_is_used_for_its_very_problem_only(compared):
    def shipped(*options):
        record = compared("--game", "mini-nerdle", "--weights", "average", *options)
        return record["trees"][0]["shipped"], record["objectives"][0]["best"]

    assert shipped() == (True, 544)
    assert shipped("--afresh") == shipped("--max-guesses", "5") == (False, 544)
    assert shipped("--max-guesses", "3") == (False, 545)


def test_a_table_has_its_columns_named(compared, capsys):
    options = ["--table", str(MOWER), "--prior", "Cases", "--weights", "average"]
    assert compared(*options)["columns"]["prior"] == "Cases"
    assert main(["compare", *options, "--jobs", "1"]) == 0
    assert "\ncolumns  names: Fault; target: Fault; prior: Cases" in capsys.readouterr().out


def test_a_mix(compared):
    record = compared(str(MIX), "--weights", "average")
    assert [tree["status"] for tree in record["trees"]] == ["mix", "optimal"]
    assert record["trees"][0]["regrets_number"]["average"] >= 0


def test_no_tree(compared):
    assert compared(*LISTS, "--weights", "1,inf", status=1)["unsolved"] == {"1,inf": "infeasible"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*LISTS, "--frontier", "2", "--mode", "normal", "--mode", "hard"], "for one mode"),
        (["missing.json"], "cannot read missing.json"),
        (["normal.json", "--strategy", "luck"], "invalid choice"),
        (["normal.json", "--weights", "fast"], "unknown weights"),
        (["normal.json", "--frontier", "0"], "from 1 to 6"),
        (["normal.json", "--csv", "--json"], "not allowed with"),
        (["normal.json", "--game", "mini-nerdle"], "answer lists differ"),
        (["normal.json", "--plot", "plot"], "cannot plot"),
    ],
)
def test_bad_input(capsys, arguments, message):
    assert main(["compare", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
