"""`rank --start`, `rank --all`, and the reasons for "infeasible"."""

import csv
import json
import signal

import pytest

from optree import Problem
from optree.cli import main
from optree.cli.solving import infeasible
from tests.brute_force import opener_costs, optimum

SMALL = "mastermind:2x3"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(infeasible, "_SECONDS", 600)
    return lambda command: (main(command.split()), *capsys.readouterr())


def test_second_words_are_in_the_json_of_any_ranking(run):
    plain = json.loads(run(f"rank --game {SMALL} --json")[1])
    status, out, _ = run(f"rank 13 33 --game {SMALL} --start 12 --json")
    record = json.loads(out)
    assert (status, record.keys(), record["complete"]) == (0, plain.keys(), True)
    assert record["ranking"][0].keys() == plain["ranking"][0].keys()
    assert {row["guess"]: row["cost"] for row in record["ranking"]} == {
        word: optimum(Problem(SMALL, start=["12", word])) for word in ("13", "33")
    }


def test_every_opener_as_csv(run):
    status, out, err = run(f"rank --game {SMALL} --all --csv")
    rows = list(csv.DictReader(out.splitlines()))
    assert (status, err) == (0, "Every cost is exact.\n")
    assert {row["guess"]: int(row["cost"]) for row in rows} == opener_costs(Problem(SMALL))
    assert {(row["exact"], row["cost"] == row["lower_bound"]) for row in rows} == {("True", True)}


def test_a_table_that_is_cut_short_says_so(run):
    status, out, _ = run(f"rank --game {SMALL} --all --time-limit 0")
    assert (status, out.count("no tree"), "Exact for 0 of 9 openers" in out) == (1, 10, True)
    assert not json.loads(run(f"rank --game {SMALL} --all --time-limit 0 --json")[1])["complete"]


@pytest.mark.parametrize("command", ["rank slate", "solve --start slate"])
def test_slate_in_hard_mode_says_why_it_is_infeasible(run, command):
    status, out, _ = run(f"{command} --mode hard")
    assert status == 1
    assert " ".join(out.split()).endswith(
        "why after slate:YBYGG, with 5 guesses left, no play is sure to win the 6 answers: "
        "baste caste haste paste taste waste"
    )


def test_a_list_that_cannot_be_won_says_which_words_are_to_blame(run, tmp_path):
    (tmp_path / "words").write_text("bills\ndills\nfills\ncrane\nmouth\n")
    out = run("solve --answers words --max-guesses 2")[1]
    assert out.endswith("these 3 of the 5 answers: bills dills fills\n")


@pytest.mark.parametrize("command", ["rank 12", "solve"])
def test_ctrl_c_during_the_reasons_gives_its_exit_status(run, monkeypatch, command):
    def interrupted(*_):
        signal.raise_signal(signal.SIGINT)
        return []

    monkeypatch.setattr(infeasible, "lost_positions", interrupted)
    status, out, _ = run(f"{command} --game {SMALL} --max-guesses 2")
    assert (status, "infeasible" in out) == (130, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--all --top 3", "takes no words"),
        ("--all --start 12", "one opener"),
        ("--all --checkpoint saved", "checkpoint"),
        ("--start 12 --checkpoint saved", "checkpoint"),
        ("--start 12 --top 0", "1 or more"),
        ("--start 12 --max-guesses 1", "need 2 guesses"),
        ("--start 12 --mode strict", "--after 12:REPLY"),
        ("33 --start 12 --mode strict", "forbids 33"),
        ("99 --start 12", "99"),
        ("--by entropy --pairs", "goes with --by remaining"),
    ],
)
def test_bad_options(run, options, message):
    status, _, err = run(f"rank --game {SMALL} {options}")
    assert (status, message in err) == (2, True)
