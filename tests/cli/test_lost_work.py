"""No command destroys a file that it uses, an earlier result, or what its search had found."""

import json
import os
from argparse import ArgumentParser
from pathlib import Path

import pytest

from optree import InputError, Tree, load_mix
from optree.cli import COMMANDS, main, module_of
from optree.cli.files import read, written
from optree.search.run import Run
from optree.search.schedule.jobs import Threads
from tests.cli.child import QUICK, QUICK_OPTIMUM, finished
from tests.systems import symlink

SOLVE = f"solve {QUICK} --jobs 1"
GREEDY = f"solve {QUICK} --strategy worst-bucket"
LIST = "--answers list.txt"

# What an option that takes free text may stand for, if it is not a file.
NOT_FILES = {
    *("ADDRESS", "COLUMN", "FROM, TO", "GUESS[:REPLY]", "LETTERS", "NAME", "PATTERN", "SEPARATOR"),
    *("SIZE", "TEXT", "URL", "W", "WORD", "WORD:REPLY", "WORD[,WORD...]"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("\n".join(["crane", "slate", "pious", "dumpy"]))
    Path("table.csv").write_text("name,legs\ncat,4\nhen,2\n")


def run(line):
    return main(line.split())


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_every_option_that_names_a_file_says_whether_it_is_read_or_written(name):
    parser = ArgumentParser()
    module_of(name).configure(parser)
    for action in parser._actions:
        is_free_text = action.nargs != 0 and not action.choices and action.type in (None, str, Path)
        if action.metavar in ("FILE", "TREE") or (is_free_text and action.metavar not in NOT_FILES):
            assert action.type in (read, written), f"{action.dest} needs type=read or type=written"


@pytest.mark.parametrize(
    "line",
    [
        "words list.txt -o list.txt",
        "words list.txt --dropped new -o ./new",
        "words table.csv --block list.txt --dropped list.txt",
        f"export tree.json {LIST} -o list.txt",
        f"import tree.json {LIST} -o symbolic",
        "import tree.json",
        f"page tree.json {LIST} -o hard",
        "export tree.json --table table.csv -o here/table.csv",
        f"ladder {LIST} --page list.txt",
        "solve --exclude table.csv --exclude hard --certificate list.txt",
        f"solve {LIST} -o dangling --checkpoint here/new",
        "compare tree.svg --plot tree.svg",
        f"equilibrium {LIST} -o new.search --checkpoint new",
        "equilibrium --answers mix-setter.txt",
        "rank --openers list.txt --checkpoint list.txt",
    ],
)
def test_no_output_is_an_input_or_another_output(line, capsys):
    run(f"solve {LIST} --jobs 1 -o tree.json")
    os.link("list.txt", "hard")
    links = {"symbolic": "list.txt", "here": ".", "dangling": "new", "tree.svg": "tree.json"}
    for name, target in (links | {"mix-setter.txt": "list.txt"}).items():
        if name in line:  # where there are no symbolic links, the other cases still run
            symlink(target, name)
    before = contents()
    assert run(line) == 2
    assert "uses it for something else" in capsys.readouterr().err
    assert contents() == before


def test_standard_output_is_an_output_too():
    status, _, [error] = finished(f"{SOLVE} --json > solver.json")
    assert (status, "standard output goes there" in error) == (2, True)


def test_the_default_file_gets_the_new_tree_and_the_earlier_one_is_kept(capsys):
    run(SOLVE)
    run(GREEDY)
    assert "the earlier solver.json is kept as solver.1.json" in capsys.readouterr().err
    assert Tree.load("solver.json").heuristic
    assert Tree.load("solver.1.json").cost == QUICK_OPTIMUM
    for line in SOLVE, SOLVE, GREEDY, SOLVE:  # what is outdone, or kept already, needs no copy
        run(line)
    assert sorted(map(str, Path().glob("solver*"))) == ["solver.1.json", "solver.json"]
    Path("solver.json").write_text("notes")
    run(f"solve {LIST} --jobs 1")
    another = Path("solver.json").read_text()
    run(SOLVE)
    assert [Path(f"solver.{n}.json").read_text() for n in (2, 3)] == ["notes", another]


def test_the_same_for_a_page():
    run(SOLVE)
    run("page solver.json --title first")
    first = Path("solver.html").read_text()
    run("page solver.json --title second")
    assert Path("solver.1.html").read_text() == first != Path("solver.html").read_text()


def test_a_named_file_keeps_the_better_tree_of_one_problem(capsys):
    run(f"{GREEDY} -o tree.json")
    run(f"{SOLVE} -o tree.json")
    best = Path("tree.json").read_text()
    assert not capsys.readouterr().err
    assert run(f"{GREEDY} -o tree.json --json") == 0
    out, err = capsys.readouterr()
    assert Tree.load(json.loads(out)["tree_file"]).heuristic
    assert "tree.json holds a better tree, and stays: this one is in tree.1.json" in err
    for command in "import", "export -f dot", "page":
        assert run(f"{command} tree.1.json -o tree.json") == 0
    assert Path("tree.json").read_text() == best
    run(f"solve {LIST} --jobs 1 -o tree.json")
    assert not Tree.load("tree.json").problem.game.name


def test_a_proof_is_not_replaced_by_the_same_tree_without_it():
    run(f"solve {LIST} --jobs 1 -o tree.json")
    run("export tree.json -o tree.csv")
    assert run(f"import tree.csv {LIST} -o tree.json") == 0
    assert Tree.load("tree.json").status == "optimal"


def test_a_named_file_keeps_the_better_mix_and_its_setter():
    pytest.importorskip("scipy")
    line = "equilibrium --game mastermind:2x3 --jobs 1 -o m.json --gap"
    run(f"{line} 0")
    before = contents()
    run(f"{line} 5")
    assert before.items() < contents().items()
    assert load_mix("m.1.json") != load_mix("m.json")


@pytest.mark.filterwarnings("ignore:the cost is proven")
@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("solve", "cost"),
        ("rank --top 2", "ranking"),
        ("rank --start 123", "ranking"),
        ("rank --all", "ranking"),
        ("compare --weights average --weights minimax", "trees"),
        ("compare --frontier 3", "frontier"),
        ("equilibrium --gap 0", "mix_file"),
        ("check greedy.json --optimal", "mistakes"),
    ],
)
def test_what_a_search_has_found_outlives_an_error(line, found, monkeypatch, capsys):
    """The jobs fail as a cluster's do when its scheduler dies: here, at the very last task."""
    if line.startswith("equilibrium"):
        pytest.importorskip("scipy")
    run(f"{GREEDY} -o greedy.json")
    line, submit, tasks, most = f"{line} {QUICK} --jobs 1 --json", Threads.submit, [], None

    def failing(jobs, *task):
        tasks.append(task)
        if most and len(tasks) >= most:
            raise InputError("lost the connection")
        return submit(jobs, *task)

    monkeypatch.setattr(Threads, "submit", failing)
    assert run(line) == 0
    most = len(tasks)
    tasks.clear()
    capsys.readouterr()
    assert run(line) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)[found]
    assert err.endswith("optree: lost the connection\n")


def test_an_error_in_the_first_search_of_an_equilibrium_leaves_a_mix(monkeypatch):
    pytest.importorskip("scipy")

    def failing(search):
        if search.schedule and search.schedule.best_tree:
            raise InputError("lost the connection")

    monkeypatch.setattr(Run, "_search", lambda *a, search=Run._search: search(*a) or failing(a[0]))
    assert run(f"equilibrium {QUICK} --jobs 1") == 2
    assert run("check mix.json") == 0
