"""optree as a process of its own, on a problem whose proof never ends and on one that is quick."""

import itertools
import json
import os
import random
import re
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from string import ascii_lowercase

from optree import Tree
from optree.check.replay import check_tree
from tests.systems import APART, send

ENDLESS = "--answers endless.txt --max-guesses 30"
QUICK = "--game mastermind --pegs 3 --colours 4"
QUICK_OPTIMUM = 206
PATIENCE = 120  # seconds

# It leaves a file once it has a tree, and has short waits.
PROGRAM = """
import signal, sys
from optree.cli import main
from optree.io import progress
from optree.search.run import Run
from optree.search.schedule import checkpoint
progress.LOG_SECONDS, checkpoint.INTERVAL, tick = 0, 0.2, Run._tick
def noting_a_tree(run):
    tick(run)
    if run.schedule and run.schedule.best_tree:
        open("has-tree", "w").close()
Run._tick = noting_a_tree
{}
sys.exit(main())
"""


def write_endless_list():
    words = ["".join(letters) for letters in itertools.product(ascii_lowercase, repeat=3)]
    Path("endless.txt").write_text("\n".join(random.Random(1).sample(words, 500)))


@contextmanager
def started(line, prelude=""):
    """`line` may end as in a shell, by redirecting a stream (`2>log`) or closing it (`>&-`)."""
    words, is_errors, target = re.fullmatch(r"(.*?)(?: (2)?> ?(\S+))?", line).groups()
    command = [sys.executable, "-c", PROGRAM.format(prelude), *shlex.split(words)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **APART}
    with ExitStack() as stack:
        if target == "&-":
            options["preexec_fn"] = lambda: os.close(2 if is_errors else 1)
        elif target:
            options["stderr" if is_errors else "stdout"] = stack.enter_context(open(target, "wb"))
        child = stack.enter_context(subprocess.Popen(command, **options))
        stack.callback(child.kill)
        yield child


def wait_until(is_reached, child):
    deadline = time.monotonic() + PATIENCE
    while not is_reached():
        assert child.poll() is None, child.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.05)


def ending(child):
    """The exit status, the output, and the lines of standard error that are not progress."""
    out, err = (stream or b"" for stream in child.communicate(timeout=PATIENCE))
    assert b"\r" not in err
    lines = [line for line in err.decode().splitlines() if " openers, " not in line]
    return child.returncode, out.decode(), lines


def finished(line, prelude=""):
    with started(line, prelude) as child:
        return ending(child)


def stopped(line, number, prelude=""):
    """The ending of a search that gets a signal once it has a tree."""
    with started(line, prelude) as child:
        wait_until(Path("has-tree").exists, child)
        send(child, number)
        return ending(child)


def assert_saved(out, status):
    """The printed result is that of the saved tree, which is valid, and no draft is left."""
    record = json.loads(out)
    tree = Tree.load(record["tree_file"])
    assert record["status"] == tree.status == status
    assert 0 < record["lower_bound"] == tree.lower_bound <= record["cost"]
    assert check_tree(tree, record["cost"]).error is None
    assert not [*Path().glob(".*.tmp")]
    return record
