import copy
import json
import subprocess
import sys
from contextlib import suppress

import pytest

from optree import Game, InputError, Problem
from optree.stored.problem_record import problem_from_record, problem_record
from optree.words.game import game_on_lists
from optree.words.rules.pegs import Pegs
from tests.brute_force import random_problem

OWN = Game.from_function({1: 2, 2: "1/3", 30: 1}, [4], reply=lambda g, a: a - g, max_guesses=4)
PROBLEMS = [
    Problem("mastermind:3x4", mode="strict", after=[("112", "1,0")]),
    Problem("mini-nerdle", start="4*7=28"),
    Problem(game_on_lists(["12", "21"], ["11"], Pegs(), 10), openers=["11"]),
    Problem(OWN, weights="minimax"),
    Problem(Game.from_function(range(140), reply=lambda g, a: a - g)),
    Problem(Game.from_lists({"ёж": 1, "уж": 2}, ["ад"], colouring="simple", max_guesses=9)),
]


@pytest.mark.parametrize(
    "problem", PROBLEMS + [random_problem(seed, weighted=seed % 2) for seed in range(20)]
)
def test_round_trip(problem):
    again = problem_from_record(json.loads(json.dumps(problem_record(problem))))
    assert again == problem
    assert (again.game.name, again.game.max_guesses, again.weights.name) == (
        (problem.game.name, problem.game.max_guesses, problem.weights.name)
    )


def test_the_stored_table_keeps_its_meaning():
    game = {
        "rules": "table",
        "answers": ["a", "c"],
        "other_guesses": ["b"],
        "replies": ["yes", "down", "up"],
        "table": "AAEBAgIA",
    }
    read = problem_from_record(problem_record(Problem()) | {"game": game}).game
    assert [[read.reply(guess, answer) for guess in "abc"] for answer in "ac"] == [
        ["yes", "down", "down"],
        ["up", "up", "yes"],
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules": "dice"}, "unknown rules 'dice'"),
        ({"answers": "123"}, '"answers" must be a list'),
        ({"answers": ["2", "1", "30"]}, "must be sorted"),
        ({"answer_weights": [1, 2]}, "one weight for each answer"),
        ({"answer_weights": [1, 2, True]}, 'each item of "answer_weights"'),
        ({"max_guesses": 0}, "1 to 100 guesses"),
        ({"table": "é"}, "not base64"),
        ({"table": "AAAA"}, "one reply for each answer and guess"),
        ({"table": "A" * 16}, "winning reply"),
        ({"replies": ["0"]}, "does not list"),
        ({"replies": ["0"] * 20}, "twice"),
    ],
)
def test_damage_is_named(change, message):
    record = problem_record(Problem(OWN))
    with pytest.raises(InputError, match=message):
        problem_from_record(record | {"game": record["game"] | change})


@pytest.mark.parametrize("problem", PROBLEMS[:4] + PROBLEMS[5:])
def test_any_damaged_field_is_an_input_error(problem):
    whole = problem_record(problem)
    for path in [*([key] for key in whole), *(["game", key] for key in whole["game"])]:
        for junk in (1.5, {}, [None], [[1, 2]], [["a"]], None, -1, "", [], ["?"], "missing"):
            record = copy.deepcopy(whole)
            holder = record["game"] if path[1:] else record
            holder[path[-1]] = junk
            if junk == "missing":
                del holder[path[-1]]
            could_be_valid = junk in (None, "", [], ["?"], "missing")
            with suppress(InputError) if could_be_valid else pytest.raises(InputError):
                problem_from_record(record)


def test_reading_a_record_and_playing_it_needs_no_numpy():
    script = """
import json, sys
from optree.stored.problem_record import problem_from_record
for record in json.load(sys.stdin):
    game = problem_from_record(record).game
    assert game.groups(game.guesses[0], game.answers)
assert "numpy" not in sys.modules
"""
    records = json.dumps([problem_record(problem) for problem in PROBLEMS])
    subprocess.run([sys.executable, "-c", script], input=records, text=True, check=True)


def test_an_escape_code_in_the_objective_never_reaches_a_terminal():
    with pytest.raises(InputError, match="escape code"):
        problem_from_record(problem_record(Problem(OWN)) | {"objective": "\x1b[31m"})
