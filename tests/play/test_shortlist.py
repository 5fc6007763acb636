import pytest

from optree.errors import InputError
from optree.play.shortlist import likeliest_first, matching
from optree.words.game import Game

WORDS = ["bat", "cat", "cot", "tac", "zip"]


def test_common_letters_in_common_places_come_first():
    assert likeliest_first(Game.from_lists(WORDS), WORDS) == ["cat", "bat", "tac", "cot", "zip"]


def test_weight_comes_before_letters():
    game = Game.from_lists(dict.fromkeys(WORDS, 1) | {"zip": 2, "cat": "1/2"})
    ordered = likeliest_first(game, WORDS)
    assert (ordered[0], ordered[-1]) == ("zip", "cat")


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("?a?", "bat cat tac"),
        ("C._", "cat cot"),
        ("*c*", "cat cot tac"),
        ("[bc]at", "bat cat"),
        ("[^c]*t", "bat"),
        ("q*", ""),
    ],
)
def test_patterns(pattern, found):
    assert matching(Game.from_lists(WORDS), WORDS, pattern) == found.split()


@pytest.mark.parametrize("pattern", ["ca", "cats*", "", "c[a", "^ca"])
def test_patterns_that_describe_no_word_are_refused(pattern):
    with pytest.raises(InputError, match=r"pattern|no meaning"):
        matching(Game.from_lists(WORDS), WORDS, pattern)


def test_a_symbol_of_the_game_stands_for_itself():
    game = Game.named("mini-nerdle")
    assert matching(game, game.answers, "?*?=12") == ["2*6=12", "3*4=12", "4*3=12", "6*2=12"]
    assert matching(game, game.answers, "10-?=9") == ["10-1=9"]
