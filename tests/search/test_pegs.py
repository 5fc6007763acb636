"""The rules for peg games, against brute force and against the same games as bare tables."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from optree import Game, Problem
from optree._table import KERNELS
from optree.certificate.verifier.verify import verify
from optree.certificate.write import write_certificate
from optree.io.numbers import INF
from optree.search.extraction import PlanExtractor
from optree.search.scale import INFINITE, Scale
from optree.words.builtin.generated import codes
from optree.words.rules.pegs import Pegs
from tests.brute_force import opener_costs
from tests.search.harness import PEG_RULES, engine_search, proven_cost, ranked, solved, tree_file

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


def random_problem(rng):
    """Every option, on all the codes or on some of them, with or without priors."""
    every = codes(*rng.choice([("123", 2), ("1234", 2), ("12", 4), ("123", 3)]))
    every = rng.choice([every, every, codes("1234", rng.choice([2, 3]), repeats=False)])
    some = rng.sample(every, len(every) - 2)
    priors = {code: rng.choice([1, 1, 3]) for code in every}
    lists = rng.choice([(every,)] * 6 + [(some,), (some, every), (priors,)])
    game = with_pegs(*lists)
    weights = ["1,2,3,4,inf", "2,5,8,11,inf", "0,1,2,3,inf", "1,2,3,inf"] * 2
    weights += ["1,2,3,4,5", "1,2,4,5,inf", "1,1,1,inf", "4,3,2,1,inf", "0,0,1,1"]
    restriction = rng.choice([{}, {}, {"mode": "strict"}, {"guess_from": "candidates"}])
    after = random_rows(game, rng, 1 if len(every) > 16 else rng.randrange(2))
    problem = Problem(game, weights=rng.choice(weights), after=after, **restriction)
    start = rng.sample(problem.first_guesses(), rng.random() < 0.3)
    return problem.replace(start=start) if start else problem


def test_solve_rank_and_certificates_agree_with_brute_force(tmp_path):
    rng, fired = random.Random(0), Counter()
    for problem in (random_problem(rng) for _ in range(50)):
        costs, result = opener_costs(problem), solved(problem)
        assert proven_cost(result) == min(costs.values()), problem
        if not problem.start:  # with it, `rank` is about the next guess
            entries = ranked(problem, len(costs)).entries
            finite = {word: cost for word, cost in costs.items() if cost < INF}
            assert {each.guess: each.cost for each in entries if each.tree} == finite, problem
        if Scale(problem).rising:
            write_certificate(problem, result, tmp_path / "c")
            assert verify(tmp_path / "c").cost == min(costs.values()), problem
        _, search = engine_search(problem)
        search.value((), INFINITE)
        fired.update(rule for rule in PEG_RULES if search.fired[rule])
    assert min(fired[rule] for rule in PEG_RULES) >= 5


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


@pytest.mark.parametrize("without", [frozenset(), frozenset({"images"})])
def test_the_image_of_a_solved_position_needs_no_search(without):
    encoding, search = engine_search(Problem(peg_game("12345", 3, True)), without=without)
    cost = search.value((encoding.step("112", "134"),), INFINITE)
    nodes = search.nodes
    assert search.value((encoding.step("533", "213"),), INFINITE) == cost
    assert (search.nodes > nodes) == bool(without)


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


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_promising_guesses_are_legal_and_no_twins_on_any_kernel(mode):
    problem, lists = Problem("mastermind", mode=mode, after=[("1122", "1,0")]), []
    for kernel in KERNELS:
        encoding, search = engine_search(problem, kernel=kernel)
        lists.append(search.promising((), len(encoding.guesses)))
        assert sorted(lists[-1]) == search.distinct((), list(range(len(encoding.guesses))))
        assert search.promising((), 5) == lists[-1][:5] == lists[0][:5]
    costs = [search.cost_of_guess((), guess, INFINITE) for guess in lists[0]]
    assert min(costs[:3]) == min(costs) < costs[-1]


@pytest.mark.parametrize(("mode", "optimum"), [("normal", 5625), ("strict", 5660)])
def test_play_outs_come_close_to_the_published_optimum_with_real_trees(mode, optimum):
    problem = Problem("mastermind", mode=mode)
    encoding, search = engine_search(problem)
    costs = [search.play_out((), effort) for effort in range(3)]
    assert costs == sorted(costs, reverse=True)
    assert optimum <= costs[-1] <= 1.001 * optimum
    extractor = PlanExtractor(problem.game, encoding, Scale(problem), search)
    assert extractor.best((), search.candidates(()), costs[-1]).cost == costs[-1]
