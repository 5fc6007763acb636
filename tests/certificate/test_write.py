import multiprocessing
import random

import pytest
from joblib.externals.loky import get_reusable_executor

from optree.certificate import sections, write
from optree.certificate.verifier.verify import verify
from optree.certificate.write import require_certifiable, write_certificate
from optree.errors import InputError
from optree.io.numbers import INF
from optree.io.running import Clock
from optree.model.problem import MODES, Problem
from optree.model.result import Result
from optree.search.api import solve
from optree.words.game import Game
from tests.brute_force import FAMILIES, optimum, random_problem
from tests.certificate.papers import proven_cost, records_for


def part_of_wordle(answers, guesses):
    game, rng = Game.named("wordle"), random.Random(1)
    return Game.from_lists(game.answers[-answers:], rng.sample(game.guesses, guesses))


@pytest.mark.parametrize("first", range(400, 600, 50))
def test_every_optimum_of_brute_force_is_certified(first, tmp_path):
    for seed in range(first, first + 50):
        problem = random_problem(seed, weighted=seed % 2)
        write_certificate(problem, solve(problem, jobs=1), tmp_path / "c")
        assert verify(tmp_path / "c").cost == optimum(problem), seed


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("weights", ["average", "minimax", "within:2", "1,2,3,inf", "1,2,2.1,9"])
def test_lists_large_enough_for_the_vector_kernels(mode, weights, tmp_path):
    problem = Problem(part_of_wordle(90, 40), mode=mode, weights=weights)
    result = solve(problem, jobs=1)
    write_certificate(problem, result, tmp_path / "c")
    assert verify(tmp_path / "c").cost == (result.cost if result.tree else INF)


@pytest.mark.parametrize(
    ("game", "mode"),
    [("mini-nerdle", "normal"), ("mastermind:3x4", "normal"), ("mastermind:3x4", "strict")],
)
def test_number_games(game, mode, tmp_path):
    problem = Problem(game, mode=mode)
    result = solve(problem, jobs=1)
    write_certificate(problem, result, tmp_path / "c")
    assert verify(tmp_path / "c").cost == result.cost


def test_long_words_with_more_replies_than_a_byte_holds(tmp_path):
    rng = random.Random(2)
    words = ["".join(rng.choices("abcd", k=11)) for _ in range(400)]
    problem = Problem(Game.from_lists(words), start=[words[0]])
    result = solve(problem, jobs=1)
    write_certificate(problem, result, tmp_path / "c")
    assert verify(tmp_path / "c").cost == result.cost


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("weights", ["average", "within:3", "within:4"])
def test_a_weight_for_each_answer(mode, weights, tmp_path):
    game, rng = part_of_wordle(70, 20), random.Random(3)
    answers = {word: rng.choice([0, 0.25, 1, 1, 7]) for word in game.answers}
    problem = Problem(Game.from_lists(answers, game.guesses), mode=mode, weights=weights)
    result = solve(problem, jobs=1)
    write_certificate(problem, result, tmp_path / "c")
    statement = verify(tmp_path / "c")
    assert statement.cost == result.cost
    assert "70 answers with weights of their own" in str(statement)


def test_folded_letters_are_stated_as_their_tiles(tmp_path):
    words = ["avião", "limão", "órfão", "então", "maçãs", "limas"]
    problem = Problem(Game.from_lists(words, fold_accents=True), start="limao")
    records = records_for(problem, tmp_path / "c")
    assert "aviao" in records[0]["answers"]
    assert proven_cost(records, tmp_path / "c") == optimum(problem)


def test_many_sections_and_any_number_of_jobs(tmp_path, monkeypatch):
    problem = Problem(part_of_wordle(150, 150), mode="hard")
    result = solve(problem, jobs=1)
    for jobs in (1, 2):
        write_certificate(problem, result, tmp_path / str(jobs), jobs=jobs)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    monkeypatch.setattr(sections, "POSITIONS_TO_A_SECTION", 10)
    records = records_for(problem, tmp_path / "c")
    assert sum("openers" in record for record in records[1:]) > 5
    assert proven_cost(records, tmp_path / "c") == result.cost


def test_a_wrong_result_is_exposed_and_leaves_no_file(tmp_path):
    problem = Problem(Game.from_lists(FAMILIES[4].split()))
    with pytest.raises(RuntimeError, match="the result is wrong"):
        write_certificate(problem, Result("infeasible", None, INF), tmp_path / "c")
    with pytest.raises(InputError, match="stopped"):
        write_certificate(problem, Result("unknown", None, 0), tmp_path / "c")
    assert not list(tmp_path.iterdir())


def test_what_the_rules_do_not_reach_is_refused():
    with pytest.raises(InputError, match="never fall"):
        require_certifiable(Problem(weights="2,1,inf"))
    with pytest.raises(InputError, match="no symmetry"):
        require_certifiable(Problem("bulls-and-cows"))
    with pytest.raises(InputError, match="more than 700 MB"):
        require_certifiable(Problem(Game.from_lists(map(str, range(10_000, 40_000)))))


def test_a_proof_that_outgrows_its_memory_ends_with_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "MOST_MEMORY", 3)
    with pytest.raises(InputError, match="more claims than a section holds"):
        records_for(Problem("mastermind", start="1111"), tmp_path / "c")


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_time_limit_ends_the_writing_and_leaves_nothing(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(write, "OPENERS_TO_A_TASK", 32)  # so that two jobs are two processes
    monkeypatch.setattr(write, "OPENERS_TO_A_TASK_WITH_CORES", 32)
    problem = Problem(part_of_wordle(150, 150))
    result = solve(problem, jobs=1)
    get_reusable_executor().shutdown()  # joblib may have kept the processes of an earlier test
    assert not write_certificate(problem, result, tmp_path / "c", jobs=jobs, clock=Clock(0))
    assert not list(tmp_path.iterdir())
    assert not multiprocessing.active_children()
