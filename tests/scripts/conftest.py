import runpy
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture(autouse=True)
def _scripts_on_path(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)


@pytest.fixture
def script(monkeypatch, capsys):
    """Runs a script, and returns its exit status, its output and its errors."""

    def script(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        status = runpy.run_path(str(SCRIPTS / name))["main"]()
        return status, *capsys.readouterr()

    return script
