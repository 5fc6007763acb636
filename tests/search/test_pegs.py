"""The rules for peg games, against brute force and against the same games as bare tables."""

import random
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from optree import Game, Problem
from optree._table import KERNELS
from optree.io.numbers import INF
from optree.search.scale import INFINITE
from optree.words.builtin.generated import codes
from optree.words.rules.pegs import Pegs
from tests.search.harness import PEG_RULES, engine_search, proven_cost, solved, tree_file

SHAPES = [("1234", 3, True), ("12", 5, True), ("abcde", 2, True), ("01234", 3, False)]
# From 5 replies to 45, and up to more codes than the kernel adds up at once.
LARGER_SHAPES = [("1234567", 2, True), ("123456", 3, True), ("012345", 4, False), ("123", 5, True)]
LARGER_SHAPES += [("12", 8, True)]


def with_pegs(answers, guesses=()):
    return replace(Game.from_lists(answers, guesses), rules=Pegs())


def peg_game(symbols, places, repeats):
    return with_pegs(codes(symbols, places, repeats=repeats))


@cache
def as_bare_table(game):
    """The search then knows nothing of pegs."""
    table = [[game.reply(guess, answer) for guess in game.guesses] for answer in game.answers]
    return Game.from_table(game.answers, table=table, max_guesses=game.max_guesses)


def random_rows(game, rng, count):
    answer = rng.choice(game.answers)
    guesses = rng.sample([code for code in game.guesses if code != answer], count)
    return [(guess, game.reply(guess, answer)) for guess in guesses]


@pytest.mark.parametrize(("symbols", "places", "repeats"), SHAPES)
def test_the_classes_of_guesses_are_those_of_brute_force(symbols, places, repeats):
    game, rng = peg_game(symbols, places, repeats), random.Random(symbols)
    moves = [
        {c: "".join(c[place] for place in order).translate(names) for c in game.guesses}
        for order in permutations(range(places))
        for names in (str.maketrans(symbols, "".join(new)) for new in permutations(symbols))
    ]
    for count in [0, *[1, 2, 2, 3] * 6]:
        problem = Problem(game, after=random_rows(game, rng, count))
        left = set(problem.candidates)
        symmetries = [move for move in moves if all(move[code] in left for code in left)]
        firsts = {min(move[code] for move in symmetries) for code in game.guesses}
        encoding, search = engine_search(problem)
        found = search.distinct((), [encoding.guess_number[code] for code in game.guesses])
        assert [encoding.guesses[guess] for guess in found] == sorted(firsts)


@pytest.mark.parametrize("restriction", [{}, {"mode": "strict"}, {"guess_from": "candidates"}])
@pytest.mark.parametrize("weights", ["average", "1,1,0,2", "minimax"])
def test_the_optimum_is_that_of_a_bare_table(restriction, weights):
    game = Game.named("mastermind:3x5")
    first, second = game.guesses[0], game.guesses[7]
    cases = [{}, {"start": [first]}, {"after": [(first, game.reply(first, game.guesses[-1]))]}]
    for options in cases + [{"start": [first, second]}] * (not restriction):
        merged, every = (
            solved(Problem(each, weights=weights, **restriction, **options))
            for each in (game, as_bare_table(game))
        )
        assert proven_cost(merged) == proven_cost(every)
        assert options or merged.nodes < every.nodes


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("shape", LARGER_SHAPES, ids=str)
def test_every_cutoff_gets_its_answer_from_the_turns(shape, mode, kernel):
    """A cutoff just above a cost leaves no room for a bound that is too high."""
    for problem, costs in costs_without_peg_rules(shape, mode):
        encoding, search = engine_search(problem, kernel=kernel)
        for guess, cost in costs.items():
            for beta in max(cost - 3, 0), cost, min(cost + 1, INFINITE), INFINITE:
                if guess is None:
                    found = search.value((), beta)
                else:
                    found = search.cost_of_guess((), encoding.guess_number[guess], beta)
                assert min(beta, cost) <= found <= cost
        assert search.fired["turns"] > 0


@cache
def costs_without_peg_rules(shape, mode):
    """For positions of many sizes, with guesses to spare, with just enough and with too few."""
    game, rng, found = peg_game(*shape), random.Random(str(shape)), []
    for rows, left in (0, 8), (1, 8), (1, 4), (1, 3), (2, 8), (2, 3), (2, 2):
        weights = [*range(3, 3 + 2 * (rows + left), 2), INF]
        problem = Problem(game, mode=mode, weights=weights, after=random_rows(game, rng, rows))
        if len(problem.candidates) > 2:
            encoding, search = engine_search(problem, without=PEG_RULES - {"symmetry"})
            costs = {None: search.value((), INFINITE)}
            for guess in rng.sample(encoding.guesses, 2):
                costs[guess] = search.cost_of_guess((), encoding.guess_number[guess], INFINITE)
            found.append((problem, costs))
    return found


@pytest.mark.parametrize(
    ("rule", "mode"),
    [(rule, "normal") for rule in sorted(PEG_RULES)]
    + [("symmetry", "strict"), ("turns", "strict")],
)
def test_each_rule_acts_and_keeps_the_tree(rule, mode):
    problem, without = Problem(peg_game("012345", 4, False), mode=mode), frozenset({rule})
    for off, acts in (frozenset(), True), (without, False):
        _, search = engine_search(problem.replace(after=[("0123", "1,1")]), without=off)
        search.value((), INFINITE)
        assert (search.fired[rule] > 0) == acts
    problem = problem.replace(start=["0123"])
    assert tree_file(solved(problem)) == tree_file(solved(problem, without=without))


@pytest.mark.parametrize(
    "game",
    [
        with_pegs(codes("123", 3)[1:]),
        with_pegs(codes("123", 3)[1:], ["111"]),
        with_pegs(["11", "12", "13", "21", "23", "31"]),
        with_pegs(dict.fromkeys(codes("123", 3), 1) | {"123": 9}),
        Game.from_lists(codes("123", 3)),
    ],
    ids=["a code missing", "an answer missing", "as many as without repeats", "weights", "tiles"],
)
def test_other_games_have_no_symmetry(game):
    encoding, search = engine_search(Problem(game))
    guesses = list(range(len(encoding.guesses)))
    assert search.distinct((), guesses) == guesses
