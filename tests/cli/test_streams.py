"""Letters and colours reach a pipe or a Windows console whole, whatever the system's code page."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.systems import APART, ON_WINDOWS

OPTREE = [sys.executable, "-m", "optree"]
LIST = ["--answers", "слова.txt"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("слова.txt").write_text("кот\nкит\nток\nрот\n", encoding="utf-8")
    if not ON_WINDOWS:
        monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # what pipes have there


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_pipes_carry_utf_8(mark):
    command = [*OPTREE, "candidates", *LIST, "кот", "--share", "-"]
    done = subprocess.run(command, input=f"{mark}🟩⬛🟩\r\n".encode(), **PIPES)
    assert (done.returncode, done.stdout.decode()) == (0, "кит\n")


def test_an_error_names_a_file_in_its_own_letters():
    done = subprocess.run([*OPTREE, "solve", "--answers", "нет.txt"], **PIPES)
    assert done.stderr.decode() == "optree: cannot read нет.txt: No such file or directory\n"


def test_a_reader_that_has_left_is_no_error():
    with subprocess.Popen([*OPTREE, "candidates", *LIST], **PIPES) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.skipif(not ON_WINDOWS, reason="tests/play tries the terminals of other systems")
def test_a_windows_console_shows_letters_on_coloured_tiles():
    reader = [sys.executable, Path(__file__).with_name("console.py")]
    command = [*reader, *OPTREE, "play", *LIST, "--answer", "кит"]
    text, colours, obeys_escapes = json.loads(subprocess.run(command, **PIPES, **APART).stdout)
    assert obeys_escapes
    assert all(letter in text for letter in "КИТ")
    assert colours > 1 or "48;" in text  # Wine's console shows the escape for a background as text
