from pathlib import Path

import pytest

from optree import Table
from tests.table_cases import FAULTS


@pytest.fixture
def faults(tmp_path):
    (tmp_path / "faults.csv").write_text(FAULTS)
    return tmp_path / "faults.csv"


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text, **options):
        Path("t.csv").write_text(text)
        return Table.from_csv("t.csv", **options)

    monkeypatch.chdir(tmp_path)
    return read
