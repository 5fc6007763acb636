"""Every command that takes a table, as a user runs it."""

import io
import json
import re
from pathlib import Path

import pytest

from optree.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
MOWER = ["--table", EXAMPLES / "mower.csv", "--prior", "Cases"]
MOWER += ["--costs", EXAMPLES / "mower-minutes.csv"]
COST = 657
pytestmark = pytest.mark.filterwarnings("ignore:.*no test separates")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main([*map(str, arguments)]), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_solve_check_rank_and_compare_agree(run):
    status, output, _ = run("solve", *MOWER, "--json")
    result = json.loads(output)
    assert (status, result["status"], result["cost"]) == (0, "optimal", COST)
    checked = json.loads(run("check", "solver.json", *MOWER, "--optimal", "--json")[1])
    assert (checked["valid"], checked["optimum"], checked["mistakes"]) == (True, COST, [])
    ranking = json.loads(run("rank", *MOWER, "--json")[1])["ranking"]
    assert (len(ranking), ranking[0]["cost"]) == (6, COST)
    status, output, _ = run("compare", "solver.json", "--strategy", "entropy")
    assert status == 0
    assert str(COST / 100) in output  # with priors, it shows the cost of one case


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", "solver.json", "--weights", "1,2,3"],
        ["compare", "solver.json", "--strategy", "entropy"],
        ["compare", *MOWER[:4], "--frontier", "2"],
        ["rank", *MOWER],
    ],
)
def test_a_table_has_rows_and_tests_in_every_report(run, arguments):
    run("solve", *MOWER)
    status, output, _ = run(*arguments)
    assert status == 0
    assert not re.search("answer|guess|win", output)


def test_trees_under_other_costs_are_refused_with_that_reason(run):
    run("solve", *MOWER)
    run("solve", *MOWER[:4], "-o", "free.json")
    assert "costs" in run("compare", "solver.json", "free.json")[2]
    assert "only the priors may differ" in run("score", "free.json", *MOWER)[2]


def test_a_checkpoint_resumes_and_belongs_to_its_costs(run):
    for _ in range(2):
        assert f"less than {COST}" in run("solve", *MOWER, "--checkpoint", "state")[1]
    assert run("solve", *MOWER[:4], "--checkpoint", "state")[0] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", *MOWER, "--weights", "minimax"], "rise evenly"),
        (["solve", *MOWER, "--certificate", "proof"], "certificate"),
        (["solve", "--table", "faults.csv", "-o", "faults.csv"], "faults.csv"),
        (["check", "solver.json", *MOWER[:4]], "contradicts"),
        (["check", "solver.json", "--game", "wordle"], "contradicts"),
        (["analyze", "--tree", "solver.json", "a"], "does not take a table"),
        (["play", "solver.json", "--boards", "2"], "does not take a table"),
        (["play", "solver.json", "--answer", "Faild coil"], "did you mean"),
        (["rank", *MOWER, "--by", "remaining"], "does not take a table"),
        (["export", "solver.json", "-f", "selby"], "is for word games"),
    ],
)
def test_refusals(run, faults, arguments, message):
    run("solve", *MOWER)
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "")
    assert message in errors


def test_play_asks_and_takes_back(run, faults):
    typed = "loud\nHUM \n"
    status, output, errors = run("play", "--table", faults, "--prior", "Share", typed=typed)
    assert (status, output.splitlines()[-1]) == (0, "Fault: Blocked pump")
    assert "not an outcome" in errors
    run("solve", "--table", faults, "--prior", "Share")
    assert run("play", "solver.json", typed="none\nlist\nundo\nsqueal\n")[1].splitlines() == [
        "1. Noise? [none, Squeal, hum] (5 rows left)",
        "2. Has power? [yes, no] (2 rows left)",
        "Blown fuse (83.3%), Dead lamp (16.7%)",
        "1. Noise? [none, Squeal, hum] (5 rows left)",
        "Fault: Loose belt (66.7%) or Worn bearing (33.3%) (no test separates them)",
    ]
    assert run("play", "solver.json", typed="none\ny\n")[1].endswith("Fault: Dead lamp\n")
    assert run("play", "solver.json", "--answer", "dead lamp")[1].endswith("Fault: Dead lamp\n")
    assert run("play", "solver.json", typed="what\n")[0] == 2


def test_names_stay_text_and_an_outcome_comes_before_a_command(run):
    Path("t.csv").write_text('name,"<b>*a*""</b>"\n[x](y),undo\n# z_1,#2\n')
    run("solve", "--table", "t.csv")
    assert run("play", "solver.json", typed="undo\n")[1].endswith("name: [x](y)\n")
    assert run("play", "solver.json", typed="#2\n")[1].endswith("name: # z_1\n")
    assert run("export", "solver.json", "-f", "markdown")[1].splitlines()[-4:] == [
        r'### 1. \<b\>\*a\*"\</b\>?',
        "",
        r"- **undo**: *\[x\](y)*",
        r"- **\#2**: *\# z\_1*",
    ]
    assert r'q1 [label="<b>*a*\"</b>?"]' in run("export", "solver.json", "-f", "dot")[1]


def test_a_table_that_needs_no_test(run):
    Path("t.csv").write_text("name,kind,size\na,x,1\nb,x,2\n")
    table = ["--table", "t.csv", "--target", "kind"]
    for _ in range(2):
        assert "less than 0" in run("solve", *table, "--checkpoint", "state")[1]
    assert run("check", "solver.json", "--optimal")[0] == 0
    assert run("play", "solver.json")[1] == "kind: x (a, b)\n"
    assert run("export", "solver.json", "-f", "markdown")[1].endswith("- *x* (a, b)\n")
    assert run("rank", *table)[0] == 2


def test_rows_that_run_out_of_tests_are_said_to(run, faults):
    table = ["--table", faults, "--ignore", "Share"]
    assert run("solve", *table, "--max-guesses", 1)[1].startswith("infeasible")
    assert "never: 2" in run("solve", *table, "--weights", "1,5")[1]
    assert "not settled" in run("play", "solver.json", typed="none\n")[1]


def test_the_manual_s_example_with_an_unknown_cell_and_a_measure(run):
    output = run("solve", "--table", EXAMPLES / "mower-measured.csv", *MOWER[2:], "--jobs", 1)[1]
    assert output.startswith("optimal: no tree costs less than 459\n")
    page = (EXAMPLES.parent / "docs/guide/tables.md").read_text()
    lines = page.split("$ optree play mower.json\n")[1].split("```")[0].splitlines()
    typed = "\n".join(line.removeprefix("> ") for line in lines[1::2])
    assert run("play", "solver.json", typed=typed)[1].splitlines() == lines[::2]
