import pickle

import numpy as np
import pytest

from optree import Game, InputError, Problem


def higher_or_lower(guess, answer):
    return "yes" if guess == answer else "higher" if answer > guess else "lower"


def test_the_function_gets_the_values_as_they_were_given():
    game = Game.from_function({9: 1, 10: 3}, [2], reply=higher_or_lower, max_guesses=3)
    assert (game.answers, game.guesses) == (("10", "9"), ("10", "2", "9"))
    assert game.weight_of == {"9": 1, "10": 3}
    assert game.groups("9", game.answers) == {"higher": ["10"]}
    assert Problem(game).weights.max_guesses == 3


def test_tuples_are_spelled_out():
    squares = [(0, 0), (0, 1), (2, 1)]
    game = Game.from_function(squares, reply=lambda g, a: (a[0] - g[0], np.int64(a[1] - g[1])))
    assert game.reply("2-1", "0-0") == "-2,-1"


def test_a_table_follows_the_order_of_the_lists_as_given():
    answers, guesses = [9, 30, 10], [30, 2, 10, 9]
    table = np.sign(np.subtract.outer(answers, guesses))
    game = Game.from_table(iter(answers), iter(guesses), table=table)
    assert game == Game.from_function(answers, guesses, reply=lambda g, a: np.sign(a - g))
    assert game.reply("10", "9") == "-1"
    assert Game.from_table({"b": 2, "a": 1}, table=[[0, 1], [2, 0]]).reply("a", "b") == "1"


@pytest.mark.parametrize(("size", "dtype"), [(20, np.uint8), (140, np.uint16)])
def test_codes_match_replies_after_pickling(size, dtype):
    made = Game.from_function(range(size), [-1], reply=lambda guess, answer: answer - guess)
    game = pickle.loads(pickle.dumps(made))
    assert game == made
    answers, guesses = game.answers[::3], game.guesses[::-2]
    table = game.rules.table(answers, guesses)
    assert table.dtype == dtype
    for answer, row in zip(answers, table, strict=True):
        replies = [str(int(answer) - int(guess)) for guess in guesses]
        assert [game.rules.replies[code] for code in row] == replies
        assert [game.reply(guess, answer) for guess in guesses] == replies


def test_typed_replies():
    game = Game.from_function(range(5), [7], reply=higher_or_lower)
    assert Problem(game, after=[("2", " Higher")]).candidates == ("3", "4")
    assert game.fitting([("2", "higher")], game.guesses) == ["3", "4"]
    with pytest.raises(InputError, match="has already won"):
        Problem(game, after=[("2", "yes")])
    with pytest.raises(InputError, match="not a reply to 0, which can get: higher yes"):
        Problem(game, after=[("0", "lower")])


def test_strict_mode_needs_every_guess_to_be_an_answer():
    assert Problem(Game.from_function(range(5), reply=higher_or_lower), mode="strict")
    with pytest.raises(InputError, match="no strict mode"):
        Problem(Game.from_function(range(5), [7], reply=higher_or_lower), mode="strict")


@pytest.mark.parametrize(
    ("answers", "reply", "message"),
    [
        (range(4), lambda g, a: a >= g, "guess '0' gets the same reply when it wins as .* '1'"),
        (range(300), lambda g, a: (a - g) % 299, "winning reply"),
        (range(4), lambda g, a: None, "when the answer is '0' is None"),
        (range(4), lambda g, a: (1, {a}), "must be text"),
        (range(4), lambda g, a: f"off by {a - g}", "no spaces"),
        (range(260), lambda g, a: (g, a), "more than 65,536"),
        (range(10_000), higher_or_lower, "limit of 80 MB"),
        (["a", "A"], higher_or_lower, "would both be spelled 'a'"),
    ],
)
def test_bad_functions(answers, reply, message):
    with pytest.raises(InputError, match=message):
        Game.from_function(answers, reply=reply)


@pytest.mark.parametrize(
    ("guesses", "table", "message"),
    [
        (None, np.zeros((2, 2), int), "winning reply"),
        (None, np.eye(2), "whole number"),
        (None, [[0, 1], [1]], "differ in length"),
        (["a", "b", "c"], np.zeros((3, 2), int), r"shape is \(3, 2\)"),
        (["a", "c"], [[0, 1], [1, 0]], "'b' needs a column"),
        (["a", "b", "a"], np.zeros((2, 3), int), "twice"),
    ],
)
def test_bad_tables(guesses, table, message):
    with pytest.raises(InputError, match=message):
        Game.from_table(["a", "b"], guesses, table=table)
