"""Positions on which other solvers and clones have gone wrong."""

from itertools import product

import pytest

from optree.errors import InputError
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.words.rules.tiles import COLOURINGS, Tiles


@pytest.mark.parametrize(
    ("guess", "answer", "reply"),
    [
        ("llama", "hello", "YYBBB"),
        ("error", "elder", "GBBBG"),
        ("geese", "those", "BBBGG"),
        ("xxxix", "xxxii", "GGGGB"),
    ],
)
def test_repeated_letters(guess, answer, reply):
    assert Tiles().reply(guess, answer) == reply
    code = sum("BYG".index(colour) * 3**place for place, colour in enumerate(reply))
    assert Tiles().table([answer], [guess])[0, 0] == code


def test_hard_mode_counts_letters():
    rows = [Row("cacti", "GGYYB")]
    assert Tiles().objection("caput", rows, "hard") == "it needs a second 'c'"
    assert Tiles().objection("catch", rows, "hard") is None
    assert Tiles("simple").objection("caput", rows, "hard") is None


def test_hard_mode_counts_in_one_row_and_not_across_rows():
    rows = [Row("about", "YBBBB"), Row("crane", "BBYBB")]
    assert Tiles().objection("madly", rows, "hard") is None


def test_hard_is_not_strict():
    rows = [Row("tarse", "BGBBY")]
    assert Tiles().objection("pagle", rows, "hard") is None
    assert Tiles().objection("pagle", rows, "strict") == "it does not fit tarse:BGBBY"


@pytest.mark.parametrize("colouring", COLOURINGS)
@pytest.mark.parametrize("guess", ["abcde", "aabcd", "abcab", "ababa", "aaaba", "aaaaa", "aab"])
def test_colours_are_refused_exactly_when_no_string_gives_them(colouring, guess):
    rules = Tiles(colouring)
    strings = map("".join, product({*guess, "z"}, repeat=len(guess)))
    possible = {rules.reply(guess, answer) for answer in strings}
    for reply in map("".join, product("GYB", repeat=len(guess))):
        if reply in possible:
            assert rules.read_reply(reply, guess) == reply
        else:
            with pytest.raises(InputError, match="impossible colours"):
                rules.read_reply(reply, guess)


def test_after_rows_take_every_notation():
    assert Problem(after=[("SALET", "⬜🟨⬜🟩⬜")]).after == (Row("salet", "BYBGB"),)
