"""A real Dask scheduler on loopback, with workers in processes of their own."""

import os
import socket
from collections import Counter

import psutil
import pytest

from optree import InputError, Problem, rank, solve
from optree.search.api import Searches
from optree.search.pacing import Pacing
from optree.search.schedule import cluster
from optree.search.settings import Settings
from tests.search.harness import medium_game, solved, tree_file

distributed = pytest.importorskip("distributed")

PROBLEM = Problem(medium_game(9, 150, 300), mode="hard")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health pages, on any free port
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as running, distributed.Client(running, set_as_default=False) as client:
        yield client


@pytest.fixture
def builds(client, tmp_path):
    """A file in which each worker process writes its id whenever it builds tables."""
    log = tmp_path / "builds"

    def watch():
        from optree.search import engines
        from optree.search.encoding import encode

        def noted(*arguments):
            with open(log, "a") as file:
                print(os.getpid(), file=file)
            return encode(*arguments)

        engines.encode = noted

    client.run(watch)
    return log


def test_the_same_tree_with_tables_built_once_in_each_worker(client, builds):
    searches = Searches(Settings(budget=2_000_000), scheduler=client.scheduler.address)
    assert tree_file(searches.solve(PROBLEM)) == tree_file(solved(PROBLEM))
    workers = client.run(os.getpid).values()
    assert Counter(map(int, builds.read_text().split())) == dict.fromkeys(workers, 1)


def test_the_same_ranking(client):
    remote = rank(PROBLEM, top=2, scheduler=client.scheduler.address)
    assert remote.entries == rank(PROBLEM, top=2, jobs=1).entries


def test_play_outs_and_floors_travel_too(client, monkeypatch):
    expected = tree_file(solved(PROBLEM))
    monkeypatch.setattr(Pacing, "_will_be_stopped", lambda *_: True)
    monkeypatch.setattr("optree.search.schedule.race.MOST_EFFORT", 1)
    assert tree_file(solve(PROBLEM, scheduler=client.scheduler.address)) == expected


def test_a_worker_that_has_too_little_memory_says_so(client):
    with pytest.raises(InputError, match="the tables of replies need"):
        solve(PROBLEM, scheduler=client.scheduler.address, memory="1k")


def test_a_worker_killed_in_the_middle_of_a_task(client, tmp_path):
    grave = tmp_path / "killed"

    def doom():
        from optree.search.worker import Worker

        pursue, tasks = Worker.pursue, []

        def fatal(self, goals):
            tasks.append(goals)
            if len(tasks) == 2 and not grave.exists():
                grave.touch()
                psutil.Process().kill()
            return pursue(self, goals)

        Worker.pursue = fatal

    client.run(doom)
    result = solve(PROBLEM, scheduler=client.scheduler.address)
    assert grave.exists()
    assert tree_file(result) == tree_file(solved(PROBLEM))


def test_a_scheduler_with_no_workers(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 2)
    with local_cluster(0) as empty, pytest.raises(InputError, match="has no workers"):
        solve(PROBLEM, scheduler=empty.scheduler_address)


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with socket.socket() as deaf:  # holds a port, and never listens
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            solve(PROBLEM, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
