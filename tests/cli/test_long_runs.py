"""optree solve as a process of its own: finished, out of time, interrupted and killed."""

import gzip
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from optree import Tree
from optree.check.replay import check_tree
from optree.cli import main
from tests.cli.child import PATIENCE, wait_until
from tests.systems import APART, KILLED, send

# Short waits, so that a checkpoint shows how far the child has got.
CHILD = """
import sys
from optree.cli import main
from optree.search.schedule import checkpoint
checkpoint.INTERVAL = 0.2
sys.exit(main())
"""
# The rest of Wordle's proof can be quicker than a checkpoint, so the jobs wait there for the kill.
HOLD_FAR_INTO_THE_PROOF = """
import threading
from optree.search.schedule.schedule import Schedule
from optree.search.worker import Worker
going, report, pursue = threading.Event(), Schedule.report, Worker.pursue
going.set()
def report_and_hold(schedule, *given):
    report(schedule, *given)
    if len(schedule.proof.open) < 10_000:
        going.clear()
Schedule.report = report_and_hold
Worker.pursue = lambda *given: going.wait() and pursue(*given)
"""
WORDLE_OPTIMUM = 7920


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def solving_until(reached, *options, prelude=""):
    """A child process, once the search in its checkpoint has reached some point."""
    program = prelude + CHILD
    command = [sys.executable, "-c", program, "solve", "--json", "--checkpoint", "run", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **APART
    ) as child:
        try:
            wait_until(lambda: Path("run").exists() and reached(saved_search()), child)
            yield child
        finally:
            child.kill()


def saved_search():
    return json.loads(gzip.decompress(Path("run").read_bytes()))["search"]


def has_a_tree(search):
    return bool(search["proof"]["best"])


def is_far_into_the_proof(search):
    return len(search["proof"]["open"]["guess"]) < 10_000


def assert_feasible(record, optimum):
    tree = Tree.load("solver.json")
    assert record["status"] == tree.status == "feasible"
    assert 0 < record["lower_bound"] == tree.lower_bound <= optimum <= record["cost"]
    assert check_tree(tree, record["cost"]).error is None


def test_wordle_is_proven_across_a_kill(capsys):
    with solving_until(
        is_far_into_the_proof, "--jobs", "1", prelude=HOLD_FAR_INTO_THE_PROOF
    ) as child:
        child.kill()
    assert child.returncode == KILLED
    assert not Path("solver.json").exists()

    assert main(["solve", "--json", "--checkpoint", "run"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["status"], record["opener"]) == ("optimal", "salet")
    assert record["cost"] == record["lower_bound"] == WORDLE_OPTIMUM
    # The best tree of the best opener, found with no kill and no checkpoint.
    assert main(["solve", "--start", "salet", "-o", "salet.json"]) == 0
    assert Tree.load("solver.json").root == Tree.load("salet.json").root


def test_ctrl_c_saves_the_best_tree_so_far_and_so_does_the_time_limit(capsys):
    with solving_until(has_a_tree, "--mode", "hard", "--jobs", "2") as child:
        send(child, signal.SIGINT)
        out, err = child.communicate(timeout=PATIENCE)
    assert child.returncode == 130
    assert b"Traceback" not in err
    assert_feasible(json.loads(out), 8122)

    Path("solver.json").unlink()
    resumed = ["solve", "--mode", "hard", "--checkpoint", "run", "--time-limit", "0.05"]
    assert main([*resumed, "--json"]) == 0
    assert_feasible(json.loads(capsys.readouterr().out), 8122)
    assert main(resumed) == 0
    assert capsys.readouterr().out.startswith("feasible: out of time, and not proven best")
