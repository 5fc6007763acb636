"""Rule 5, on games of near-twins, where cores do most of the work."""

import copy
import itertools
import random
from fractions import Fraction

import numpy as np
import pytest

from optree._recount import CHUNK_GUESSES, LARGEST_CORE, count_core
from optree.certificate.verifier.claims import Argument
from optree.certificate.verifier.statement import Statement
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.words.game import Game
from tests.brute_force import FAMILIES, PROBES, optimum
from tests.certificate.papers import (
    accepts,
    claim_too_much,
    header_for,
    problem_in,
    proven_cost,
    records_for,
)

ILLS = FAMILIES[0].split()
STEEP = ["0,0,0,0,1", "0,0,0,0,1,3,inf", "1,20,400,8000,160000", "1,2,3,4,inf", "0,0,1,2,90,inf"]


def twins_problem(seed, weighted=False):
    rng = random.Random(seed)
    answers = rng.sample(ILLS, rng.randint(5, 7)) + rng.sample(FAMILIES[2].split(), 5)
    if weighted:
        answers = {word: rng.choice([1, 1, 2, 5, Fraction(1, 3), 0]) for word in answers}
        answers["crane"] = 1
    return Problem(
        Game.from_lists(answers, rng.sample([*PROBES[:2], "lills", "zzzzz"], rng.randint(0, 2))),
        mode=rng.choice(["normal", "normal", "hard", "strict"]),
        weights=rng.choice(STEEP),
        guess_from=rng.choice(["allowed", "allowed", "answers"]),
    )


def cites_cores(records):
    return any("cores" in record for record in records)


@pytest.mark.parametrize("weighted", [False, True])
def test_every_optimum_of_brute_force_is_certified(weighted, tmp_path):
    with_cores = 0
    for seed in range(25):
        problem = twins_problem(seed, weighted)
        records = records_for(problem, tmp_path / "c")
        assert proven_cost(records, tmp_path / "c") == optimum(problem), seed
        with_cores += cites_cores(records)
    assert with_cores >= 5


@pytest.mark.parametrize("weighted", [False, True])
def test_no_choice_of_cores_shows_more_than_the_truth(weighted):
    by_cores = 0
    for seed in range(40):
        rng, problem = random.Random(seed), twins_problem(seed, weighted)
        argument = Argument(Statement(header_for(problem, 10**9)))
        guess, answer = rng.sample(problem.game.answers, 2)
        rows = [(guess, problem.game.reply(guess, answer))]
        here = problem.at(rows)
        truth = min(optimum(here), 10**9) * Fraction(argument.weights.goal, 10**9)
        numbers = [problem.game.answers.index(word) for word in here.candidates]
        cores = [some for n in range(2, 8) for some in itertools.combinations(numbers, n)]
        for core in cores:
            assert argument.read(0, {"used": 2, "core": core}) is None
        claim = {"rows": rows, "cores": [0, *[1] * (len(cores) - 1), 0] if cores else []}
        if truth < argument.weights.goal:
            assert not accepts(argument, claim | {"bound": int(truth) + 1}), seed
        alone = accepts(argument, {"rows": rows, "bound": int(truth)})
        by_cores += not alone and accepts(argument, claim | {"bound": int(truth)})
    assert by_cores >= 5


def raise_the_bounds(records, rng):
    for record in records:
        if "cores" in record:
            record["bound"] = 10**12


def cite_every_core_twice(records, rng):
    count = sum("core" in record for record in records)
    for record in records:
        if "cores" in record:
            record["cores"] = [0, 0, *[1, 0] * (count - 1)]
            record["bound"] *= 2


def add_to_the_cores(records, rng):
    for record in records:
        if "core" in record:
            record["core"] += rng.sample(range(len(records[0]["answers"])), 2)
        if "cores" in record:
            record["bound"] *= 2


def move_the_cores(records, rng):
    for record in records:
        if "core" in record:
            record["used"] += 1
        if "cores" in record:
            record["bound"] *= 2


def allow_more_guesses(records, rng):
    records[0]["other_guesses"] += ["bdfgh", "kmpst"]


def weigh_the_answers(records, rng):
    records[0]["answer_weights"] = [1, *(rng.choice([0, 1, 3]) for _ in records[0]["answers"][1:])]


TAMPERINGS = [
    raise_the_bounds,
    cite_every_core_twice,
    add_to_the_cores,
    move_the_cores,
    allow_more_guesses,
    weigh_the_answers,
]


def test_a_tampered_certificate_proves_nothing_false(tmp_path):
    refused = 0
    for seed in range(14):
        rng, path = random.Random(seed), tmp_path / "c"
        honest = records_for(twins_problem(seed, weighted=seed % 2), path)
        if not cites_cores(honest):
            continue
        greedy = copy.deepcopy(honest)
        claim_too_much(greedy, rng)
        for original, tamper in itertools.product([honest, greedy], TAMPERINGS):
            records = copy.deepcopy(original)
            tamper(records, rng)
            cost = proven_cost(records, path)
            refused += cost is None
            assert cost is None or cost == optimum(problem_in(records[0])), (seed, tamper.__name__)
    assert refused > 30


def argument_about(answers, **options):
    problem = Problem(Game.from_lists(answers, ["flown"]), weights="0,0,0,0,1", **options)
    argument = Argument(Statement(header_for(problem, 9)))
    return argument, lambda words: [problem.game.answers.index(word) for word in words]


def test_cores_in_different_groups_add_up_and_those_in_one_group_do_not():
    ight = FAMILIES[2].split()[:6]
    argument, numbers = argument_about([*ILLS[:6], *ight], start=["flown", "flown"])
    for core in (["bills", "dills", "gills"], ["bills", "dills", "hills"], ["eight", "might"]):
        argument.read(0, {"used": 2, "core": numbers(core)})
    argument.read(0, {"used": 2, "core": numbers(["eight", "might", "right"])})
    claim = {"used": 1, "answers": [*ILLS[:6], *ight]}
    assert accepts(argument, claim | {"cores": [0], "bound": 1})
    assert accepts(argument, claim | {"cores": [0, 3], "bound": 2})
    assert not accepts(argument, claim | {"cores": [0, 3], "bound": 3})
    assert not accepts(argument, claim | {"cores": [0, 0], "bound": 2})
    assert not accepts(argument, claim | {"cores": [0, 2], "bound": 2})
    assert not accepts(argument, claim | {"cores": [0, 1], "bound": 3})


@pytest.mark.parametrize("form", ["cores", "traps"])
def test_a_core_must_be_inside_the_candidates_and_left_whole(form):
    argument, numbers = argument_about([*ILLS, "crane"])
    sets = [some for some in itertools.combinations(ILLS, 4) if {"fills", "wills"} - {*some}]
    for some in sets if form == "cores" else []:
        argument.read(0, {"used": 2, "core": numbers(some)})
    cited = sets if form == "traps" else [0, *[1] * (len(sets) - 1)]
    claim = {"used": 1, "answers": ILLS, "bound": 1, form: cited}
    assert not accepts(argument, claim | {"bound": 3})
    assert not accepts(argument, claim | {"answers": ILLS[:3]})
    assert not accepts(argument, claim | {form: cited[:1]})
    assert not accepts(argument, claim | {form: []})
    assert not accepts(argument, claim | {"cores": [-1]})
    assert not accepts(argument, claim | {"cores": [len(sets)]})
    assert accepts(argument, claim)


def test_a_core_is_counted_with_the_start_word_that_it_will_meet(tmp_path):
    # The last start word tells the answers apart, which no answer does.
    game = Game.from_lists(["bills", "dills", "gills"], ["zzzzz", "badge"])
    start = ["zzzzz", "zzzzz", "badge"]
    problem = Problem(game, max_guesses=4, guess_from="answers", start=start)
    assert optimum(problem) == 12
    records = [
        header_for(problem, "inf"),
        {"used": 2, "core": [0, 1, 2]},
        {"rows": [["zzzzz", "BBBBB"]], "bound": 1, "cores": [0]},
        {"openers": ["zzzzz"]},
    ]
    assert proven_cost(records, tmp_path / "c") is None
    records[0]["start"] = ["zzzzz", "zzzzz", "bills"]
    assert proven_cost(records, tmp_path / "c") == INF


def test_a_trap_of_version_1_may_have_any_size():
    easy = ["".join(word) for word in itertools.product("ab", repeat=8)]
    answers, blank = [*easy, "cccccccd", "ccccccce", "cccccccf"], "z" * 8
    problem = Problem(Game.from_lists(answers, [blank]), weights="0,0,0,0,1", start=[blank] * 2)
    argument = Argument(Statement(header_for(problem, 9)))
    claim = {"used": 1, "answers": answers, "bound": 1}
    assert len(easy) > LARGEST_CORE
    assert not accepts(argument, claim | {"traps": [easy]})
    assert accepts(argument, claim | {"traps": [answers]})


def test_cores_do_not_apply_when_the_candidates_are_the_guesses():
    argument, _ = argument_about(ILLS, guess_from="candidates")
    traps = list(itertools.combinations(ILLS, 4))
    assert not accepts(argument, {"used": 1, "answers": ILLS, "bound": 1, "traps": traps})


@pytest.mark.parametrize("core", [[], [0], [0, 0], [0, -1], [0, 11], [0, 1.0], [0, "1"]])
def test_a_core_is_two_or_more_answers(core):
    argument, _ = argument_about(ILLS)
    with pytest.raises((ValueError, TypeError)):
        argument.read(0, {"used": 2, "core": core})


@pytest.mark.parametrize(("dtype", "codes"), [("u1", 243), ("u2", 6561), ("u4", 177147)])
def test_the_compiled_loop_counts_as_a_set_does(dtype, codes):
    rng = np.random.default_rng(0)
    alike_in_one_byte = [1, 2, 257 % codes, 65537 % codes]
    for pool in (np.arange(codes), alike_in_one_byte):
        replies = rng.choice(pool, size=(300, 2 * CHUNK_GUESSES)).astype(dtype)
        for size in (2, 20, LARGEST_CORE):
            answers = rng.choice(300, size, replace=False).astype("u4")
            expected = [len(set(column)) for column in replies[answers].T.tolist()]
            assert count_core(replies, answers).tolist() == expected


def test_a_few_cores_show_that_salet_cannot_win_within_four(tmp_path):
    records = records_for(Problem(max_guesses=4, start="salet"), tmp_path / "c")
    assert proven_cost(records, tmp_path / "c") == INF
    assert cites_cores(records)
    assert len(records) < 2000  # and not one for each of 12,972 second guesses
