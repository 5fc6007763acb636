"""optree solve and optree rank: what they print, and what they refuse."""

import csv
import json
from pathlib import Path

import pytest

from optree import Game, Problem, Tree
from optree.cli import main
from tests.brute_force import FAMILIES, PROBES, opener_costs

ANSWERS = " ".join(FAMILIES[1:3]).split()
LISTS = "--answers answers.txt --guesses guesses.txt --jobs 1"
COSTS = opener_costs(Problem(Game.from_lists(ANSWERS, PROBES), mode="hard", max_guesses=7))
HARD = f"{LISTS} --mode hard --max-guesses 7"
RANKING = sorted(COSTS.items(), key=lambda item: item[::-1])
LEAST = RANKING[0][1]


@pytest.fixture
def optree(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("guesses.txt").write_text("\n".join(PROBES))
    Path("mixed.txt").write_text("shade\nshades\n")
    Path("empty.txt").write_text("")
    Path("unknown.txt").write_text("zzzzz\n")

    def run(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return run


def test_solve_prints_its_claim_and_writes_solver_json(optree):
    status, out, _ = optree(f"solve {HARD}")
    assert (status, out.splitlines()[0]) == (0, f"optimal: no tree costs less than {LEAST}")
    assert Tree.load("solver.json").cost == LEAST
    assert optree("check solver.json")[0] == 0


def test_solve_as_json(optree):
    status, out, _ = optree(f"solve {HARD} --json -o tree.json")
    record, tree = json.loads(out), Tree.load("tree.json")
    assert (status, record["status"]) == (0, "optimal")
    assert record["cost"] == record["lower_bound"] == COSTS[record["opener"]] == LEAST
    assert record["distribution"] == list(tree.distribution)
    assert record["nodes"] > 0
    assert isinstance(record["seconds"], float)


@pytest.mark.parametrize(("weight", "cost"), [("1/3", "5/3"), (10**30, 5 * 10**30)])
def test_costs_in_json_are_exact(optree, weight, cost):
    Path("answers.txt").write_text("shade shake shale shame shape")
    assert (
        json.loads(optree(f"solve {LISTS} --json --weights {weight},{weight}")[1])["cost"] == cost
    )


def test_optimal_is_qualified_by_start_and_openers(optree):
    assert "no tree that starts with flown costs" in optree(f"solve {LISTS} --start FLOWN")[1]
    assert "one of the 9 guesses given" in optree(f"solve {LISTS} --openers guesses.txt")[1]


@pytest.mark.parametrize(
    ("options", "verdict"), [("--max-guesses 2", "infeasible"), ("--time-limit 0", "unknown")]
)
def test_no_tree_is_status_1_and_no_file(optree, options, verdict):
    status, out, _ = optree(f"solve {LISTS} {options} --json")
    record = json.loads(out)
    assert (status, record["status"]) == (1, verdict)
    assert record["cost"] is record["opener"] is record["distribution"] is None
    assert optree(f"solve {LISTS} {options}")[1].startswith(f"{verdict}:")
    assert not Path("solver.json").exists()


def test_a_greedy_tree_is_called_a_heuristic(optree):
    status, out, _ = optree(f"solve {LISTS} --strategy entropy")
    assert (status, out.split(":")[0]) == (0, "heuristic")
    assert "optimal" not in out
    record = json.loads(optree(f"solve {LISTS} --strategy entropy --json")[1])
    assert (record["status"], record["heuristic"]) == ("feasible", "entropy")
    assert Tree.load("solver.json").heuristic == "entropy"


def test_rank_as_a_table_json_and_csv(optree):
    expected = [(word, cost, cost - LEAST) for word, cost in RANKING[:3]]
    record = json.loads(optree(f"rank {HARD} --top 3 --json")[1])
    assert record["complete"]
    assert [(row["guess"], row["cost"], row["gap"]) for row in record["ranking"]] == expected

    rows = csv.DictReader(optree(f"rank {HARD} --top 3 --csv")[1].lstrip("\ufeff").splitlines())
    assert [(row["guess"], int(row["cost"]), int(row["gap"])) for row in rows] == expected

    _, heading, *lines = optree(f"rank {HARD} --top 3")[1].splitlines()
    assert heading.split() == ["guess", "cost", "mean", "worst", "gap"]
    assert [line.split()[:3] for line in lines] == [
        [word, str(cost), f"{cost / len(ANSWERS):.4f}"] for word, cost, _ in expected
    ]


def test_rank_shows_infeasible_words(optree):
    status, out, _ = optree(f"rank shade {LISTS} --max-guesses 2 --json")
    assert (status, json.loads(out)["ranking"][0]["cost"]) == (1, None)
    assert "infeasible" in optree(f"rank shade {LISTS} --max-guesses 2")[1]


def test_rank_says_when_it_was_cut_short(optree):
    assert "Stopped early" in optree(f"rank {LISTS} --time-limit 0")[1]
    _, out, err = optree(f"rank {LISTS} --time-limit 0 --json")
    assert not json.loads(out)["complete"]
    assert "Stopped early" in err


EITHER = [
    ("--answers missing.txt", "cannot read missing.txt"),
    ("--answers empty.txt", "empty.txt"),
    ("--answers mixed.txt", "shades"),
    ("--guesses mixed.txt", "shades"),
    ("--openers unknown.txt", "zzzzz"),
    ("--game chess", "chess"),
    ("--mode easy", "easy"),
    ("--weights 1,2,x", "weight 3"),
    ("--weights 1,-2,3", "weight 2"),
    ("--weights best", "best"),
    ("--weights 1,2,3 --max-guesses 6", "describe 2 guesses"),
    ("--weights 1,1e60,inf", "127"),
    ("--max-guesses 0", "not 0"),
    ("--after zzzzz:BBBBB", "zzzzz"),
    ("--after shade:GGGGY", "GGGGY"),
    ("--after shade:GGB", "GGB"),
    ("--after shade", "not a row"),
    ("--after shade:GGGGG", "already won"),
    ("--after flown:GGGGB", "no listed answer"),
    ("--jobs 0", "jobs"),
    ("--time-limit -1", "time limit"),
    ("--time-limit nan", "time limit"),
    ("--memory lots", "lots"),
    ("--memory 1k", "the tables of replies need"),
    ("--checkpoint missing/run", "cannot write missing/run"),
    ("--checkpoint mixed.txt", "not a checkpoint"),
]
SOLVE = [
    ("--start zzzzz", "zzzzz"),
    ("--start shade,eight --mode hard", "forbids eight after shade:"),
    ("--start shade --openers guesses.txt", "only one"),
    ("-o missing/tree.json", "cannot write missing/tree.json"),
    ("-o .", "directory"),
    ("-o answers.txt", "something else"),
    ("-o same --checkpoint same", "something else"),
    ("--strategy luck", "luck"),
    ("--strategy entropy --checkpoint run", "no --checkpoint"),
]
RANK = [
    ("zzzzz", "zzzzz"),
    ("--top 0", "top"),
    ("--start shade --max-guesses 1", "start"),
    ("shade --openers guesses.txt", "not both"),
    ("eight --mode hard --after shade:GGGBG", "forbids eight"),
    ("--json --csv", "--csv"),
    ("--pairs", "--by remaining"),
]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [("solve", *case) for case in EITHER + SOLVE] + [("rank", *case) for case in EITHER + RANK],
)
def test_bad_input_gets_one_line_before_any_search(optree, monkeypatch, command, options, cause):
    monkeypatch.delattr("optree.search.worker.Worker.pursue")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = optree(f"{command} {LISTS} {options}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_too_little_memory_is_refused_with_the_size_needed(optree):
    status, _, err = optree("solve --memory 10M")
    assert status == 2
    assert "need 58 MB of memory, and the limit is 10 MB" in err
