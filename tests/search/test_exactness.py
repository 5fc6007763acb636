"""The search against a solver with no pruning, on small random problems."""

import random

import pytest

from optree import Game, Problem, rank, solve
from optree.io.numbers import INF
from optree.search.api import Searches
from optree.search.request import Request
from tests.brute_force import opener_costs, optimum, random_problem, random_weights
from tests.search.harness import RULES, proven_cost, ranked, solved, table_game

KINDS = {
    "plain": {},
    "weighted": {"weighted": True},
    "falling": {"falling": True},
    "weighted and falling": {"weighted": True, "falling": True},
    "larger": {"most_answers": 26},
}
TRAP = ["bills", "dills", "fills", "gills", "hills", "kills", "mills"]


@pytest.mark.parametrize("kind", KINDS)
def test_solve_finds_the_optimum(kind):
    for seed in range(30 if kind == "larger" else 70):
        problem = random_problem(f"{kind} {seed}", **KINDS[kind])
        assert proven_cost(solve(problem, jobs=1)) == optimum(problem), seed


@pytest.mark.parametrize("kind", KINDS)
def test_rank_lists_the_cheapest_openers_with_ties_in_alphabetical_order(kind):
    for seed in range(20):
        problem = random_problem(f"rank {kind} {seed}", **KINDS[kind]).replace(start=())
        expected = sorted((cost, word) for word, cost in opener_costs(problem).items())
        for top, budget in (1, 10**9), (3, 200), (len(expected), 10**9):
            ranking = ranked(problem, min(top, len(expected)), budget=budget)
            assert ranking.complete
            found = [(entry.cost if entry.tree else INF, entry.guess) for entry in ranking.entries]
            assert found == expected[:top], (seed, top)


def test_rank_gives_every_word_named():
    problem = Problem(Game.from_lists(TRAP, ["fumed", "ghoul"]), mode="hard")
    costs = opener_costs(problem)
    ranking = rank(problem, ["bills", "GHOUL", "fumed"], jobs=1)
    assert {entry.guess: entry.cost for entry in ranking.entries} == {
        "fumed": costs["fumed"],
        "ghoul": costs["ghoul"],
        "bills": None,
    }


@pytest.mark.parametrize("seed", range(40))
def test_no_rule_changes_the_optimum(seed):
    problem = random_problem(seed, most_answers=9, weighted=seed % 3 == 0, falling=seed % 4 == 0)
    if problem.weights.max_guesses > 4:  # too deep to search with no pruning
        problem = problem.replace(weights=problem.weights.values[:4] + problem.weights.values[-1:])
    expected = optimum(problem)
    each_off, each_alone = ({rule} for rule in RULES), (RULES - {rule} for rule in RULES)
    for rules in (*each_off, *each_alone, frozenset()):
        assert proven_cost(solved(problem, without=frozenset(rules))) == expected, sorted(rules)


@pytest.mark.parametrize("seed", range(8))
def test_games_with_few_replies_where_capacity_decides(seed):
    rng = random.Random(seed)
    game = table_game(seed, rng.randint(17, 22), rng.randint(22, 26), rng.randint(2, 4))
    for weights in [1, 2, 3, 4, 9], [0, 0, 0, 1], random_weights(rng)[-5:]:
        problem = Problem(game, weights=weights)
        assert proven_cost(solved(problem)) == optimum(problem)


@pytest.mark.parametrize("guess_from", ["answers", "candidates"])
@pytest.mark.parametrize("seed", range(8))
def test_forced_words_need_not_come_from_the_words_to_guess_from(seed, guess_from):
    game = table_game(seed, 14, 17, [2] * 14 + [5] * 3)  # the forced words split far better
    *_, one, two, three = game.guesses
    base = Problem(game, guess_from=guess_from, weights=random_weights(random.Random(seed))[-5:])
    starts = [[one], [one, two], [one, one, three], [game.answers[0], two]]
    problems = [base.replace(start=start[: base.weights.max_guesses]) for start in starts]
    for problem in (*problems, base.replace(openers=[one, two, game.answers[0]])):
        assert proven_cost(solved(problem)) == optimum(problem)


def test_a_quick_bound_allows_for_a_forced_word_that_beats_every_free_one():
    game = Game.from_lists([letter + "atch" for letter in "blmpw"], ["zzzzz", "blmpw"])
    problem = Problem(game, guess_from="answers", start=["zzzzz", "blmpw"])
    report = Searches(jobs=1).search(Request(problem, cutoff=100, quick=True))
    assert report.screened
    assert report.lower_bound <= optimum(problem) == 15


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("budget", [0, 10**9])
def test_costs_just_short_of_127_bits_are_exact(mode, budget):
    game = Game.from_lists(TRAP, ["fumed"])
    most = (2**127 - 1) // len(TRAP)
    for weights in (
        [most - 3, most - 2, most - 1, most],
        [1, most - 1, most, most, most, most, most, INF],
        [most, most - 1, most, most],
        [most - 1, most, most, INF],
    ):
        problem = Problem(game, mode=mode, weights=weights)
        assert proven_cost(solved(problem, budget=budget)) == optimum(problem)


def test_heavy_answers_are_exact_up_to_the_same_limit():
    game = Game.from_lists(dict(zip(TRAP, [2**123, 2**123 - 1, 2**64, 3, 1, 0, 0], strict=True)))
    problem = Problem(game, weights=[1, 2, 3, 7])
    assert proven_cost(solved(problem)) == optimum(problem)
    with pytest.warns(UserWarning, match="rounded"):
        solve(problem.replace(weights=[1, 2, 3, 9]))


def test_an_answer_of_no_weight_may_still_not_be_lost():
    game = Game.from_lists({"bills": 1, "dills": 0, "fills": 0})
    assert solved(Problem(game, weights=[1, 2, INF])).status == "infeasible"
    assert proven_cost(solved(Problem(game, weights=[1, 2, 50]))) == 1
    weightless = Problem(game, weights=[1, 2, 3, INF], after=[("bills", "BGGGG")])
    assert proven_cost(solved(weightless)) == 0


def test_a_prize_for_a_later_win_makes_a_guess_worth_wasting():
    result = solved(Problem(Game.from_lists(["bills", "dills"], ["bumpy"]), weights=[1, 1, 0, 1]))
    assert (proven_cost(result), result.distribution) == (0, (0, 0, 2, 0))
