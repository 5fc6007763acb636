"""However a run ends, the best tree is saved, the result is printed, and the status says why."""

import json
import os
import signal
from pathlib import Path

import pytest

from optree import Tree
from tests.cli.child import (
    ENDLESS,
    QUICK,
    QUICK_OPTIMUM,
    assert_saved,
    ending,
    finished,
    started,
    stopped,
    wait_until,
    write_endless_list,
)
from tests.systems import KILL_SELF, SIGNALS, STOP, not_on_windows, send

needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
needs_closing = not_on_windows("way to start a program with a stream closed")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    write_endless_list()


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal(number):
    status, out, errors = stopped(f"solve {ENDLESS} --json --checkpoint run", number)
    assert (status, errors) == (128 + number, [])
    cost = assert_saved(out, "feasible")["cost"]
    if number == STOP:
        status, out, _ = finished(f"solve {ENDLESS} --json --checkpoint run --time-limit 0")
        assert (status, assert_saved(out, "feasible")["cost"]) == (0, cost)


def test_more_ctrl_c_while_the_files_are_written():
    prelude = "import os; os.fsync = lambda _: signal.raise_signal(signal.SIGINT)"
    status, out, errors = stopped(f"solve {ENDLESS} --json", signal.SIGINT, prelude)
    assert (status, errors) == (130, [])
    assert_saved(out, "feasible")


def test_another_signal_while_the_process_exits():
    prelude = "import atexit; atexit.register(signal.raise_signal, signal.SIGTERM)"
    assert stopped(f"solve {ENDLESS}", STOP, prelude)[::2] == (128 + STOP, [])


def test_a_signal_with_many_jobs():
    status, out, errors = stopped(f"solve {ENDLESS} --json --jobs 64", STOP)
    assert (status, errors) == (128 + STOP, [])
    assert_saved(out, "feasible")


def test_a_signal_to_a_ranking():
    status, out, _ = stopped(f"rank {ENDLESS} --json", STOP)
    record = json.loads(out)
    assert (status, record["complete"], record["ranking"]) == (128 + STOP, False, [])
    assert 0 < record["unsettled"][0]["lower_bound"] < record["unsettled"][0]["cost"]


@pytest.mark.parametrize(
    "redirect",
    [
        pytest.param("2>/dev/full", marks=needs_full_device),
        pytest.param("2>&-", marks=needs_closing),
    ],
)
def test_no_standard_error(redirect):
    status, out, _ = stopped(f"solve {ENDLESS} --json {redirect}", STOP)
    assert status == 128 + STOP
    assert_saved(out, "feasible")


def test_a_log_gets_plain_lines():
    assert stopped(f"solve {ENDLESS} 2>log", STOP)[0] == 128 + STOP
    log = Path("log").read_bytes()
    assert log.splitlines()[-1].startswith(b"best ")
    assert b"\r" not in log
    assert b"\x1b" not in log


@pytest.mark.parametrize(
    "redirect",
    [pytest.param(">/dev/full", marks=needs_full_device), pytest.param(">&-", marks=needs_closing)],
)
def test_no_standard_output(redirect):
    status, _, [error] = finished(f"solve {QUICK} {redirect}")
    assert status == 2
    assert error.startswith("optree: cannot write to standard output")
    assert Tree.load("solver.json").cost == QUICK_OPTIMUM


@needs_full_device
def test_a_checkpoint_on_a_full_disk():
    status, out, [warning] = finished(f"solve {QUICK} --json --checkpoint /dev/full")
    assert status == 0
    assert "No space left on device; the checkpoint is not up to date" in warning
    assert_saved(out, "optimal")


@needs_full_device
def test_a_tree_on_a_full_disk_is_saved_elsewhere():
    status, out, [error] = finished(f"solve {QUICK} --json -o /dev/full")
    assert status == 2
    assert error.endswith(f"the tree is in {assert_saved(out, 'optimal')['tree_file']}")


def test_more_memory_than_there_can_be():
    status, out, errors = finished(f"solve {QUICK} --json --memory 99999999999999999999T")
    assert (status, out, len(errors)) == (2, "", 1)


def test_running_out_of_memory():
    prelude = (
        "from optree.search.worker import Worker; import os; pursue = Worker.pursue\n"
        "Worker.pursue = lambda *a: bytes(2**60) if os.path.exists('has-tree') else pursue(*a)"
    )
    status, out, [error] = finished(f"solve {ENDLESS} --json", prelude)
    assert (status, "out of memory" in error) == (2, True)
    assert_saved(out, "feasible")


def test_the_time_limit_stops_the_certificate():
    prelude = (
        "from optree.certificate import write; real = write.write_certificate\n"
        "def late(*a, clock, **o):\n"
        "    clock.limit = 0\n"
        "    return real(*a, clock=clock, **o)\n"
        "write.write_certificate = late"
    )
    status, out, errors = finished(f"solve {QUICK} --json --certificate proof --jobs 1", prelude)
    assert (status, errors) == (0, ["No certificate was written, because the time ran out."])
    assert not Path("proof").exists()
    assert_saved(out, "optimal")


def test_the_draft_of_a_killed_run_is_removed_on_resuming():
    line = f"solve {QUICK} --json --checkpoint run"
    prelude = f"import os; os.fsync = lambda _: {KILL_SELF}"
    assert finished(line, prelude)[1:] == ("", [])
    assert [*Path().glob(".run.*.tmp")]
    assert_saved(finished(line)[1], "optimal")


def test_a_finished_checkpoint_gives_the_same_bytes_with_no_time():
    line = "solve --game mini-nerdle --json --checkpoint run"
    assert finished(line)[::2] == finished(f"{line} --time-limit 0 -o again.json")[::2] == (0, [])
    assert Path("again.json").read_bytes() == Path("solver.json").read_bytes()


def test_a_stop_before_the_ties_are_broken_is_noted():
    prelude = (
        "import time; from optree.search.worker import Worker\n"
        "def waiting(worker, *_):\n"
        "    open('proven', 'w').close()\n"
        "    while not worker._stopped: time.sleep(0.01)\n"
        "Worker.shorten = waiting"
    )
    with started(f"solve {QUICK} --json", prelude) as child:
        wait_until(Path("proven").exists, child)
        send(child, STOP)
        status, out, [note] = ending(child)
    assert (status, "before it had broken the ties" in note) == (128 + STOP, True)
    assert_saved(out, "optimal")
