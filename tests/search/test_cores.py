"""Cores against a search without them, on the kinds of game that the plain solver cannot play."""

import random
from contextlib import suppress
from itertools import product

import pytest

from optree import Game, Problem
from optree._engine import Halted
from optree._table import KERNELS
from optree.search.scale import INFINITE
from tests.search.harness import engine_search
from tests.search.reference.twins import twin_game

MODES = ["normal", "hard", "strict"]
WITHIN_FOUR = "0,0,0,0,1"
UNPRUNED = frozenset({"cores", "sieve"})


def assert_cores_keep_the_costs(problem, **settings):
    """A cutoff just above each cost leaves no room for a bound that is too high."""
    encoding, reference = engine_search(problem, without=UNPRUNED)
    # In hard mode, the store serves positions as small as these only if they go without tables.
    for rule in ["cores", "confusions"] if problem.mode == "hard" else ["cores"]:
        _, search = engine_search(problem, without=frozenset({"confusions"} - {rule}), **settings)
        for guess in range(0, len(encoding.guesses), 10):
            cost = reference.cost_of_guess((), guess, INFINITE)
            assert search.cost_of_guess((), guess, min(cost + 1, INFINITE)) == cost
        best = reference.value((), INFINITE)
        assert search.value((), INFINITE) == best < INFINITE
        assert search.fired[rule] > 0


def twins(colouring="wordle", masses=(1,)):
    """Most of the words repeat a letter."""
    game, rng = twin_game(0, 150, 400, 5, 9, family=9), random.Random(1)
    answers = {word: rng.choice(masses) for word in game.answers}
    return Game.from_lists(answers, game.guesses, colouring=colouring)


@pytest.mark.parametrize("mode", MODES)
def test_simple_colouring_with_repeated_letters(mode):
    """Such a word fills a spare slot with a question that must not make other words illegal."""
    assert_cores_keep_the_costs(Problem(twins("simple"), mode=mode, weights=WITHIN_FOUR))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("weights", ["2,1,1,1,9", "5,inf,5,5,100", f"0,1,2,3,{2**65}"])
def test_weights_that_fall_forbid_a_turn_or_pass_64_bits(mode, weights):
    assert_cores_keep_the_costs(Problem(twins(), mode=mode, weights=weights))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("masses", [(0, *[1] * 30), (10**20, 10**20 + 1)], ids=["zero", "huge"])
def test_unequal_masses(mode, masses):
    assert_cores_keep_the_costs(Problem(twins(masses=masses), mode=mode, weights=WITHIN_FOUR))


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_forced_words_in_the_least_memory(mode):
    game = twins()
    problem = Problem(
        game, mode=mode, weights=WITHIN_FOUR, guess_from="answers", openers=game.guesses
    )
    assert_cores_keep_the_costs(problem, memory=2**20)


@pytest.mark.parametrize("mode", MODES)
def test_a_halt_leaves_nothing_false(mode):
    problem = Problem(twins(), mode=mode, weights="0,0,0,1")
    expected = engine_search(problem, without=UNPRUNED)[1].value((), INFINITE)
    _, search = engine_search(problem)
    found, work = [], 1000
    while not found:
        search.allow(work := work * 5 // 4)
        with suppress(Halted):
            found.append(search.value((), expected + 1))
    assert found == [expected]
    assert work > 10_000
    assert search.fired["confusions" if mode == "hard" else "cores"] > 0


def pair_among_decoys(decoys):
    """Only one pair of guesses wins in time, and each leaves a core that only the other splits."""
    rng = random.Random(0)
    answers = [letter + 10 * "z" for letter in "abcdefghijklmnopqrstuvw"]
    others = ["".join(rng.sample("abcdefghklmnopqr", 11)) for _ in range(decoys)]
    return answers, ["uabcdefghij", "vklmnopqrst"], others


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_guess_is_counted_however_late_on_the_list(kernel):
    """Decoys push the pair into each of the first five vectors of 128, 256 or 512 guesses."""
    for before in 0, 1, 2, 3, 4, 6, 8, 12, 16:
        answers, pair, decoys = pair_among_decoys(128 * before + 64)
        game = Game.from_lists(answers, decoys + pair)
        encoding, search = engine_search(Problem(game, weights="0,0,0,1"), kernel=kernel)
        assert encoding.guess_number[pair[0]] // 128 == before
        assert search.value((), 1) == 0
        assert search.fired["cores"] > 0


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_last_guesses_are_counted_when_they_begin_a_vector(kernel):
    """The answers with a Y give all other guesses more groups, so the pair ends the list."""
    with_y = [7 * "z" + "".join(end) for end in product("yz", repeat=4) if "y" in end]
    for count in range(470, 490, 2):  # for lists of about 512
        answers, pair, decoys = pair_among_decoys(count)
        game = Game.from_lists(answers + with_y, [*decoys, *pair, 11 * "y"])
        encoding, search = engine_search(Problem(game, weights="0,0,0,0,1"), kernel=kernel)
        assert encoding.guesses[-2:] == pair
        no_y = (encoding.guess_number[11 * "y"], encoding.answer_number[answers[0]])
        assert search.value((no_y,), 1) == 0
        assert search.fired["cores"] > 0


def test_a_core_that_a_guess_splits_into_a_hundred_groups():
    """Each family is split perfectly by one of its own words, so three guesses win every answer."""
    words = [
        "".join(letters)
        for family, blank in (("abcdefg", "y"), ("hijklmn", "z"))
        for letters in [*product(*((letter, blank) for letter in family))][14:114]
    ]
    _, search = engine_search(Problem(Game.from_lists(words), weights="0,0,0,1"))
    assert search.value((), 1) == 0
