import random
from contextlib import suppress

import pytest

import optree
from optree import InputError, Problem, check_tree
from optree.io.numbers import INF
from optree.stored.tree_file import render
from tests.brute_force import optimum, random_problem
from tests.search.harness import medium_game


def pair_costs(problem, words):
    costs = {}
    for word in words:
        with suppress(InputError):  # the mode forbids it after some reply
            costs[word] = optimum(problem.replace(start=[*problem.start, word]))
    return sorted(costs.items(), key=lambda item: (item[1], item[0]))


@pytest.mark.parametrize("seed", range(90))
def test_the_ranking_is_that_of_a_solver_that_prunes_nothing(seed):
    rng = random.Random(seed)
    free = random_problem(seed, most_answers=6, weighted=seed % 2, falling=seed % 5 == 0)
    free = free.replace(start=(), openers=None, mode=free.mode if seed % 4 == 0 else "normal")
    pool = free.first_guesses()
    room = free.weights.max_guesses - len(free.after)
    count = 2 if room > 2 and free.mode == "normal" and seed % 3 == 0 else 1
    problem = free.replace(start=rng.choices(pool, k=count))
    named = rng.choices(free.game.guesses, k=3) if free.mode == "normal" and seed % 7 < 2 else None
    top = rng.choice([1, 3, 99])
    expected = pair_costs(problem, {*(named or pool)})
    if not expected or (free.mode != "normal" and {*dict(expected)} <= {*problem.start}):
        with pytest.raises(InputError):
            optree.rank(problem)
        return
    ranking = optree.rank(problem, named, top=top, jobs=2)
    assert ranking.complete
    assert [(e.guess, e.cost if e.tree else INF) for e in ranking.entries] == expected[:top]
    for entry in filter(lambda entry: entry.tree, ranking.entries):
        assert check_tree(entry.tree, entry.cost).error is None


def test_each_tree_is_the_one_that_solve_gives_for_the_pair():
    game = medium_game(1)
    problem = Problem(game, start=game.guesses[7])
    ranking = optree.rank(problem, top=3, jobs=2)
    everything = optree.rank(problem, game.guesses[::9], jobs=2)
    assert ranking.entries[-1].cost <= everything.entries[2].cost
    for entry in ranking.entries:
        pair = problem.replace(start=[*problem.start, entry.guess])
        assert render(entry.tree) == render(optree.solve(pair, jobs=1).tree)


def test_a_ranking_without_time_says_that_it_is_not_complete():
    game = medium_game(1)
    ranking = optree.rank(Problem(game, start=game.guesses[0]), time_limit=0)
    assert (ranking.entries, ranking.complete) == ((), False)
