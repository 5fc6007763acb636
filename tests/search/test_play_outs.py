"""Play-outs give real trees, and more effort never gives a dearer one."""

import pytest

from optree import Game, Problem
from optree.check.replay import check_tree
from optree.io.numbers import INF
from optree.model.tree import Tree
from optree.search.goals import Guesses, Listing, Opener, PlayOut, Priced, Solved
from optree.search.scale import INFINITE
from optree.search.schedule.race import MOST_WIDENED, QUICK_OPENERS
from optree.search.schedule.schedule import Schedule, Work
from optree.search.schedule.schedule_record import schedule_from, schedule_record
from optree.search.settings import Settings
from optree.search.worker import Worker
from tests.search.harness import (
    KINDS,
    any_small_problem,
    do_a_task,
    engine_search,
    medium_problem,
    reply_of,
    solved,
)


def replayed_cost(worker, found):
    cost = worker.scale.real(found.cost)
    assert check_tree(Tree(worker.problem, found.node), cost).error is None
    return cost


def race_to(effort, schedule, worker):
    """Yields after each task."""
    schedule.settle(reply_of(worker))
    while schedule.openings.effort < effort and not schedule.finished:
        yield do_a_task(schedule, worker, Work.PLAY_OUTS)


@pytest.mark.parametrize("kind", KINDS)
def test_the_engine_builds_the_tree_that_it_priced(kind):
    worker, costs = Worker(medium_problem(kind), Settings()), []
    for effort in range(4):
        (tree,), _ = worker.play([PlayOut((), None, INFINITE, effort)])
        costs.append(replayed_cost(worker, tree))
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > costs[-1] >= solved(worker.problem).cost


@pytest.mark.parametrize("kind", KINDS)
def test_a_race_that_is_split_up_improves_its_tree(kind):
    worker = Worker(medium_problem(kind), Settings(budget=15_000))
    schedule, trees, deepest = Schedule.begin(worker.openers(True), None), [], 0
    for task in race_to(2, schedule, worker):
        deepest = max([deepest, *(len(goal.path) for goal in task.goals)] if task else [deepest])
        trees += [tree for tree in schedule.best if tree not in trees[-1:]]
    costs = [replayed_cost(worker, tree) for tree in trees]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > costs[-1] >= solved(worker.problem).cost
    assert deepest > 0


@pytest.mark.filterwarnings("ignore:the table")
@pytest.mark.parametrize("budget", [0, 10**9])
def test_small_games_of_every_sort(budget):
    with_a_tree = 0
    for seed in range(60):
        problem, least = any_small_problem(seed)
        worker = Worker(problem, Settings(budget=budget))
        schedule = Schedule.begin(worker.openers(True), None)
        for _ in race_to(1, schedule, worker):
            assert worker.scale.real(schedule.proof.bound) <= least, seed
        for tree in schedule.best:
            assert least <= replayed_cost(worker, tree) < INF, seed
            with_a_tree += 1
    assert with_a_tree > 30


def test_a_memo_that_forgets_its_plans_still_gives_true_costs():
    problem = medium_problem("hard")
    worker = Worker(problem, Settings(without=frozenset({"memo"})))
    (tree,), _ = worker.play([PlayOut((), None, INFINITE, 1)])
    assert isinstance(tree, Solved)
    assert replayed_cost(worker, tree) >= solved(problem).cost


def test_a_ranking_gets_a_tree_for_each_of_its_places():
    worker, top = Worker(medium_problem("normal"), Settings()), 2 * QUICK_OPENERS
    schedule = Schedule.begin(worker.openers(False), top)
    list(race_to(0, schedule, worker))
    assert len({tree.node.guess for tree in schedule.best}) == top
    assert all(replayed_cost(worker, tree) < INF for tree in schedule.best)


def test_near_twins_are_parted_in_time():
    """Guesses that look best for all the answers leave the words like _ills together."""
    game = Problem("wordle").game
    twins = [word for word in game.guesses if word.endswith("ills")]
    answers = sorted({*game.answers[::8], *twins})
    worker = Worker(Problem(Game.from_lists(answers, game.guesses), max_guesses=6), Settings())
    (tree,), _ = worker.play([PlayOut((), None, INFINITE, 0)])
    assert replayed_cost(worker, tree) < INF


@pytest.mark.parametrize("restriction", [{"guess_from": "candidates"}, {"mode": "strict"}])
def test_attending_to_the_lost_answers_hides_no_guess_from_a_later_proof(restriction):
    game = Game.from_lists(Problem("wordle").game.answers[::3], max_guesses=5)
    encoding, played = engine_search(Problem(game, **restriction))
    _, fresh = engine_search(Problem(game, **restriction))
    for opener in map(encoding.guess_number.get, ["jazzy", "caddy", "paddy", "revel"]):
        (largest, _), *_ = played.groups((), opener)
        path = ((opener, largest[0]),)
        played.play_out(path, 0)
        assert played.value(path, INFINITE) == fresh.value(path, INFINITE) < INFINITE
        for _ in range(32):  # a scan reads a kept list of guesses once the position is familiar
            assert sorted(played.shortlist(path, INFINITE)) == sorted(encoding.guess_of[largest])


@pytest.mark.parametrize(("one_in", "entrants"), [(1, 9), (20, 9 * MOST_WIDENED)])
def test_the_race_is_wider_where_few_openers_have_a_tree(one_in, entrants):
    def outcome(goal):
        if isinstance(goal, Listing):
            return Guesses(goal.among[: goal.most])
        return Priced(INFINITE if int(goal.guess) % one_in else 100)

    schedule = Schedule.begin([Opener(str(n), 0, 0) for n in range(1000)], None)
    while schedule.openings.effort < 2:
        if task := schedule.next_task(Work.PLAY_OUTS, 1, reply=None):
            schedule.report(task, list(map(outcome, task.goals)), nodes=0)
    assert len(schedule.openings.entrants) == entrants


def test_a_saved_race_goes_on_where_it_was():
    worker = Worker(medium_problem("normal"), Settings(budget=15_000))
    schedule = Schedule.begin(worker.openers(True), None)
    reply, compared = reply_of(worker), 0
    for _ in race_to(1, schedule, worker):
        loaded = schedule_from(schedule_record(schedule))
        if loaded.openings.effort == 0 and compared < 20:
            goals = [[entry.goal for entry in s.openings.due(reply)] for s in (schedule, loaded)]
            assert goals[0] == goals[1]
            compared += any(goal.path for goal in goals[0])
    assert compared
