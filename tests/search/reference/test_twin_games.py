"""The engine against the plain solver, on games large enough for every rule to act.

OPTREE_TEST_SEEDS=20 tries twenty times as many games.
"""

import os
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

from optree import Problem
from optree.search.scale import INFINITE, Scale
from tests.brute_force import opener_costs
from tests.search.harness import PEG_RULES, RULES, engine_search, proven_cost, ranked, solved
from tests.search.reference.miscount import plant_miscount
from tests.search.reference.plain import MODES, plain_costs
from tests.search.reference.twins import twin_game

OBJECTIVES = {
    "average": ("average", 6),  # the weights, and the limit on guesses if they do not set it
    "within": ("within:3", 6),
    "minimax": ("minimax", 6),
    "steep": ("1,10,100,1000,10000,100000", None),
    "falling": ("2,1,3,4,9", None),
    "short": ("average", 4),
    "weighted": ("average", 6),
    "weighted-within": ("within:3", 6),
}
# Every rule must fire somewhere. These must fire in each of some modes and objectives.
MUST_FIRE = {
    "cores": [*MODES, "within", "minimax", "steep", "short"],
    "confusions": ["hard", "within", "minimax", "steep"],
    "sieve": [*MODES, "average", "falling", "short"],
    "ceilings": ["normal", "average", "falling"],
    "dominance": ["normal", "hard", "minimax", "steep", "short"],
    "heaviest": MODES,
    "crowding": MODES,
    "tiers": MODES,
    "memo": [*MODES, *OBJECTIVES],
    "one-step": [*MODES, *OBJECTIVES],
}
# Answers, guesses, length and letters. The plain solver can try every opener only of a small game.
SMALL = [(80, 300, 4, 16), (100, 250, 4, 20), (120, 200, 5, 14)]
LARGE = [(200, 600, 4, 20), (300, 1000, 5, 18), (400, 1500, 5, 22)]


def options(objective, more_guesses=0):
    weights, limit = OBJECTIVES[objective]
    return {"weights": weights, "max_guesses": limit and limit + more_guesses}


class Case(NamedTuple):
    mode: str
    objective: str
    large: bool
    seed: int = 0

    @property
    def problem(self):
        turn = MODES.index(self.mode) + [*OBJECTIVES].index(self.objective) + self.seed
        shape = (LARGE if self.large else SMALL)[turn % 3]
        # Where guesses become illegal, large families and few guesses would lose every game.
        family, more = (10, 0) if self.mode == "normal" else (4, 1)
        weighted, simple = "weighted" in self.objective, turn % 4 == 1
        game = twin_game(turn + 100 * self.seed, *shape, weighted, family, simple)
        return Problem(game, mode=self.mode, **options(self.objective, more))


SEEDS = range(int(os.environ.get("OPTREE_TEST_SEEDS", "1")))
CASES = [Case(*values) for values in product(MODES, OBJECTIVES, (False, True), SEEDS)]
BEST = None  # in place of an opener


@cache
def openers_of(case):
    """Good and middling ones by their groups, and in a small game the best of all."""
    guesses = engine_search(case.problem)[0].guesses
    return [*[BEST] * (not case.large), *guesses[: len(guesses) // 4 : len(guesses) // 10]]


@cache
def expected_costs(case):
    costs = plain_costs(case.problem, openers_of(case))
    return dict(zip(openers_of(case), map(Scale(case.problem).whole, costs), strict=True))


def engine_costs(case, cutoffs=None, sift=False):
    """From a new engine, with how often each rule fired."""
    encoding, search = engine_search(case.problem)
    if sift:  # every opener at once, which fills the memo with the bounds of their groups
        search.sieve((), range(len(encoding.guesses)), INFINITE)
    costs = {}
    for word in openers_of(case):
        beta = min(cutoffs[word] + 1, INFINITE) if cutoffs else INFINITE
        if word is BEST:
            costs[word] = search.value((), beta)
        else:
            costs[word] = search.cost_of_guess((), encoding.guess_number[word], beta)
    return costs, search.fired


@cache
def searched(case):
    return engine_costs(case)


def under_pressure(case):
    """A cutoff just above each cost leaves no room for a bound that is too high."""
    return engine_costs(case, expected_costs(case), sift=True)


pressed = cache(under_pressure)


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case)))
def test_the_engine_agrees_with_the_plain_solver(case):
    problem, expected = case.problem, expected_costs(case)
    assert searched(case)[0] == expected
    assert pressed(case)[0] == expected

    whole = Scale(problem).whole
    if case.large:
        ranking = ranked(problem.replace(openers=[*expected]), 2, jobs=2)
        costs = [whole(entry.cost) if entry.tree else INFINITE for entry in ranking.entries]
        assert costs == sorted(expected.values())[:2]
    else:
        assert whole(proven_cost(solved(problem, jobs=2))) == expected[BEST]


def test_most_costs_are_finite_and_some_are_not():
    """Agreeing on `inf` shows little."""
    costs = [(case[:2], cost) for case in CASES for cost in searched(case)[0].values()]
    finite = [pair for pair, cost in costs if cost < INFINITE]
    assert set(finite) == set(product(MODES, OBJECTIVES))
    assert 0.75 * len(costs) < len(finite) < len(costs)


@pytest.mark.parametrize("rule", sorted(RULES - PEG_RULES | MUST_FIRE.keys()))
def test_each_rule_fires_on_those_games(rule):
    cases = [case for case in CASES if searched(case)[1][rule] or pressed(case)[1][rule]]
    fired_in = {name for case in cases for name in case[:2]}
    assert fired_in
    assert fired_in >= set(MUST_FIRE.get(rule, ()))


@pytest.mark.parametrize("kernel", ["count", "score"])
def test_a_miscount_of_one_group_is_caught(kernel, monkeypatch):
    plant_miscount(monkeypatch, kernel)
    wrong = (case for case in CASES if under_pressure(case)[0] != expected_costs(case))
    case = next(wrong, None)
    assert case
    monkeypatch.undo()
    assert under_pressure(case)[0] == expected_costs(case)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_the_plain_solver_agrees_with_no_pruning_at_all(mode, objective):
    game = twin_game(len(objective), 14, 20, 3, 8, "weighted" in objective)
    problem = Problem(game, mode=mode, **options(objective))
    costs = opener_costs(problem)
    assert plain_costs(problem, [None, *costs]) == [min(costs.values()), *costs.values()]
