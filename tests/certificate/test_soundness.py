"""The verifier says no: whatever is done to a certificate, brute force has the last word."""

import copy
import itertools
import random

import pytest

from optree.certificate.verifier.claims import Argument
from optree.certificate.verifier.statement import Statement
from optree.io.numbers import INF, cost_to_json
from optree.model.problem import GUESS_FROM, MODES, Problem
from optree.words.game import Game
from tests.brute_force import opener_costs, optimum, random_problem, random_weights
from tests.certificate.papers import (
    accepts,
    claim_too_much,
    header_for,
    problem_in,
    proven_cost,
    records_for,
)


def claims_of(records):
    return [record for record in records if "bound" in record] or [{"bound": 0}]


def raise_a_bound(records, rng):
    rng.choice(claims_of(records))["bound"] += rng.choice([1, 1, 2, 10**30])


def raise_every_bound(records, rng):
    for claim in claims_of(records):
        claim["bound"] += 1


def drop_a_step(records, rng):
    if len(records) > 1:
        del records[rng.randrange(1, len(records))]


def reorder(records, rng):
    records[1:] = rng.sample(records[1:], len(records) - 1)


def cut(records, rng):
    del records[rng.randint(1, len(records)) :]


def drop_the_best_openers(records, rng):
    costs = opener_costs(problem_in(records[0]))
    for record in records[1:]:
        if "openers" in record:
            least = min(costs.values())
            record["openers"] = [word for word in record["openers"] if costs.get(word) != least]


def cite_itself(records, rng):
    answers = rng.sample(records[0]["answers"], rng.randint(1, len(records[0]["answers"])))
    claim = {"used": rng.randint(0, 3), "answers": answers, "bound": 10**30, "traps": [answers]}
    records[1:1] = [claim, claim]


def move_a_claim(records, rng):
    claim = rng.choice(claims_of(records))
    claim |= {"used": rng.randint(1, 3), "answers": rng.sample(records[0]["answers"], 1)}


def another_mode(records, rng):
    records[0] |= {"mode": rng.choice(MODES), "guess_from": rng.choice(GUESS_FROM)}


def other_weights(records, rng):
    weights = random_weights(rng, falling=rng.random() < 0.3)
    records[0]["weights"] = [*map(cost_to_json, weights)]


def another_list(records, rng):
    header = records[0]
    letters = "".join(header["answers"])
    word = "".join(rng.choices(letters, k=len(header["answers"][0])))
    if rng.random() < 0.5:
        header["other_guesses"].append(word)
    else:
        header["other_guesses"].append(header["answers"].pop())
        header["answer_weights"] = None


def other_rules(records, rng):
    records[0]["rules"] = rng.choice(["wordle", "simple"])


def other_answer_weights(records, rng):
    others = (rng.choice([0, 1, 2, "1/2"]) for _ in records[0]["answers"][1:])
    records[0]["answer_weights"] = rng.choice([None, [1, *others]])


def lift_restrictions(records, rng):
    records[0] |= {"start": [], "openers": None}


MUTATIONS = [
    raise_a_bound,
    raise_every_bound,
    drop_a_step,
    reorder,
    cut,
    cite_itself,
    move_a_claim,
    another_mode,
    other_weights,
    another_list,
    other_rules,
    other_answer_weights,
    lift_restrictions,
]


@pytest.mark.parametrize("first", range(0, 45, 15))
def test_no_mutant_proves_more_than_brute_force(first, tmp_path):
    outcomes = []
    for seed in range(first, first + 15):
        rng, path = random.Random(seed), tmp_path / "c"
        honest = records_for(random_problem(seed, weighted=seed % 3 == 0), path)
        greedy = copy.deepcopy(honest)
        claim_too_much(greedy, rng)
        for original, mutation in itertools.product(
            [honest, greedy], [*MUTATIONS, drop_the_best_openers]
        ):
            records = copy.deepcopy(original)
            for mutate in [mutation, *rng.sample(MUTATIONS, rng.choice([0, 0, 1, 2]))]:
                if records[0]["answers"]:
                    mutate(records, rng)
            cost = proven_cost(records, path)
            outcomes.append(cost is None)
            if cost is not None:
                assert cost == optimum(problem_in(records[0])), (seed, mutation.__name__)
    assert 0.1 < sum(outcomes) / len(outcomes) < 0.9  # harmless mutants pass


def in_whole_numbers(problem, whole):
    stated, game = problem.weights.values, problem.game
    weights = [INF if stated[turn] == INF else w for turn, w in enumerate(whole.w[1:-2])]
    answers = dict(zip(game.answers, whole.masses, strict=True)) if whole.masses else game.answers
    game = Game.from_lists(answers, game.guesses, colouring=game.rules.name)
    return problem.replace(game=game, weights=weights)


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_given_every_true_claim_the_rules_reach_the_truth_and_no_further(first, tmp_path):
    checked = 0
    for seed in range(first, first + 40):
        problem = random_problem(seed, most_answers=8, weighted=seed % 3 == 0).at([])
        header = records_for(problem, tmp_path / "c")[0]
        argument = Argument(Statement(header))
        problem, seen = in_whole_numbers(problem, argument.weights), set()

        def climb(rows, problem=problem, argument=argument, seen=seen):
            here = problem.at(rows)
            key = (len(rows), here.candidates, *here.replace(guess_from="allowed").first_guesses())
            if key in seen:
                return
            seen.add(key)
            for guess in here.first_guesses() * (len(rows) + 1 < problem.weights.max_guesses):
                for reply, group in problem.game.groups(guess, here.candidates).items():
                    if len(group) > 2:
                        climb([*rows, (guess, reply)])
            if rows:
                truth = optimum(here)
                assert truth == INF or not accepts(argument, {"rows": rows, "bound": truth + 1})
                assert accepts(argument, {"rows": rows, "bound": min(truth, argument.weights.goal)})

        climb([])
        checked += len(seen)
    assert checked > 80


def test_a_claim_under_fewer_guesses_says_nothing_about_more():
    """After bills:BGGGG, but not after zzzzz, hard mode bars the word that splits the rest."""
    game = Game.from_lists(["dills", "fills", "gills", "hills"], ["bills", "zzzzz", "dfgzz"])
    problem = Problem(game, mode="hard", weights="1,2,3,4,5,6")
    argument = Argument(Statement(header_for(problem, 99)))
    assert accepts(argument, {"rows": [["zzzzz", "BBBBB"], ["bills", "BGGGG"]], "bound": 17})
    assert not accepts(argument, {"rows": [["zzzzz", "BBBBB"], ["zzzzz", "BBBBB"]], "bound": 17})
    position = argument.read(0, {"rows": [["zzzzz", "BBBBB"]], "bound": 0}).position
    assert argument.sum_of_groups(position, argument.game.number["bills"]) == 17
    assert argument.sum_of_groups(position, argument.game.number["zzzzz"]) == 15


def test_one_opener_stands_for_its_twins_only_in_a_peg_game_of_all_codes(tmp_path):
    header, *lines = records_for(Problem("mastermind:3x3"), tmp_path / "c")
    assert sorted(lines[-1]["openers"]) == ["321", "332", "333"]
    assert proven_cost([header, *lines[:-1], {"openers": ["321", "332"]}], tmp_path / "c") is None

    def classes(**changes):
        return len(set(Statement(header | changes).twins()))

    codes = header["answers"]
    distinct = [code for code in codes if len(set(code)) == 3]
    assert (classes(), classes(answers=distinct)) == (3, 1)
    assert classes(answers=codes[1:]) == 26
    assert classes(answers=codes[1:], other_guesses=codes[:1]) == 27
    assert classes(answers=distinct, other_guesses=["111"]) == 7
    assert classes(rules="wordle") == classes(start=["111", "112"]) == 27
    assert classes(answer_weights=[2] + [1] * 26) == 27
    assert classes(after=[["112", "1,0"]]) == 27


def test_weights_that_fall_are_refused_since_waiting_would_pay(tmp_path):
    header, *lines = records_for(Problem(Game.from_lists(["a"], ["b"])), tmp_path / "c")
    assert proven_cost([header, *lines], tmp_path / "c") == 1
    assert proven_cost([header | {"weights": [1, 1, 0, 0]}, *lines], tmp_path / "c") is None
