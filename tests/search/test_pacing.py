"""How time is shared out, on a clock that tasks move, and that sharing changes no result."""

import math
from collections import Counter

import pytest

from optree import Problem, rank, solve
from optree.io.running import Clock
from optree.model.tree import Node
from optree.search.goals import Bound, Goal, Groups, Guesses, Opener, Solved
from optree.search.pacing import Pacing
from optree.search.request import Request
from optree.search.schedule.forecast import share_done
from optree.search.schedule.schedule import Schedule, Task, Work
from optree.search.schedule.work_tree import Choice, OpenGuesses
from tests.search.harness import KINDS, medium_problem, ranked, solved, tree_file

CUTOFF = 1000


class SetClock(Clock):
    seconds = 0.0


def imagined_run(limit, openers, *, screening=0, idle_tasks=0, top=None):
    """The seconds that each kind of work gets, and whether the proof ends.

    Every task takes a second. The proof spends `idle_tasks` without progress, settles one opener,
    takes `screening` for the quick bounds of the others, and then settles one in each task.
    """
    schedule = Schedule.begin([Opener(str(n), 0, 0) for n in range(openers)], top, cutoff=CUTOFF)
    schedule.proving, schedule.greedy = True, Solved(CUTOFF - 1, Node("0"))
    clock, spent = SetClock(limit), Counter()
    pacing = Pacing(Request(Problem("mastermind:2x2"), top), clock)
    while not schedule.finished and not clock.is_up:
        work, proven = pacing.work_wanted(schedule)[0], spent[Work.PROOF] - idle_tasks
        task, outcomes = Task(work, []), []
        if work is Work.PROOF:
            choice = next(iter(schedule.proof.open))
            choice.screened = not 0 < proven <= screening
            task.assignments.append(choice.assignment(((schedule.proof, choice),), (), CUTOFF))
            outcomes = [Bound(CUTOFF)] if choice.screened and proven >= 0 else []
            schedule.report(task, outcomes, nodes=0)
            schedule.proof.settle(reply=None)
        pacing.note_start(task)
        clock.seconds += 1
        pacing.note_end(task, clock.seconds - 1)
        spent[work] += 1
    return spent, schedule.finished


@pytest.mark.parametrize("shape", [{}, {"screening": 200}, {"idle_tasks": 4}], ids=str)
@pytest.mark.parametrize("openers", [5, 60, 400])
def test_twice_the_time_that_a_proof_needs_costs_less_than_a_quarter(openers, shape):
    needed = openers + sum(shape.values())
    spent, finished = imagined_run(2 * needed, openers, **shape)
    assert finished
    assert spent.total() < 1.25 * needed


def test_a_proof_that_is_nearly_done_is_not_given_up():
    assert imagined_run(130, 100)[1]


def test_with_no_limit_the_play_outs_get_little():
    spent, _ = imagined_run(math.inf, 300)
    assert 0 < spent[Work.PLAY_OUTS] <= 0.03 * spent[Work.PROOF]


def test_a_hopeless_proof_gives_way_early():
    spent, _ = imagined_run(100, 50_000)
    assert spent[Work.PROOF] <= 11
    assert spent[Work.PLAY_OUTS] > 60
    assert spent[Work.FLOOR] > 20


def test_a_proof_that_is_a_little_too_slow_gives_way_late():
    spent, _ = imagined_run(100, 300)
    assert 50 < spent[Work.PROOF] <= 60
    assert spent[Work.FLOOR] > 5


def test_a_hopeless_ranking_goes_on_proving():
    spent, _ = imagined_run(100, 50_000, top=3)
    assert (spent[Work.FLOOR], spent[Work.PROOF] > 25) == (0, True)


def test_the_forecast_follows_the_work_inside_an_opener():
    opener = Choice("a", 0, 0)
    proof, goal = OpenGuesses([opener], CUTOFF), Goal((), None, CUTOFF)

    def done_after(owner, outcome):
        owner.take(goal, outcome)
        proof.changed[opener] = None
        proof.settle(reply=None)
        return share_done(proof, 0)

    assert done_after(opener, Groups(0, [("large", 30, 0), ("small", 10, 0)])) == 0
    large, small = opener.groups
    assert done_after(small, Solved(1, Node("small"))) == pytest.approx(0.1)
    assert done_after(large, Guesses(["b", "c", "d", "e"])) == pytest.approx(0.1)
    large.guesses.changed[first := next(iter(large.guesses.open))] = None
    assert done_after(first, Bound(CUTOFF)) == pytest.approx(0.1 + 0.9 * math.sqrt(1 / 4))


@pytest.fixture
def giving_way_at_once(monkeypatch):
    """Returns the kinds of work that have been done. Play-outs go no further than effort 2."""
    done, report = Counter(), Schedule.report

    def noted(schedule, task, *result):
        done[task.work] += 1
        report(schedule, task, *result)

    monkeypatch.setattr(Pacing, "_will_be_stopped", lambda self, _: self._clock.limit < math.inf)
    monkeypatch.setattr("optree.search.schedule.race.MOST_EFFORT", 2)
    monkeypatch.setattr(Schedule, "report", noted)
    return done


@pytest.mark.parametrize("kind", KINDS)
def test_a_proof_that_gave_way_and_still_ends_has_the_same_tree(kind, giving_way_at_once):
    problem = medium_problem(kind)
    limited = solve(problem, jobs=1 + KINDS.index(kind) % 3, time_limit=10**6)
    assert giving_way_at_once[Work.FLOOR]
    assert tree_file(limited) == tree_file(solved(problem))


def test_and_the_same_ranking(giving_way_at_once):
    problem = medium_problem("hard")
    assert rank(problem, top=3, jobs=2, time_limit=10**6).entries == ranked(problem, 3).entries


@pytest.mark.parametrize(("game", "goes_on"), [("mastermind", True), ("mastermind:5x8", False)])
def test_slow_greedy_rules_are_played_only_for_want_of_a_tree(game, goes_on):
    schedule, clock = Schedule.begin([Opener("0", 0, 0)], None), SetClock(math.inf)
    pacing = Pacing(Request(Problem(game)), clock)
    clock.seconds = 1000
    assert pacing.greedy_rule(schedule)
    schedule.greedy = Solved(CUTOFF, Node("0"))
    assert bool(pacing.greedy_rule(schedule)) == goes_on
