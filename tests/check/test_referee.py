import random

import pytest

from optree.model.kind import Row
from optree.words.referee import SCORERS, breach, wordle_colours
from optree.words.rules.pegs import Pegs
from optree.words.rules.tiles import Tiles


@pytest.mark.parametrize(
    ("rules", "guess", "answer", "reply"),
    [
        ("wordle", "llama", "hello", "YYBBB"),
        ("wordle", "error", "elder", "GBBBG"),
        ("wordle", "geese", "those", "BBBGG"),
        ("wordle", "xxxix", "xxxii", "GGGGB"),
        ("simple", "geese", "those", "BYYGG"),
        ("pegs", "1122", "1211", "1,2"),
    ],
)
def test_replies(rules, guess, answer, reply):
    assert SCORERS[rules](guess, answer) == reply


def test_hard_mode_counts_letters_and_is_not_strict():
    assert (
        breach("caput", [("cacti", "GGYYB")], "hard", wordle_colours) == "it must contain c 2 times"
    )
    assert breach("pagle", [("tarse", "BGBBY")], "hard", wordle_colours) is None
    assert breach("pagle", [("tarse", "BGBBY")], "strict", wordle_colours)


@pytest.mark.parametrize("rules", [Tiles("wordle"), Tiles("simple"), Pegs()], ids=str)
def test_the_referee_and_the_games_agree(rules):
    rng, score = random.Random(1), SCORERS[rules.name]
    for _ in range(2000):
        length = rng.randint(3, 7)
        played, answer, guess = ("".join(rng.choices("123", k=length)) for _ in range(3))
        row = Row(played, rules.reply(played, answer))
        assert score(played, answer) == row.reply
        for mode in rules.modes:
            legal = rules.objection(guess, [row], mode) is None
            assert (breach(guess, [row], mode, score) is None) == legal
