"""The bounds, against a linear program over all the trees of tiny games, and published values."""

import dataclasses
import itertools
import math
import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog

from optree import Game, InputError, Problem, check_tree, equilibrium, solve
from optree.io.numbers import INF
from optree.mixes.equilibrium import program, rounds
from optree.mixes.equilibrium.result import outward
from optree.model.kind import Row
from optree.words.wordlist import read_words
from tests.brute_force import optimum, random_problem
from tests.search.harness import medium_game

ILLS = ["bills", "fills", "hills", "kills"]


def all_trees(problem):
    """What each candidate costs, in every tree that the weights allow."""
    game, weights = problem.game, problem.weights

    @cache
    def trees(candidates, legal, used):
        if used == weights.max_guesses:
            lost = weights.of(None)
            return set() if lost == INF else {frozenset((word, lost) for word in candidates)}
        played = used - len(problem.after)
        pool = {"allowed": legal, "answers": game.answers, "candidates": candidates}
        free = [word for word in pool[problem.guess_from] if word in legal]
        found = set()
        for guess in problem.start[played:][:1] or (free if played else problem.first_guesses()):
            if guess in candidates and weights.of(used + 1) == INF:
                continue
            won = frozenset([(guess, weights.of(used + 1))] if guess in candidates else [])
            below = [
                trees(tuple(group), legal_after(legal, [Row(guess, reply)]), used + 1)
                for reply, group in game.groups(guess, candidates).items()
            ]
            found |= {won.union(*parts) for parts in itertools.product(*below)}
        return found

    def legal_after(legal, rows):
        return tuple(word for word in legal if problem.objection(word, rows) is None)

    found = trees(problem.candidates, legal_after(game.guesses, problem.after), len(problem.after))
    return [[cost for _, cost in sorted(tree)] for tree in found]


def value_by_enumeration(problem):
    """The most that the setter can make every tree cost."""
    costs = np.array(all_trees(problem), float)
    if not len(costs):
        return INF
    trees, answers = costs.shape
    found = linprog(
        [0] * answers + [-1],
        A_ub=np.c_[-costs, np.ones(trees)],
        b_ub=np.zeros(trees),
        A_eq=[[1] * answers + [0]],
        b_eq=[1],
    )
    return -found.fun


def against_setter(problem, found):
    weights = tuple(found.setter[word] for word in problem.game.answers)
    return problem.replace(game=dataclasses.replace(problem.game, answer_weights=weights))


@pytest.mark.parametrize("seed", range(48))
def test_tiny_games_agree_with_a_program_over_all_their_trees(seed):
    problem = random_problem(seed, most_answers=4, falling=seed % 4 == 0)
    weights = [w if w == INF else min(w, 30) for w in problem.weights.values]
    problem = problem.replace(weights=weights)
    value, found = value_by_enumeration(problem), equilibrium(problem, gap=1e-6, jobs=1)
    if value == INF:
        assert (found.status, found.lower, found.mix) == ("infeasible", INF, None)
        return
    assert found.status == "closed"
    assert found.lower - 1e-9 <= value <= found.upper + 1e-9
    assert found.upper - found.lower <= 1e-6
    assert optimum(against_setter(problem, found)) >= found.lower * sum(found.setter.values())
    assert check_tree(found.mix.draw(seed)).valid


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("size", ["2x3", "3x2"])
def test_symmetry_leaves_the_value_as_it_is(size, mode):
    problem = Problem(f"mastermind:{size}", mode=mode, max_guesses=4)
    found = equilibrium(problem, gap=1e-6, jobs=1)
    assert found.mix.shuffled
    assert found.status == "closed"
    assert found.lower - 1e-9 <= value_by_enumeration(problem) <= found.upper + 1e-9


def test_a_start_word_breaks_the_symmetry():
    problem = Problem("mastermind:2x3", start="11", max_guesses=4)
    found = equilibrium(problem, gap=1e-6, jobs=1)
    assert not found.mix.shuffled
    assert found.lower - 1e-9 <= value_by_enumeration(problem) <= found.upper + 1e-9


def test_mastermind_is_bracketed_around_wieners_value():
    found = equilibrium("mastermind", gap=1e-6, jobs=1)
    assert found.status == "closed"
    assert found.lower <= Fraction(5600, 1290) <= found.upper <= found.lower + 1e-6
    assert [code for code, weight in found.setter.items() if not weight] == [
        c * 4 for c in "123456"
    ]


def test_mini_nerdle_closes():
    found = equilibrium("mini-nerdle", gap=0.0001, jobs=1)
    assert found.status == "closed"
    assert 2.6835 < found.lower <= found.upper <= found.lower + 0.0001 < 2.684


def test_a_trial_spares_proofs_and_keeps_the_value(monkeypatch):
    problem, proofs, prove = Problem(medium_game(5, 40, 150)), [], rounds.Rounds._prove
    monkeypatch.setattr(rounds.Rounds, "_prove", lambda *given: proofs.append(prove(*given)))
    plain = equilibrium(problem, gap=0.003, jobs=1)
    without_trials = len(proofs)
    monkeypatch.setattr(rounds, "MANY_OPENERS", 1)
    tried = equilibrium(problem, gap=0.003, jobs=1)
    assert (plain.status, tried.status) == ("closed", "closed")
    assert max(plain.lower, tried.lower) <= min(plain.upper, tried.upper)
    assert len(proofs) - without_trials < without_trials


def test_a_simple_value_comes_out_exactly():
    found = equilibrium(Game.from_lists(ILLS), gap=0)
    assert (found.status, found.lower, found.upper) == ("closed", Fraction(5, 2), Fraction(5, 2))
    assert found.interval == "exactly 5/2"
    assert found.records() == [{"answer": word, "weight": 1, "chance": 0.25} for word in ILLS]


def test_a_gap_that_floats_cannot_close_ends_open():
    problem = Problem(Game.from_lists([*ILLS, "mills"], ["flank"]), weights=[1, 7, 10**20, INF])
    found = equilibrium(problem.replace(weights=[1, 7, 10**20 + 1, 3 * 10**20, INF]), gap=1e-3)
    assert found.status == "open"
    assert found.lower < found.upper


def test_regrets_find_what_highs_finds(monkeypatch, tmp_path):
    game = Game.from_lists(random.Random(1).sample(Game.named("wordle").answers, 60))
    by_highs = equilibrium(game, gap=0.002, jobs=1)
    monkeypatch.setattr(program, "SMALL", 0)
    monkeypatch.setattr(program, "linprog", None)
    found = equilibrium(game, gap=0.002, jobs=1)
    assert found.status == by_highs.status == "closed"
    assert max(found.lower, by_highs.lower) <= min(found.upper, by_highs.upper)

    found.save_setter(tmp_path / "setter.txt")
    weights = read_words(tmp_path / "setter.txt")
    assert weights == found.setter
    assert solve(Game.from_lists(weights)).cost == found.lower * sum(weights.values())


def test_the_lists_own_weights_are_not_used():
    game = Game.from_lists(dict(zip(ILLS, [9, 1, 0, 2], strict=True)))
    with pytest.warns(UserWarning, match="those of the list are not used"):
        assert equilibrium(game, gap=0).upper == Fraction(5, 2)


@pytest.mark.parametrize("gap", [-1, math.nan])
def test_a_gap_must_be_a_size(gap):
    with pytest.raises(InputError, match="the gap must be 0 or more"):
        equilibrium(Game.from_lists(ILLS), gap=gap)


def test_numbers_are_rounded_outwards_as_floats_and_as_printed():
    rng = random.Random(0)
    bounds = [Fraction(rng.randrange(10**5), rng.choice([3, 10, 1290])) for _ in range(300)]
    for bound in [*bounds, 10**30 + 1]:
        low, high = outward(bound, -1), outward(bound, 1)
        assert max(Fraction(low), Fraction(repr(low))) <= bound
        assert min(Fraction(high), Fraction(repr(high))) >= bound
        assert high - low <= 4 * math.ulp(high)
    assert outward(Fraction(5, 2), -1) == outward(Fraction(5, 2), 1) == 2.5
