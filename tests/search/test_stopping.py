"""A search that is cut short, at any point, claims nothing false and can be resumed."""

import gzip
import itertools
import json
import shutil
from pathlib import Path

import pytest

from optree import Game, InputError, Problem, rank, solve
from optree._engine import Halted, Search
from optree.check.replay import check_tree
from optree.io.numbers import INF
from optree.search.api import Searches
from optree.search.engines import Engines
from optree.search.request import Request
from optree.search.scale import INFINITE, Scale
from optree.search.schedule.checkpoint import Checkpoint
from optree.search.schedule.schedule import Schedule, Work
from optree.search.schedule.schedule_record import schedule_record
from optree.search.settings import Settings
from optree.search.worker import Worker
from tests.brute_force import FAMILIES, PROBES, opener_costs, optimum, random_problem
from tests.search.harness import (
    do_a_task,
    medium_game,
    proven_cost,
    ranked,
    reply_of,
    solved,
    tree_file,
)

TRAPS = Problem(Game.from_lists(" ".join(FAMILIES).split(), PROBES), mode="hard", max_guesses=12)
KEPT = Path(__file__).parents[1] / "data" / "checkpoint-v1.gz"


def states(problem, top=None, budget=0, stopping=False):
    """A schedule after each of its tasks. If `stopping`, all kinds of work take turns."""
    worker = Worker(problem, Settings(budget=budget))
    schedule = Schedule.begin(worker.openers(top is None), top)
    schedule.settle(reply_of(worker))
    for work in itertools.cycle(Work if stopping else [Work.PROOF]):
        yield schedule
        if schedule.finished:
            return
        do_a_task(schedule, worker, work, *Work)


def stopped_at(path, problem, top=None):
    """The report of a run that has loaded this state, and has no time to add to it."""
    return Searches(checkpoint=path, time_limit=0).search(Request(problem, top, plain=True))


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)  # hundreds of files are written
    return tmp_path / "run.checkpoint"


@pytest.mark.parametrize("seed", range(20))
def test_every_state_has_a_true_bound_and_resumes_to_the_same_tree(seed, path):
    problem = random_problem(seed, most_answers=9, weighted=seed % 3 == 0, falling=seed % 4 == 0)
    least, expected = optimum(problem), tree_file(solved(problem))
    for schedule in states(problem, budget=seed % 2 * 500, stopping=seed % 5 < 2):
        Checkpoint(path, problem, None).save(schedule)
        early = stopped_at(path, problem).result
        assert early.lower_bound <= least
        if early.tree:
            assert check_tree(early.tree).error is None
            assert (early.status == "optimal") == (early.cost == early.lower_bound)
        elif early.status == "infeasible":
            assert least == INF
        assert tree_file(solve(problem, jobs=1, checkpoint=path)) == expected


@pytest.mark.parametrize("seed", range(8))
def test_every_state_of_a_ranking_shows_exact_costs_and_resumes(seed, path):
    problem = random_problem(f"rank {seed}", most_answers=7).replace(start=())
    costs = opener_costs(problem)
    top = min(3, len(costs))
    expected = ranked(problem, top).entries
    for schedule in states(problem, top, budget=2000):
        Checkpoint(path, problem, top).save(schedule)
        for entry in stopped_at(path, problem, top).ranking.entries:
            assert (entry.cost if entry.tree else INF) == costs[entry.guess]
        assert rank(problem, top=top, jobs=1, checkpoint=path).entries == expected


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_halted_searches_and_play_outs_leave_nothing_false_in_the_memo(mode):
    problem = Problem(medium_game(8), mode=mode)
    least = solved(problem).cost
    engine, weights = Engines().prepare(problem, Settings()).engine, Scale(problem).weights
    assert Search(engine, weights).play_out((), 0) >= least
    search = Search(engine, weights)
    for halts in itertools.count():
        search.allow(int(1000 * 1.3**halts))
        try:
            assert search.value((), INFINITE) == least
            break
        except Halted:
            continue
    assert halts > 10


def test_no_time_at_all_gives_no_tree():
    result = solve(TRAPS, jobs=1, time_limit=0)
    assert (result.status, result.tree, result.interrupted) == ("unknown", None, False)
    assert not rank(TRAPS, jobs=1, time_limit=0).complete


def test_time_to_spare_changes_nothing():
    limited, free = solve(TRAPS, jobs=1, time_limit=10**6), solved(TRAPS)
    assert (tree_file(limited), limited.nodes) == (tree_file(free), free.nodes)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_job_that_fails_ends_the_run_with_its_error(jobs, monkeypatch):
    pursue, calls = Worker.pursue, itertools.count()

    def failing(self, goals):
        if next(calls) == 5:
            raise MemoryError
        return pursue(self, goals)

    monkeypatch.setattr(Worker, "pursue", failing)
    with pytest.raises(MemoryError):
        solved(TRAPS, jobs, budget=0)


def test_a_half_finished_run_of_version_1_resumes(path):
    shutil.copy(KEPT, path)
    saved = Checkpoint(path, TRAPS, None).load()
    assert saved.proving
    assert any(group.guesses for choice in saved.proof.open for group in choice.groups or ())
    assert proven_cost(solve(TRAPS, jobs=1, checkpoint=path)) == solved(TRAPS).cost


def test_a_half_finished_run_of_version_2_resumes(path):
    shutil.copy(KEPT.with_name("checkpoint-v2.gz"), path)
    saved = Checkpoint(path, TRAPS, None).load()
    assert saved.greedy_rules == {"entropy"}
    assert any(group.guesses for choice in saved.proof.open for group in choice.groups or ())
    assert tree_file(solve(TRAPS, jobs=1, checkpoint=path)) == tree_file(solved(TRAPS))


def test_a_finished_run_of_version_2_has_its_ties_broken_again(path):
    problem = Problem("mini-nerdle", weights="within:4")
    shutil.copy(KEPT.with_name("checkpoint-v2-ties.gz"), path)
    assert Checkpoint(path, problem, None).load().finished
    assert tree_file(solve(problem, jobs=1, checkpoint=path)) == tree_file(solved(problem))


def test_a_half_finished_run_of_version_3_resumes(path):
    kept = KEPT.with_name("checkpoint-v3.gz")
    saved = Checkpoint(shutil.copy(kept, path), TRAPS, None).load()
    assert any(group.best for entrant in saved.openings.entrants for group in entrant.groups or ())
    assert any(choice.groups for choice in saved.floor.guesses.open)
    record = json.loads(gzip.decompress(kept.read_bytes()))
    assert json.loads(json.dumps(schedule_record(saved))) == record["search"]

    worker = Worker(TRAPS, Settings())
    for work in itertools.takewhile(lambda _: not saved.finished, itertools.cycle(Work)):
        saved.settle(TRAPS.game.reply)
        do_a_task(saved, worker, work, *Work)
    assert saved.best_tree.cost == solved(TRAPS).cost
    assert tree_file(solve(TRAPS, jobs=1, checkpoint=path)) == tree_file(solved(TRAPS))


@pytest.mark.parametrize(
    ("changes", "difference"),
    [
        ({"mode": "normal"}, "mode hard there, normal here"),
        ({"weights": "1,2,3,9"}, "weights .* there, 1,2,3,9 here"),
        ({"start": "flown"}, "start none there, flown here"),
        ({"guess_from": "answers"}, "guess-from allowed there, answers here"),
        ({"openers": ["flown"]}, "openers none there, 1 "),
        ({"after": [("flown", "BBBBB")]}, "after none there, flown:BBBBB here"),
        ({"game": Game.from_lists(TRAPS.game.answers[1:], TRAPS.game.guesses)}, "answers 42 "),
        ({"game": Game.from_lists(TRAPS.game.answers)}, "guesses 51 .* there, 42 "),
        ({"game": Game.from_lists(TRAPS.game.answers, PROBES, colouring="simple")}, "rules "),
    ],
)
def test_a_checkpoint_of_another_problem_is_refused(changes, difference, path):
    shutil.copy(KEPT, path)
    with pytest.raises(InputError, match=f"for another problem: {difference}"):
        solve(TRAPS.replace(**changes), checkpoint=path)
    assert path.read_bytes() == KEPT.read_bytes()


def test_a_checkpoint_of_another_command_is_refused(path):
    shutil.copy(KEPT, path)
    with pytest.raises(InputError, match="command solve there, rank 10 here"):
        rank(TRAPS, checkpoint=path)


def test_a_damaged_checkpoint_is_refused_and_left_alone(path):
    whole = KEPT.read_bytes()
    record = json.loads(gzip.decompress(whole))
    middle = len(whole) // 2
    for damaged in (
        b"",
        b"bills\ndills\n",
        whole[:middle],
        whole[:-1],
        whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :],
        gzip.compress(b"[]"),
        gzip.compress(json.dumps(record | {"campaign": {}}).encode()),
    ):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="is damaged, or is not a checkpoint"):
            solve(TRAPS, checkpoint=path)
        assert path.read_bytes() == damaged

    path.write_bytes(gzip.compress(json.dumps(record | {"version": 4}).encode()))
    with pytest.raises(InputError, match="version 4"):
        solve(TRAPS, checkpoint=path)
