import pytest

from tests.table_cases import FAULTS


@pytest.fixture
def faults(tmp_path):
    (tmp_path / "faults.csv").write_text(FAULTS)
    return tmp_path / "faults.csv"
