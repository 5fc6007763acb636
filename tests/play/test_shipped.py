import json

import pytest

from optree import Problem, Tree
from optree.formats.reading import shipped_tree
from optree.formats.shipped import shipped_for
from optree.stored.problem_record import problem_from_record
from optree.stored.tree_file import read_header

FILES = sorted(shipped_tree().parent.glob("*.json"))


@pytest.fixture
def loaded(monkeypatch):
    """The files whose trees were read."""
    paths, load = [], Tree.load
    monkeypatch.setattr(Tree, "load", lambda path: paths.append(path) or load(path))
    return paths


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_tree_is_found_without_loading_another(path, loaded):
    problem = problem_from_record(read_header(path))
    assert shipped_for(problem).problem == problem
    assert loaded == [path]


def test_no_tree_is_loaded_for_a_problem_that_has_none(loaded):
    assert shipped_for(Problem(mode="strict", max_guesses=9)) is None
    assert loaded == []


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "strict"},
        {"max_guesses": 5},
        {"weights": "1,2,3,4,5,6,7"},
        {"guess_from": "answers"},
        {"openers": ["crane", "salet"]},
        {"start": "salet,courd"},
        {"after": [("salet", "BBBBB")]},
        {"past": ["cigar"]},
        {"past": True},
        {"game": "wordle-live", "past": [True, "abort"]},
    ],
    ids=str,
)
def test_no_tree_serves_a_problem_that_differs_a_little(change):
    assert shipped_for(Problem(**change)) is None


def test_a_tree_serves_its_own_opener_only():
    assert shipped_for(Problem(start="salet")).opener == "salet"
    assert shipped_for(Problem(start="crane")) is None


def test_a_header_is_every_field_but_the_tree(tmp_path):
    record = json.loads(shipped_tree().read_bytes())
    (tmp_path / "indented.json").write_text(json.dumps(record, indent=1))
    del record["tree"]
    assert read_header(shipped_tree()) == record
    assert read_header(tmp_path / "indented.json").items() >= record.items()
