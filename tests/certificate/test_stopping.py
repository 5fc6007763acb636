"""optree solve --certificate as a process of its own, stopped while it writes."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from optree import Tree
from optree.cli import main
from tests.systems import APART, KILLED, SIGNALS, send

# A quick search, and then a writer whose two processes check their clock for ever.
CHILD = """
import os, pathlib, sys, time
from optree.certificate import write
from optree.certificate.sections import OutOfTime
from optree.cli import main

def endless(problem, goal, openers, clock):
    pathlib.Path(f"../{os.getpid()}.worker").touch()
    while not clock.is_up:
        time.sleep(0.02)
    raise OutOfTime

write.sections_for, write.OPENERS_TO_A_TASK = endless, 1
sys.exit(main())
"""
SOLVE = ["solve", "--game", "mastermind:2x3", "--json", "--certificate", "proof", "--jobs", "2"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (tmp_path / "run").mkdir()
    monkeypatch.chdir(tmp_path / "run")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers():
    return [int(name.split(".")[0]) for name in os.listdir("..") if name.endswith(".worker")]


@contextmanager
def writing():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", CHILD, *SOLVE]
    with subprocess.Popen(command, **APART, **pipes) as child:
        try:
            wait_until(lambda: child.poll() is not None or len(workers()) == 2)
            yield child
        finally:
            if child.poll() is None:
                parent = psutil.Process(child.pid)
                for process in parent, *parent.children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                child.communicate(timeout=120)


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_keeps_the_tree_and_leaves_no_process_or_draft(number):
    with writing() as child:
        send(child, number)
        # Every process that it started holds these pipes, so they close when the last has ended.
        printed, errors = child.communicate(timeout=120)
    assert child.returncode == 128 + number
    assert json.loads(printed)["status"] == Tree.load("solver.json").status == "optimal"
    assert errors == "No certificate was written, because the run was interrupted.\n"
    assert os.listdir() == ["solver.json"]


def test_the_processes_end_if_the_command_is_killed():
    with writing() as child:
        child.kill()
        child.communicate(timeout=120)  # the pipes close when the last process has ended
    assert child.returncode == KILLED


def test_the_next_run_removes_the_draft_of_a_killed_one():
    with writing():
        pass
    assert any(name.startswith(".proof.") for name in os.listdir())
    assert main(SOLVE) == 0
    assert sorted(os.listdir()) == ["proof", "solver.json"]
