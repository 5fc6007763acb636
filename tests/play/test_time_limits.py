"""What a player gets when a search runs out of time."""

import warnings

from optree import Game, Problem, Result
from optree.cli import main
from optree.play.advice import Adviser
from optree.play.board import Board
from optree.search.api import Searches
from optree.search.report import Report


def test_a_player_is_not_told_about_ties(monkeypatch):
    monkeypatch.setattr(Report, "lacks_tie_break", True)
    board = Board(Problem(Game.from_lists(["bumpy", "dumpy", "jumpy", "cigar"])))
    with warnings.catch_warnings(action="error"):
        assert Adviser(60, jobs=1).advise(board).note == "solved exactly"


def test_a_table_with_no_tree_in_time_is_played_greedily(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(Searches, "solve", lambda *_, **__: Result("unknown", None, 0))
    (tmp_path / "pets.csv").write_text("pet,fur,barks\ncat,yes,no\ndog,yes,yes\nfish,no,no\n")
    command = ["play", "--table", str(tmp_path / "pets.csv"), "--answer", "cat"]
    assert main(command) == 0
    assert "pet: cat" in capsys.readouterr().out
    assert main([*command, "--max-guesses", "1"]) == 2
