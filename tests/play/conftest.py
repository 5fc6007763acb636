import io
import sys

import pytest

from optree.cli import main
from optree.search import engines


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main(command.split()), *capsys.readouterr()

    return run


@pytest.fixture
def tables(monkeypatch):
    """The number of answers in each table that the search builds."""
    sizes, build = [], engines.encode

    def noted(problem, *arguments):
        sizes.append(len(problem.candidates))
        return build(problem, *arguments)

    monkeypatch.setattr(engines, "encode", noted)
    return sizes
