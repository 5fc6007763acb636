"""Every kind of game through the whole product: the search, the tree file and the commands."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import optree
from optree import Game, Problem, Tree
from optree.cli import main
from optree.io.numbers import INF
from optree.words.builtin.generated import codes
from optree.words.game import game_on_lists
from optree.words.rules.pegs import Pegs
from optree.words.search.encoding import WordEncoding
from tests.brute_force import opener_costs, optimum, random_weights


def assert_optimal(problem):
    result = optree.solve(problem, jobs=1)
    best = optimum(problem)
    expected = ("infeasible", None) if best == INF else ("optimal", best)
    assert (result.status, result.cost) == expected


def random_problem(game, rng):
    return Problem(
        game,
        mode=rng.choice(game.rules.modes),
        weights=rng.choice(["average", random_weights(rng)]),
        guess_from=rng.choice(["allowed", "allowed", "answers", "candidates"]),
    )


@pytest.mark.parametrize("colouring", ["wordle", "simple"])
@pytest.mark.parametrize("length", range(3, 12))
def test_lists_of_every_length(length, colouring):
    rng = random.Random(f"{length}{colouring}")
    for alphabet in ("abc", "ёжик", "你好", "0+=1"):
        model = rng.choices(alphabet, k=length)
        words = [
            "".join(rng.choice(alphabet) if rng.random() < 2 / length else old for old in model)
            for _ in range(24)
        ]
        assert_optimal(random_problem(Game.from_lists(words[:16], words, colouring=colouring), rng))


@pytest.mark.parametrize("seed", range(40))
def test_peg_games_with_and_without_their_symmetry(seed):
    rng = random.Random(seed)
    symbols, length, repeats = rng.choice([("123", 3, True), ("12", 4, True), ("1234", 3, False)])
    words = codes(symbols, length, repeats=repeats)
    weighted = {word: rng.choice([1, 1, 9]) for word in words}
    answers = [words, words, rng.sample(words, 12), weighted][seed % 4]
    problem = random_problem(game_on_lists(answers, words, Pegs(), 5), rng)
    if seed % 3 == 1:
        problem = problem.replace(openers=rng.sample(words, 4))
    elif seed % 3 == 2 and problem.weights.max_guesses > 1:
        guess, answer = rng.sample(problem.candidates, 2)
        problem = problem.at([(guess, problem.game.reply(guess, answer))])
    assert_optimal(problem)


def test_ranking_lists_guesses_that_are_equal_by_symmetry():
    problem = Problem("mastermind:3x3", max_guesses=4)
    costs = {word: None if cost == INF else cost for word, cost in opener_costs(problem).items()}
    ranking = optree.rank(problem, problem.game.guesses, jobs=1)
    assert {entry.guess: entry.cost for entry in ranking.entries} == costs


@pytest.mark.parametrize("seed", range(40))
def test_random_tables(seed):
    rng = random.Random(seed)
    answers, guesses = range(rng.randint(2, 12)), range(12, rng.choice([12, 18]))
    kinds = rng.choice([2, 3, 5])
    game = Game.from_function(
        answers, guesses, reply=lambda g, a: "win" if g == a else rng.randrange(kinds)
    )
    assert_optimal(random_problem(game, rng))


def test_a_table_with_replies_of_two_bytes():
    def reply(guess, answer):
        return guess, guess == answer, answer % (2 + guess % 3)

    game = Game.from_function(range(12), range(130), reply=reply)
    assert len(game.rules.replies) > 256
    assert_optimal(Problem(game, max_guesses=4))


def test_mini_nerdle():
    assert optree.solve(Problem("mini-nerdle"), jobs=1).cost == 544


def test_another_size_of_mastermind_is_solved_saved_and_checked(tmp_path, capsys):
    path = str(tmp_path / "tree.json")
    size = ["--game", "mastermind", "--pegs", "2", "--colours", "4"]
    assert main(["solve", *size, "--jobs", "1", "-o", path]) == 0
    assert Tree.load(path).problem == Problem("mastermind:2x4")
    capsys.readouterr()
    assert main(["check", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cost"] == optimum(Problem("mastermind:2x4"))


def test_the_example_in_the_docs_runs_and_its_tree_stands_alone(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/python.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(def reply.*?)```", page, re.S)[1]

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True, stdin=subprocess.DEVNULL)

    assert python("-c", f"import optree\n{example}") == "optimal 110\n"
    assert json.loads(python("-m", "optree", "check", "number.json", "--json"))["valid"]
    assert "lower" in python("-m", "optree", "play", "number.json", "--answer", "1")


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_guess_is_found_past_the_first_65536(mode):
    """The engine numbers guesses by how many groups they make, so the one needed comes late."""
    family = [f"{letter}zzzzz" for letter in "tuvwx"]
    numbers = [f"{n:06}" for n in random.Random(1).sample(range(10**6), 70_000)]
    game = Game.from_lists([*family, *numbers[:40]], [*numbers, "tuvwxz", "aaaaaz"])
    problem = Problem(game, mode=mode, start="aaaaaz")
    tree = optree.solve(problem, jobs=1).tree
    assert WordEncoding(problem).guess_number["tuvwxz"] > 2**16
    assert optree.check_tree(tree).valid
    assert [tree.turns[word] for word in family] == [3] * 5
