import json
import os
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from optree import InputError, load_mix
from optree.cli import main
from optree.words.wordlist import read_words

SAMPLE = Path(__file__).parents[1] / "data" / "mix-v1.json"
WORDS = "bills fills hills kills shade shake shale"


@pytest.fixture
def optree(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text(WORDS)

    def run(command, *paths):
        status = main([*command.split(), *map(str, paths)])
        out, err = capsys.readouterr()
        return status, out or err

    return run


def test_both_bounds_can_be_checked_from_the_files(optree):
    status, out = optree("equilibrium --answers words.txt --gap 0.0001 --json")
    found = json.loads(out)
    lower, upper = Fraction(found["exact_lower"]), Fraction(found["exact_upper"])
    assert (status, found["status"]) == (0, "closed")
    assert found["lower"] <= lower <= upper <= found["upper"] <= found["lower"] + 0.0001

    checked = json.loads(optree("check --json", found["mix_file"])[1])
    assert (checked["valid"], Fraction(checked["cost"])) == (True, upper)
    solved = json.loads(optree("solve --json --answers", found["setter_file"])[1])
    assert solved["cost"] == lower * sum(read_words("mix-setter.txt").values())


@pytest.mark.parametrize("game", ["mastermind --pegs 2 --colours 3", "mini-nerdle"])
def test_the_setters_list_reads_back_in_any_alphabet(game, optree):
    status, out = optree(f"equilibrium --gap 2 --setter mine.txt -o {os.devnull} --game {game}")
    assert status == 0
    assert out.startswith("closed: the game's value is from ")
    assert set(read_words("mine.txt").values()) == {1}


def test_without_a_tree_nothing_is_written(optree):
    status, out = optree("equilibrium --answers words.txt --max-guesses 2 --json")
    found = json.loads(out)
    assert (status, found["status"], found["lower"], found["upper"]) == (
        1,
        "infeasible",
        None,
        None,
    )
    status, out = optree("equilibrium --answers words.txt --time-limit 0")
    assert (status, out.split(":")[0]) == (1, "unknown")
    assert os.listdir() == ["words.txt"]


@pytest.mark.parametrize(
    "options",
    ["-o words.txt", "--setter mix.json", "--checkpoint mix-setter.txt", "-o no/mix.json"],
)
def test_no_file_is_written_over_another(options, optree):
    status, out = optree(f"equilibrium --answers words.txt {options}")
    assert (status, "cannot write" in out, Path("words.txt").read_text()) == (2, True, WORDS)


def test_without_scipy_it_names_the_extra(optree, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    status, out = optree("equilibrium --answers words.txt")
    assert (status, "optree-search[equilibrium]" in out) == (2, True)


def test_a_mix_of_version_1_is_checked_and_played(optree):
    status, out = optree("check", SAMPLE)
    assert (status, out.splitlines()[0]) == (0, "valid: 7 answers replayed, every guess legal")
    with pytest.warns(UserWarning, match="drawn at random"):
        games = {optree("play --answer kills", SAMPLE) for _ in range(25)}
    assert len(games) > 1
    assert {status for status, _ in games} == {0}
    assert len(load_mix(SAMPLE).openers) > 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check --mode hard", "which --mode contradicts"),
        ("play --mode hard", "which --mode contradicts"),
        ("check --optimal", "--optimal is for one tree"),
        ("page", "is a mix of trees"),
    ],
)
def test_a_mix_is_refused_where_it_does_not_fit(command, message, optree):
    status, out = optree(command, SAMPLE)
    assert (status, message in out) == (2, True)


@pytest.mark.parametrize(
    ("change", "expected", "message"),
    [
        ({"upper": 2}, 1, "the recorded upper bound is 2"),
        ({"upper": "much"}, 2, '"upper"'),
        ({"version": 2}, 2, "upgrade optree"),
        ({"shuffled": True}, 2, "only a peg game"),
        ({"positions": []}, 2, '"positions" is empty'),
        ({"positions": [[[0.5, "bills", {}]]]}, 2, "position 0: each choice must be"),
        ({"positions": [[[1, "bills", {}]]]}, 1, "there is no next guess"),
    ],
)
def test_a_damaged_mix_is_not_believed(change, expected, message, optree):
    Path("bad.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    status, out = optree("check bad.json")
    assert (status, message in out) == (expected, True)
    with pytest.raises(InputError, match=message):
        load_mix("bad.json")
