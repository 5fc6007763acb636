"""The passes that raise the bound of a search that will not finish."""

import pytest

from optree.search.goals import Bound, Opener
from optree.search.schedule.floor import FIRST_STEPS, PATIENT_TASKS
from optree.search.schedule.schedule import Schedule, Work
from optree.search.schedule.schedule_record import schedule_from, schedule_record
from optree.search.settings import Settings
from optree.search.worker import Worker
from tests.search.harness import (
    KINDS,
    any_small_problem,
    do_a_task,
    medium_problem,
    ranked,
    reply_of,
)


def bounds_after_each_task(worker):
    """From the first play-outs until the floor has no gap left to close."""
    schedule = Schedule.begin(worker.openers(False), None)
    schedule.settle(reply_of(worker))
    while not schedule.proving:
        do_a_task(schedule, worker, Work.PLAY_OUTS)
    while not schedule.finished and do_a_task(schedule, worker, Work.FLOOR):
        yield schedule


@pytest.mark.parametrize("kind", KINDS)
def test_the_bound_rises_to_the_optimum_and_no_opener_passes_its_own(kind):
    problem = medium_problem(kind)
    problem = problem.replace(openers=problem.first_guesses()[:6])
    costs = {entry.guess: entry.cost for entry in ranked(problem, 6).entries}
    worker, bounds = Worker(problem, Settings(budget=1_000_000)), []
    for schedule in bounds_after_each_task(worker):
        assert all(worker.scale.real(c.bound) <= costs[c.guess] for c in schedule.openers)
        bounds.append(worker.scale.real(schedule.proof.bound))
    assert bounds == sorted(bounds)
    assert bounds[-1] == min(costs.values())
    assert len(set(bounds)) > 3


@pytest.mark.filterwarnings("ignore:the table")
def test_small_games_of_every_sort():
    raised = 0
    for seed in range(60):
        problem, least = any_small_problem(seed)
        worker = Worker(problem, Settings(budget=seed % 3 * 300))
        bounds = [worker.scale.real(s.proof.bound) for s in bounds_after_each_task(worker)]
        assert bounds[-1:] in ([], [least]), seed
        assert bounds == sorted(bounds), seed
        raised += len(set(bounds)) > 1
    assert raised > 5


def test_a_pass_that_has_found_a_tree_can_be_resumed():
    problem = medium_problem("table")
    worker = Worker(problem.replace(openers=problem.first_guesses()[:6]), Settings(budget=10**6))
    passes = bounds_after_each_task(worker)
    saved = next(s for s in passes if s.floor.guesses.best and s.floor.guesses.open)
    loaded = schedule_from(schedule_record(saved))
    while not loaded.finished and do_a_task(loaded, worker, Work.FLOOR):
        pass
    assert worker.scale.real(loaded.proof.bound) == ranked(worker.problem, 1).entries[0].cost


def imagined(count, cutoff):
    """Openers whose quick bound is `count` less their number. Yields each goal of a search."""
    schedule = Schedule.begin([Opener(str(n), 0, n % 7) for n in range(count)], None, cutoff=cutoff)
    schedule.proving = True
    while True:
        task = schedule.next_task(Work.FLOOR, 1, reply=None)
        if (first := task.goals[0]).shallow:
            outcomes = [Bound(count - int(goal.guess)) for goal in task.goals]
        else:
            outcomes = [Bound(first.beta)]
            yield schedule, first
        schedule.report(task, outcomes, nodes=0)
        schedule.settle(reply=None)


def test_the_lowest_opener_comes_first_so_that_an_unfinished_pass_counts():
    steps = zip(imagined(1000, 10**6), range(5), strict=False)
    assert [schedule.proof.bound for (schedule, _), _ in steps] == [1, 2, 3, 4, 5]


def test_a_pass_that_is_too_slow_aims_lower():
    steps = zip(imagined(1000, FIRST_STEPS * 10**6), range(PATIENT_TASKS + 2), strict=False)
    *patient, last = (goal.beta for (_, goal), _ in steps)
    assert set(patient) == {10**6}
    assert last == pytest.approx(10**6 / 2, rel=0.001)
