"""Running the search with chosen settings, and games large enough for every rule to act."""

import itertools
import random
from functools import cache, partial
from string import ascii_lowercase

import numpy as np

from optree import Game, Problem
from optree._engine import Search
from optree.check.replay import check_tree
from optree.io.numbers import INF
from optree.search.api import Searches
from optree.search.engines import Engines, rule_names
from optree.search.goals import reply_for
from optree.search.scale import Scale
from optree.search.schedule.schedule import Work
from optree.search.settings import Settings
from optree.stored.tree_file import render
from scripts.measuring.sample_tables import yes_no_table
from tests import brute_force, table_cases

RULES = frozenset(rule_names(Problem(Game.from_lists(["a"]))))
PEG_RULES = frozenset({"symmetry", "turns", "images"})  # test_pegs.py has games where these act
KINDS = ["normal", "hard", "strict", "priors", "table"]


def solved(problem, jobs=1, **settings):
    return Searches(Settings(**settings), jobs=jobs).solve(problem)


def ranked(problem, top, jobs=1, **settings):
    return Searches(Settings(**settings), jobs=jobs).rank(problem, top=top)


def engine_search(problem, **settings):
    """The engine alone, with no Python above it."""
    encoding, engine, _ = Engines().prepare(problem, Settings(**settings))
    return encoding, Search(engine, Scale(problem).weights)


def reply_of(worker):
    return partial(reply_for, worker.problem.game)


def do_a_task(schedule, worker, *wanted):
    """Of the first kind of work that has one. Returns the task, or None."""
    reply = reply_of(worker)
    task = next(filter(None, (schedule.next_task(work, 1, reply) for work in wanted)), None)
    if task:
        method = worker.play if task.work is Work.PLAY_OUTS else worker.pursue
        schedule.report(task, *method(task.goals))
    schedule.settle(reply)
    return task


def proven_cost(result):
    """The cost of a finished search, once its tree has been replayed."""
    if result.tree is None:
        assert (result.status, result.lower_bound) == ("infeasible", INF)
        return INF
    assert (result.status, result.lower_bound) == ("optimal", result.cost)
    assert check_tree(result.tree, result.cost).error is None
    return result.cost


def tree_file(result):
    return render(result.tree) if result.tree else result.status


@cache
def medium_game(seed, answers=200, guesses=450, colouring="wordle"):
    """Words of four letters, with large groups.

    Some letters are in no answer, so some guesses dominate others.
    """
    rng = random.Random(seed)
    hidden = rng.sample(_words(ascii_lowercase[:18]), answers)
    others = rng.sample(_words(ascii_lowercase[:21]), guesses - answers)
    return Game.from_lists(hidden, others, colouring=colouring)


@cache
def medium_problem(kind):
    """One of the KINDS. It is proven at once, but its first play-outs miss the optimum."""
    game = medium_game(4, 150, 250)
    if kind == "table":
        return Problem(yes_no_table(60, 20, 0.3, targets=3))
    if kind == "priors":
        priors = {word: 1 + place % 5 * 3 for place, word in enumerate(game.answers)}
        return Problem(Game.from_lists(priors, game.guesses))
    return Problem(game, mode=kind, max_guesses=9)


@cache
def any_small_problem(seed):
    """Words or a table, with any options, and the optimum by a solver that prunes nothing."""
    if seed % 3:
        problem = brute_force.random_problem(seed, weighted=seed % 2, falling=seed % 7 == 0)
        return problem, brute_force.optimum(problem)
    problem = (table_cases.random_real_problem if seed % 2 else table_cases.random_problem)(seed)
    if problem.is_settled:
        return any_small_problem(seed + 6000)
    return problem, table_cases.optimum(problem)


def table_game(seed, answers, guesses, replies):
    """Random replies. `replies` says how many there are, for all guesses or for each."""
    table = np.random.default_rng(seed).integers(0, replies, (answers, guesses))
    np.fill_diagonal(table, np.max(replies))
    words = [f"w{number:04}" for number in range(guesses)]
    return Game.from_table(words[:answers], words, table=table)


@cache
def _words(alphabet):
    return ["".join(letters) for letters in itertools.product(alphabet, repeat=4)]
