"""The rules that act only in large positions, and evidence that every rule does act."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from multiprocessing import get_context

import numpy as np
import pytest

from optree import Game, Problem, rank
from optree._engine import Engine, Search
from optree._table import KERNELS
from optree.search.scale import INFINITE, Scale
from optree.words.search.encoding import WordEncoding
from tests.search.harness import (
    PEG_RULES,
    RULES,
    engine_search,
    medium_game,
    proven_cost,
    ranked,
    solved,
    table_game,
)
from tests.search.shallow import opener_costs

WEIGHTS = [[1, 2, 3, 4], [0, 0, 0, 1], [1, 10**10, 10**20, 10**30]]
RESTRICTIONS = [
    {},
    {"mode": "hard"},
    {"mode": "strict"},
    {"guess_from": "answers"},
    {"guess_from": "candidates"},
]


def value_and_firings(problem, *without):
    _, search = engine_search(problem, without=frozenset(without))
    return search.value((), INFINITE), search.fired


def firings_of_an_exact_screen(problem, costs, **settings):
    """With two guesses left the one-step bound is exact, and no pooled group is scanned again."""
    encoding, search = engine_search(problem, **settings)
    numbers = [encoding.guess_number[word] for word in costs]
    assert search.screen((), numbers, [INFINITE] * len(costs), 2**62) == [*costs.values()]
    return search.fired


@pytest.mark.parametrize("restriction", RESTRICTIONS, ids=str)
@pytest.mark.parametrize("weights", WEIGHTS, ids=str)
def test_three_guesses_against_no_pruning(restriction, weights):
    problem = Problem(medium_game(1), weights=weights, **restriction)
    expected = sorted((cost, word) for word, cost in opener_costs(problem).items())
    assert value_and_firings(problem)[0] == expected[0][0]
    assert proven_cost(solved(problem)) == expected[0][0]
    assert [(entry.cost, entry.guess) for entry in ranked(problem, 8).entries] == expected[:8]


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("weights", WEIGHTS, ids=str)
def test_the_sieve_bounds_every_guess_from_below(mode, weights):
    problem = Problem(medium_game(1), mode=mode, weights=weights)
    costs = opener_costs(problem)
    for beta in min(costs.values()), sorted(costs.values())[200], INFINITE:
        encoding, search = engine_search(problem)
        numbers = [encoding.guess_number[word] for word in costs]
        bounds = search.sieve((), numbers, beta)
        assert all(bound <= cost for bound, cost in zip(bounds, costs.values(), strict=True))
        sizes_only = [sum(bound for _, bound in search.groups((), n)) for n in numbers]
        assert any(bound > low + weights[0] for bound, low in zip(bounds, sizes_only, strict=True))
        # What it left in the memo must be true as well.
        exact = [search.cost_of_guess((), number, INFINITE) for number in numbers]
        assert exact == list(costs.values())


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_the_sieve_counts_exactly_the_legal_guesses(mode, kernel):
    problem = Problem(medium_game(1), mode=mode, weights=[1, 2, 3, 4])
    costs = opener_costs(problem)
    assert firings_of_an_exact_screen(problem, costs, kernel=kernel)["sieve"] > len(costs)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("replies", [2, 17, 255, 3000])
def test_the_sieve_counts_exactly_for_any_number_of_replies(replies, kernel):
    problem, costs = game_with_a_few_fine_guesses(replies)
    assert firings_of_an_exact_screen(problem, costs, kernel=kernel)["sieve"] > len(costs)


@cache
def game_with_a_few_fine_guesses(replies):
    problem = Problem(table_game(0, 330, 340, [3] * 335 + [replies] * 5), weights=[1, 2, 3, 4])
    return problem, opener_costs(problem)


@pytest.mark.parametrize("memory", [2**20, 2**28], ids=["cramped", "roomy"])
@pytest.mark.parametrize(("sifted_below", "mass"), [(1400, 1), (INFINITE, 1), (INFINITE, 20)])
def test_ceilings_change_no_shortlist(sifted_below, mass, memory):
    wordle = Game.named("wordle")
    answers = {word: mass + (mass > 1) * (n % 2) for n, word in enumerate(wordle.answers[::5])}
    problem = Problem(Game.from_lists(answers, wordle.guesses[::6]))
    encoding = WordEncoding(problem)
    engine = Engine(encoding, memory=memory, kernel=KERNELS[0], without=())
    search = Search(engine, Scale(problem).weights)
    plain = engine_search(problem, without=frozenset({"ceilings"}))[1]
    search.sieve((), range(len(encoding.guesses)), sifted_below)
    for guess in range(0, len(encoding.guesses), 97):
        for group, _ in plain.groups((), guess)[:3]:
            path = ((guess, group[0]),)
            for beta in range(3 * mass * len(group), 4 * mass * len(group), 3 * mass):
                assert search.shortlist(path, beta) == plain.shortlist(path, beta)
    assert search.fired["ceilings"] > 0


@pytest.mark.parametrize("rule", sorted(RULES - PEG_RULES - {"tiers"}))  # it has its own, below
def test_each_rule_acts_and_keeps_the_value(rule):
    game = medium_game(2, 260, 500)
    if rule in ("heaviest", "crowding"):
        game = Game.from_lists(
            {w: 1 + 260 // n for n, w in enumerate(game.answers, 1)}, game.guesses
        )
    weights = {"cores": "within:3", "confusions": "within:4"}.get(rule, "average")
    problem = Problem(game, weights=weights, mode="hard" if rule == "confusions" else "normal")
    value, fired = value_and_firings(problem)
    value_without, fired_without = value_and_firings(problem, rule)
    assert value_without == value
    assert fired[rule] > 0
    assert fired_without[rule] == 0


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("weights", ["average", "minimax", "2,1,3,4,9"])
def test_sieve_and_dominance_keep_the_value_of_deeper_games(mode, weights):
    colouring = "simple" if weights == "minimax" else "wordle"
    problem = Problem(medium_game(3, 230, 450, colouring), mode=mode, weights=weights)
    value, fired = value_and_firings(problem, "cores")  # they would leave the sieve nothing to do
    assert value == value_and_firings(problem, "cores", "sieve", "dominance")[0]
    assert fired["sieve"] > 0


@pytest.mark.parametrize("unit", [1, 2**12, 2**40, 2**90])
def test_crowding_rounds_large_masses_down(unit):
    """The cutoff is just above the cost, where the least overcharge would refute an opener."""
    plain, rng = medium_game(6, 60, 300), random.Random(unit)
    masses = {word: rng.randint(1, 4) * unit + rng.randrange(unit) for word in plain.answers}
    problem = Problem(Game.from_lists(masses, plain.guesses), weights=[1, 2, 3, 4])
    encoding, search = engine_search(problem)
    reference = engine_search(problem, without=frozenset({"crowding", "heaviest"}))[1]
    for guess in range(0, len(encoding.guesses), 3):
        cost = reference.cost_of_guess((), guess, INFINITE)
        assert search.cost_of_guess((), guess, cost + 1) == cost
    assert search.fired["crowding"] > 0


@cache
def weighted_game(levels, unit=1):
    """So many different masses, or for 0 a heavy tail, with some answers that weigh nothing."""
    plain, rng = medium_game(1), random.Random(levels)
    masses = {
        word: rng.choice([25, 2, 1][:levels]) * unit
        if levels
        else 300 // rng.randint(1, 330) * (unit + rng.randrange(unit))
        for word in plain.answers
    }
    return Game.from_lists(masses, plain.guesses)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_tiers_are_exact_for_a_few_masses(mode, kernel):
    problem = Problem(weighted_game(3), mode=mode, weights=[1, 2, 3, 4])
    costs = opener_costs(problem)
    assert firings_of_an_exact_screen(problem, costs, kernel=kernel)["tiers"] > len(costs)


@pytest.mark.parametrize("kernel", KERNELS)
def test_tiers_are_exact_with_more_replies_than_a_byte_holds(kernel):
    problem, costs = weighted_game_with_a_few_fine_guesses()
    assert firings_of_an_exact_screen(problem, costs, kernel=kernel)["tiers"] > len(costs)


@cache
def weighted_game_with_a_few_fine_guesses():
    plain = table_game(0, 330, 340, [3] * 335 + [3000] * 5)
    masses = {word: [25, 2, 1][number % 3] for number, word in enumerate(plain.answers)}
    table = plain.rules.table(plain.answers, plain.guesses)
    problem = Problem(Game.from_table(masses, plain.guesses, table=table), weights=[1, 2, 3, 4])
    return problem, opener_costs(problem)


def test_the_sieve_can_go_without_tiers():
    problem, without = Problem(weighted_game(3), weights=[1, 2, 3, 4]), frozenset({"tiers"})
    assert firings_of_an_exact_screen(problem, opener_costs(problem), without=without)["tiers"] == 0


@pytest.mark.parametrize(("unit", "mode"), [(1, "normal"), (2**48, "normal"), (1, "hard")])
@pytest.mark.parametrize("weights", [[1, 2, 3, 4], [0, 0, 7, 9], [1, 1, 2, 50]], ids=str)
def test_tiers_bound_every_guess_from_below(weights, unit, mode):
    problem = Problem(weighted_game(0, unit), weights=weights, mode=mode)
    scale, costs = Scale(problem), opener_costs(problem)
    exact = [scale.whole(cost) for cost in costs.values()]
    encoding, search = engine_search(problem)
    numbers = [encoding.guess_number[word] for word in costs]
    bounds = search.sieve((), numbers, INFINITE)
    assert search.fired["tiers"] > len(costs)
    assert all(bound <= cost for bound, cost in zip(bounds, exact, strict=True))
    assert [search.cost_of_guess((), n, INFINITE) for n in numbers[::9]] == exact[::9]


@pytest.mark.parametrize("loss", ["1000000", "inf"])
def test_a_guess_with_few_groups_may_be_best_if_it_parts_the_heavy_answers(loss):
    """The last word tells four families apart. Then each one's heavy answer splits it perfectly.

    As openers, the heavy answers make more groups, but they crowd each other.
    """
    family, member = np.divmod(np.arange(24), 6)
    table = np.zeros((24, 25), int)
    table[:, :24:6], table[:, 24] = np.maximum(member, 1)[:, None], family
    np.fill_diagonal(table, 6)
    words = [f"w{number:02}" for number in range(25)]
    masses = dict.fromkeys(words[:24], 1) | dict.fromkeys(words[:24:6], 1000)
    problem = Problem(Game.from_table(masses, words, table=table), weights=f"1,2,3,{loss}")
    cost = 2 * 4000 + 3 * 20
    assert engine_search(problem)[1].value((), cost + 1) == cost


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_two_guesses_never_dominate_each_other(mode):
    """Under simple colours, a repeated letter asks less. No answer has a Y or a Z."""
    rng, letters = random.Random(2), "abcdefghijklmnop"
    answers = [a + b + "qrst" for a, b in rng.sample([*product(letters, repeat=2)], 150)]
    stems = sorted({"".join(rng.sample(letters, 4)) for _ in range(300)})
    guesses = [stem + ending for stem in stems for ending in ("yz", "zz")]
    game = Game.from_lists(answers, guesses, colouring="simple")
    problem = Problem(game, mode=mode, weights=[1, 2, 3, 4])
    costs = opener_costs(problem)
    assert firings_of_an_exact_screen(problem, costs)["dominance"] > 0
    assert proven_cost(solved(problem)) == min(costs.values())


def test_dominance_holds_for_weighted_answers():
    plain = medium_game(4, 150, 500)
    masses = {word: number % 5 for number, word in enumerate(plain.answers)}
    problem = Problem(Game.from_lists(masses, plain.guesses), weights=[1, 2, 3, 5])
    value, fired = value_and_firings(problem)
    assert value == value_and_firings(problem, "dominance")[0]
    assert fired["dominance"] > 0


@pytest.mark.parametrize("replies", [255, 256, 300])
def test_more_replies_than_a_byte_holds(replies):
    game = table_game(replies, 300, 320, 4)
    table = game.rules.table(game.answers, game.guesses).astype(int)
    table[:, -10:] = [[row % replies] for row in range(300)]
    table[range(300), range(300)] = 9
    problem = Problem(Game.from_table(game.answers, game.guesses, table=table), weights="1,2,3,7")
    encoding, search = engine_search(problem)
    assert encoding.group_counts.max() == replies
    costs = opener_costs(problem)
    assert search.value((), INFINITE) == min(costs.values())
    for word in game.guesses[::40]:
        assert proven_cost(solved(problem.replace(start=[word]))) == costs[word]


def test_a_forced_word_with_far_more_replies_than_any_free_one():
    """Its column shares a line with theirs, so the kernel meets labels above their counts."""
    game = table_game(0, 600, 602, [3] * 600 + [60_000, 1])
    problem = Problem(game, weights="1,2,3,4", guess_from="answers", openers=game.guesses[-2:])
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # a crash must not end the tests
        ranking = apart.submit(rank, problem, jobs=1).result()
    assert {entry.guess: entry.cost for entry in ranking.entries} == opener_costs(problem)
