"""Gives plain.c a problem's words and weights."""

import ctypes

from optree.io.numbers import INF
from tests.search.reference.compiling import compiled

INFINITE = 2**61
MODES = ("normal", "hard", "strict")


def plain_costs(problem, openers):
    """The exact cost of each opener, where None is the best of all. Weights must be whole."""
    game = problem.game
    assert game.rules.name in ("wordle", "simple")
    assert problem == problem.replace(start=(), openers=None, after=(), guess_from="allowed")
    answers = sorted(game.answers, key=game.weight_of.get, reverse=True)
    words = [*answers, *sorted(game.allowed - {*answers})]
    masses = [game.weight_of[word] for word in answers]
    weights = problem.weights.values
    assert sum(masses) * max(weight for weight in weights if weight != INF) < INFINITE

    costs = _array([-1 if word is None else words.index(word) for word in openers])
    too_large = compiled("plain.c").solve(
        "".join(words).encode(),
        len(words[0]),
        len(words),
        len(answers),
        _array(masses),
        game.rules.name == "simple",
        MODES.index(problem.mode),
        _array([min(weight, INFINITE) for weight in weights]),
        len(weights) - 1,
        costs,
        len(costs),
    )
    assert not too_large
    return [INF if cost == INFINITE else cost for cost in costs]


def _array(numbers):
    return (ctypes.c_int64 * len(numbers))(*numbers)
