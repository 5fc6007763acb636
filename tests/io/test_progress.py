import io
import os
import sys

import pytest

from optree.io import progress
from optree.io.progress import Progress
from tests.systems import needs_pty


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Cell(io.StringIO):
    __module__ = "ipykernel.iostream"


class BrokenTerminal(Terminal):
    def write(self, text):
        raise OSError(28, "No space left on device")


def closed():
    stream = io.StringIO()
    stream.close()
    return stream


def count_to_three(monkeypatch, stream, total=3000, shown=True, pause=0):
    monkeypatch.setattr(sys, "stderr", stream)
    for name in ("QUIET_SECONDS", "REDRAW_SECONDS", "LOG_SECONDS"):
        monkeypatch.setattr(progress, name, pause)
    with Progress("counting", total, "sheep", shown=shown) as bar:
        bar.advance(1000)
        bar.show(3000, "asleep")
    return bar.done


def test_a_log_gets_plain_lines(monkeypatch):
    count_to_three(monkeypatch, log := io.StringIO())
    lines = [line.rpartition(", ")[0] for line in log.getvalue().split("\n")]
    assert lines == ["counting: 1,000/3,000 sheep", "asleep: 3,000/3,000 sheep", ""]


@pytest.mark.parametrize("kind", [Terminal, Cell])
@pytest.mark.parametrize(("total", "count"), [(3000, "1,000/3,000 sheep"), (None, "1,000 sheep")])
def test_a_person_gets_one_line_that_is_wiped(monkeypatch, kind, total, count):
    count_to_three(monkeypatch, screen := kind(), total)
    assert count in screen.getvalue()
    assert "\n" not in screen.getvalue()
    assert screen.getvalue().endswith(" \r")


@pytest.mark.parametrize("kind", [Terminal, io.StringIO])
@pytest.mark.parametrize("options", [{"shown": False}, {"pause": 1000}])
def test_a_short_or_quiet_run_shows_nothing(monkeypatch, kind, options):
    count_to_three(monkeypatch, stream := kind(), **options)
    assert stream.getvalue() == ""


@pytest.mark.parametrize("stream", [BrokenTerminal(), closed(), None])
def test_the_work_goes_on_when_nothing_can_be_shown(monkeypatch, stream):
    assert count_to_three(monkeypatch, stream) == 3000


@needs_pty
def test_a_terminal_of_unknown_size_gets_a_bar(monkeypatch):
    monkeypatch.setattr("optree.io.progress.QUIET_SECONDS", 0)
    screen, terminal = os.openpty()
    with open(screen, "rb", 0) as reader, open(terminal, "w") as stream:
        monkeypatch.setattr("sys.stderr", stream)
        with Progress("searching", 4, "openers") as bar:
            bar.advance()
        print("end", file=stream, flush=True)
        shown = b""
        while b"end" not in shown:
            shown += reader.read(4096)
    assert b"1/4 openers" in shown
