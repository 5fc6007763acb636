import random
from itertools import permutations

import pytest

from optree import Game
from optree.words.builtin.generated import codes
from optree.words.rules.pegs import Pegs


def by_trying_every_symmetry(played, words):
    alphabet = "".join(sorted({*"".join(words)}))

    def image(word, order, names):
        return "".join(word[place] for place in order).translate(names)

    symmetries = [
        (order, str.maketrans(alphabet, "".join(renamed)))
        for order in permutations(range(len(words[0])))
        for renamed in permutations(alphabet)
    ]
    fixing = [s for s in symmetries if all(image(guess, *s) == guess for guess in played)]
    firsts, seen = [], set()
    for word in words:
        if word not in seen:
            firsts.append(word)
            seen.update(image(word, *symmetry) for symmetry in fixing)
    return firsts


@pytest.mark.parametrize(
    ("symbols", "length", "repeats"),
    [("1234", 4, True), ("12", 5, True), ("abcde", 2, True), ("01234", 3, False), ("abc", 1, True)],
)
def test_classes_are_those_of_brute_force(symbols, length, repeats):
    rng = random.Random(symbols)
    words = codes(symbols, length, repeats=repeats)
    for count in [0, *[1, 2, 2, 3] * 8]:
        played = rng.choices(words, k=count)
        assert Pegs().representatives(played, words) == by_trying_every_symmetry(played, words)


def test_the_well_known_openers():
    assert Pegs().representatives([], Game.named("mastermind").guesses) == [
        *("1111", "1112", "1122", "1123", "1234")
    ]
    bulls = Game.named("bulls-and-cows").guesses
    assert Pegs().representatives([], bulls) == ["0123"]
    assert len(Pegs().representatives(["0123"], bulls)) == 20


@pytest.mark.parametrize(
    "words",
    [
        codes("123", 3)[1:],
        codes("1234", 2, repeats=False)[:-1],
        ["11", "12", "13", "21", "23", "31"],  # as many as the codes without repeats
        ["13", "14", "23", "24"],  # as many as the codes of two symbols
    ],
)
def test_an_incomplete_list_has_no_symmetry(words):
    assert Pegs().representatives([], words) is None


def test_a_played_symbol_from_outside_the_list_gives_none():
    assert Pegs().representatives(["14"], codes("123", 2)) is None
