"""What release 4fb7a4e stored for tables still opens, and never leads to a wrong optimum."""

import io
import shutil

import pytest

from optree import InputError, Problem, Table, solve
from optree.cli import main
from optree.search.schedule.checkpoint import Checkpoint
from tests.tables.old_searches import FOLDER, SEARCHES

pytestmark = pytest.mark.filterwarnings("ignore:.*(rounded|older optree)")


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", [name for name in SEARCHES if name != "wide"])
def test_a_checkpoint_with_shorter_weights_gives_what_a_new_search_does(name):
    def outcome(**running):
        found = command(problem, jobs=1, **running)
        if command is solve:
            return found.status, found.cost, found.lower_bound
        return found.complete, [(entry.guess, entry.cost) for entry in found.entries]

    command, problem = SEARCHES[name][0], SEARCHES[name][1]()
    for _ in range(2):  # the second time, it is a file of today's version
        assert outcome(checkpoint=f"{name}.checkpoint") == outcome()


@pytest.mark.parametrize(("name", "cost"), [("minimax", 32 * 33**4), ("wide", 10 * 1024)])
def test_the_tree_and_the_bounds_that_still_hold_are_kept(name, cost):
    checkpoint = Checkpoint(f"{name}.checkpoint", SEARCHES[name][1](), None)
    checkpoint.load()
    bounds, trees = checkpoint.head_start
    assert trees[0].cost == bounds["bit0"] == cost


@pytest.mark.parametrize("change", [{"weights": "average"}, {"start": "is3"}, {"max_guesses": 7}])
def test_another_problem_s_checkpoint_is_still_refused(change):
    problem = Problem(SEARCHES["minimax"][1]().game, **{"weights": "minimax"} | change)
    with pytest.raises(InputError, match="is for another problem"):
        solve(problem, checkpoint="minimax.checkpoint")


def test_a_checkpoint_that_took_unknown_cells_and_decimals_for_outcomes():
    with pytest.raises(InputError, match=r"unclean.checkpoint: .*--as-written"):
        solve(Table.from_csv("unclean.csv"), checkpoint="unclean.checkpoint")
    table = Table.from_csv("unclean.csv", as_written=True)
    assert solve(table, checkpoint="unclean.checkpoint").cost == 6


def test_a_tree_that_took_them_for_outcomes_is_checked_and_played_so(capsys, monkeypatch):
    assert main(["check", "unclean.json", "--optimal", "--jobs", "1"]) == 0
    assert main(["check", "unclean.json", "--table", "unclean.csv", "--as-written"]) == 0
    assert main(["verdict", "unclean.json", "unclean.csv"]) == 0
    assert "name in 4 of 4" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin", io.StringIO("Mass=4.5\n?\n"))
    assert main(["play", "unclean.json"]) == 0
    assert capsys.readouterr().out.endswith("name: dog\n")
