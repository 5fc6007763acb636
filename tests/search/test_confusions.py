"""The bounds from a table of confusions, against a search that has no cores."""

from functools import cache
from itertools import cycle

import pytest

from optree import Game, Problem
from optree._table import KERNELS
from optree.search.scale import INFINITE
from tests.search.harness import engine_search
from tests.search.reference.twins import twin_game
from tests.search.test_cores import UNPRUNED, pair_among_decoys

# Answers and guesses, for each word of a set of answers and for several vectors of guesses.
SHAPES = [(60, 130), (120, 520), (190, 1100), (256, 600)]


@cache
def problem_and_cost(shape, colouring):
    game = twin_game(shape[0], *shape, 4, 13, family=6)
    game = Game.from_lists(game.answers, game.guesses, colouring=colouring)
    problem = Problem(game, mode="hard", weights="0,0,0,1")
    return problem, engine_search(problem, without=UNPRUNED)[1].value((), INFINITE)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("colouring", ["wordle", "simple"])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_with_three_guesses_left_the_table_gives_the_very_cost(shape, colouring, kernel):
    problem, cost = problem_and_cost(shape, colouring)
    _, search = engine_search(problem, kernel=kernel)
    assert search.value((), cost) == cost > 0
    assert (search.nodes, search.fired["confusions"]) == (0, 1)
    assert search.value((), cost + 1) == cost


def test_the_turn_that_an_outsider_costs_is_counted():
    """The bound is then the cost, so an opener is refuted with no search of its large groups."""
    problem = Problem(twin_game(1, 200, 400, 4, 14, family=6), mode="hard", weights="1,2,3,4,100")
    encoding, reference = engine_search(problem, without=UNPRUNED)
    for guess in range(0, len(encoding.guesses), 25):
        cost = reference.cost_of_guess((), guess, INFINITE)
        _, search = engine_search(problem)
        assert search.cost_of_guess((), guess, cost) == cost
        assert search.fired["confusions"] > search.fired["cores"] == 0
        assert search.cost_of_guess((), guess, cost + 1) == cost


def test_an_outsider_is_charged_as_the_lightest_answer():
    game = twin_game(1, 200, 400, 4, 14, family=6)
    game = Game.from_lists(dict(zip(game.answers, cycle([50, *[1] * 19]))), game.guesses)
    problem = Problem(game, mode="hard", weights="1,2,3,4,100")
    encoding, reference = engine_search(problem, without=UNPRUNED)
    _, search = engine_search(problem)
    for guess in range(0, len(encoding.guesses), 25):
        cost = reference.cost_of_guess((), guess, INFINITE)
        assert search.cost_of_guess((), guess, cost + 1) == cost
    assert search.fired["confusions"] > 0


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_guess_is_counted_however_late_in_the_table(kernel):
    for before in 0, 1, 3, 4, 8, 16, 17:
        answers, pair, decoys = pair_among_decoys(128 * before + 64)
        problem = Problem(Game.from_lists(answers, decoys + pair), mode="hard", weights="0,0,0,1")
        _, search = engine_search(problem, kernel=kernel)
        assert search.value((), 1) == 0
        assert search.fired["confusions"] == 1


def test_a_guess_is_counted_though_an_illegal_one_splits_as_well():
    """Every answer ends in Z, so a guess may as well end in X, until hard mode requires the Z."""
    answers, pair, decoys = pair_among_decoys(600)
    opener = 10 * "y" + "z"
    guesses = [word[:-1] + "z" for word in decoys + pair]
    guesses += [word[:-1] + "x" for word in decoys[:200] + pair]  # Z stays the commonest letter
    guesses += [11 * word[0] for word in answers]  # so that no first letter implies a Z
    # The pair have lost their last letters, so the answers that begin with those go too.
    game = Game.from_lists([word for word in answers if word[0] not in "jt"], [*guesses, opener])
    encoding, search = engine_search(Problem(game, mode="hard", weights="0,0,0,0,1"))
    assert search.value(((encoding.guess_number[opener], 0),), 1) == 0
    assert search.fired["confusions"] == 1
