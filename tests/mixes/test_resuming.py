import shutil
import signal
from fractions import Fraction
from pathlib import Path

import pytest

from optree import Game, InputError, Problem, equilibrium
from optree.search.api import Searches

DATA = Path(__file__).parents[1] / "data"
GAME = Game.from_lists(["bills", "fills", "hills", "kills", "shade", "shake", "shale"], ["flank"])


def interrupt_search(monkeypatch, number):
    """Press Ctrl-C as that search begins. Returns the list of the searches made."""
    search, requests = Searches.search, []

    def counted(self, request, *args, **options):
        requests.append(request)
        if len(requests) == number:
            signal.raise_signal(signal.SIGINT)
        return search(self, request, *args, **options)

    monkeypatch.setattr(Searches, "search", counted)
    return requests


@pytest.fixture(scope="module")
def whole():
    return equilibrium(GAME, gap=1e-6, jobs=1)


def test_a_run_may_be_interrupted_at_any_search(whole, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        requests = interrupt_search(patch, 0)
        equilibrium(GAME, gap=1e-6, jobs=1)
    assert len(requests) > 3
    for number in {1, 2, 3, len(requests) // 2, len(requests)}:
        running = {"gap": 1e-6, "jobs": 1, "checkpoint": tmp_path / f"{number}.checkpoint"}
        with monkeypatch.context() as patch:
            interrupt_search(patch, number)
            stopped = equilibrium(GAME, **running)
        assert stopped.interrupted
        assert stopped.lower <= whole.upper
        assert stopped.upper >= whole.lower

        again = equilibrium(GAME, time_limit=0, **running)
        assert again.lower >= stopped.lower
        assert again.upper <= stopped.upper + 1e-9
        resumed = equilibrium(GAME, **running)
        assert resumed.status == "closed"
        assert abs(resumed.upper - whole.upper) <= 1e-6
    assert not list(tmp_path.glob("*.search"))


def test_a_finished_run_returns_at_once_and_can_be_narrowed(whole, monkeypatch, tmp_path):
    running = {"jobs": 1, "checkpoint": tmp_path / "run"}
    rough = equilibrium(GAME, gap=0.5, **running)
    requests = interrupt_search(monkeypatch, 0)
    again = equilibrium(GAME, gap=0.5, **running)
    assert (again.lower, again.setter, requests) == (rough.lower, rough.setter, [])
    fine = equilibrium(GAME, gap=1e-6, **running)
    assert fine.rounds > rough.rounds
    assert abs(fine.lower - whole.lower) <= 1e-6


def test_no_time_gives_no_mix(tmp_path):
    found = equilibrium(GAME, time_limit=0)
    assert (found.status, found.mix, found.interval) == ("unknown", None, "at least 0")
    with pytest.raises(InputError, match="no mix to save"):
        found.save(tmp_path / "mix.json")


def test_a_checkpoint_of_version_1_resumes(whole, tmp_path):
    path = shutil.copy(DATA / "equilibrium-checkpoint-v1.gz", tmp_path)
    saved = equilibrium(GAME, gap=1e-6, checkpoint=path, time_limit=0)
    assert (saved.status, saved.lower, saved.rounds) == ("open", Fraction(15, 7), 2)
    assert abs(equilibrium(GAME, gap=1e-6, checkpoint=path).lower - whole.lower) <= 1e-6


@pytest.mark.parametrize(
    ("name", "cut", "mode", "message"),
    [
        ("equilibrium-checkpoint-v1.gz", None, "hard", "is for another problem: see its mode"),
        ("equilibrium-checkpoint-v1.gz", -9, "normal", "is damaged"),
        ("checkpoint-v1.gz", None, "normal", "lacks .*optree-equilibrium-checkpoint"),
        ("tree-v1.json", None, "normal", "is not a checkpoint"),
    ],
)
def test_another_file_is_refused_and_kept(name, cut, mode, message, tmp_path):
    data, path = (DATA / name).read_bytes()[:cut], tmp_path / "run"
    path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        equilibrium(Problem(GAME, mode=mode), checkpoint=path)
    assert path.read_bytes() == data
