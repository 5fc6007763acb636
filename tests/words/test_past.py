"""Past answers are less likely, and still possible."""

import hashlib
import json
from pathlib import Path

import pytest

from optree import Game, InputError, Player, Problem, Table, Tree, greedy_tree
from optree.cli import main
from optree.formats.reading import shipped_tree
from optree.words.builtin.history import shipped_history

OWN = Game.from_lists({"bumpy": 1, "dumpy": 2, "jumpy": 3, "cigar": 5})
LIVE = ["--game", "wordle-live"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("all").write_text(json.dumps(dict(OWN.weight_of)))
    Path("past").write_text("DUMPY\ncubit\n")
    Path("more").write_text("jumpy\ndumpy\n")


@pytest.mark.parametrize(
    "past", ["past", Path("past"), ["DUMPY", "cubit"], [Path("past"), "dumpy"]]
)
def test_the_other_answers_become_23_times_as_likely(past):
    priors = {"bumpy": 23, "dumpy": 2, "jumpy": 69, "cigar": 115}
    with pytest.warns(UserWarning, match="ignored 1 word not among .* such as cubit"):
        assert Problem(OWN, past=past).game.weight_of == priors


def test_a_history_replaces_the_one_before_and_named_weights_follow():
    first = Problem(OWN, weights="minimax", past=["dumpy"])
    assert first.replace(past=["cigar"]) == Problem(OWN, weights="minimax", past=["cigar"])
    assert first.replace(past=False) == Problem(OWN, weights="minimax")
    assert Game.named("wordle").with_past().with_past([]) is Game.named("wordle")


def test_the_games_that_trees_name_never_change():
    def digest(name):
        priors = sorted(Game.named(name).weight_of.items())
        return hashlib.sha256(repr(priors).encode()).hexdigest()[:16]

    assert Problem("wordle-live", past=True).game.name == "wordle-live:past-2025-09-29"
    assert digest("wordle-live") == "0d6de4b6aad934f2"
    assert digest("wordle-live:past-2025-09-29") == "12fdceceb000041e"


def test_a_tree_records_its_history_and_options_are_held_to_it(capsys):
    options = ["--answers", "all", "--past", "past", "--past", "more"]
    assert main(["solve", *options, "--jobs", "1", "-o", "tree.json"]) == 0
    game = Tree.load("tree.json").problem.game
    assert (game.past, game.weight_of["jumpy"], game.weight_of["cigar"]) == (
        {"dumpy", "jumpy"},
        3,
        115,
    )
    assert main(["check", "tree.json", "--past", "more"]) == 0
    assert main(["check", "tree.json", "--past", "past"]) == 2
    assert "--past contradicts" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--past", "tree.json"], "that is a tree or a mix"),
        (["rank", "--past", "salet", "crane"], "put --past last"),
        (["solve", "--game", "mini-nerdle", "--past"], "name a file of your own"),
    ],
)
def test_mistakes(arguments, message, capsys):
    greedy_tree(Problem(OWN)).save("tree.json")
    assert main(arguments) == 2
    assert message in capsys.readouterr().err


def test_a_history_that_changes_nothing_is_pointed_out():
    with pytest.warns(UserWarning, match="no word that is an answer"):
        assert Problem(OWN, past=["past.txt"]) == Problem(OWN)
    with pytest.raises(InputError, match="not for a table"):
        Problem(Table.from_records([{"name": "a", "t": "x"}, {"name": "b", "t": "y"}]), past=True)


@pytest.mark.parametrize("answer", ["cubit", "emoji"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_real_answers_that_no_list_has_are_won(answer, mode, capsys):
    with pytest.warns(UserWarning, match="end on 29 September 2025"):
        assert main(["play", *LIVE, "--mode", mode, "--answer", answer, "--past"]) == 0
    said = "".join(capsys.readouterr())
    assert f"guesses: {answer}" in said
    assert "mistyped" not in said


def test_with_a_later_history_play_keeps_the_shipped_opener():
    later = Problem("wordle-live", past=[*shipped_history(), "geese"])
    advice = Player(later).advice
    assert advice.guess == Tree.load(shipped_tree("wordle-live-past")).opener
    assert advice.note == "best for the past answers up to 29 September 2025, not proven here"
