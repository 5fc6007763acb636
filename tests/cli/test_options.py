from argparse import ArgumentParser

import pytest

from optree import Game, InputError
from optree.cli.options.problem import add_problem_options, problem_from


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("cigar\nzzzzz\n")
    (tmp_path / "more").write_text("qqqqq\n")
    (tmp_path / "codes").write_text("1122\n7777\n")


def game(options):
    parser = ArgumentParser()
    add_problem_options(parser)
    return problem_from(parser.parse_args(options.split())).game


@pytest.mark.parametrize(
    ("options", "name", "rules", "answers", "guesses", "turns"),
    [
        ("", "wordle", "wordle", 2315, 12972, 6),
        ("--colouring wordle", "wordle", "wordle", 2315, 12972, 6),
        ("--colouring simple", None, "simple", 2315, 12972, 6),
        ("--answers words", None, "wordle", 2, 2, 6),
        ("--answers words --guesses more --colouring simple", None, "simple", 2, 3, 6),
        ("--answers words --game wordle", None, "wordle", 2, 12973, 6),
        ("--guesses more", None, "wordle", 2315, 2316, 6),
        ("--game mini-nerdle --colouring simple", None, "simple", 206, 206, 6),
        ("--game mastermind --answers codes", None, "pegs", 2, 1297, 10),
        ("--game mastermind --answers words --guesses more", None, "pegs", 2, 3, 10),
        ("--game bulls-and-cows --guesses codes", None, "pegs", 5040, 5042, 8),
        ("--game mastermind --pegs 3", "mastermind:3x6", "pegs", 216, 216, 10),
        ("--game mastermind --colours 6", "mastermind", "pegs", 1296, 1296, 10),
    ],
)
def test_combinations(options, name, rules, answers, guesses, turns):
    made = game(options)
    assert (made.name, made.rules.name, made.max_guesses) == (name, rules, turns)
    assert (len(made.answers), len(made.guesses)) == (answers, guesses)


def test_a_size_by_flags_is_the_size_by_name():
    assert game("--game mastermind --pegs 2 --colours 9") == Game.named("mastermind:2x9")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--pegs 5", "need --game mastermind"),
        ("--game mastermind:3x3 --colours 5", "need --game mastermind"),
        ("--game mastermind --pegs 0", "1 to 11 pegs"),
        ("--game mastermind --colouring simple", "replies with counts"),
        ("--game mastermind --answers words", "mix lengths"),
        ("--answers=", "cannot read"),
        ("--game=", "unknown game"),
        ("--after salet", "not a row"),
    ],
)
def test_conflicts(options, message):
    with pytest.raises(InputError, match=message):
        game(options)
