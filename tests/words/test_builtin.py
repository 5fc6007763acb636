import ast
import operator
import re
from fractions import Fraction
from itertools import product

import pytest

from optree import Game, InputError, Problem
from optree.words.builtin.catalogue import NAMES
from optree.words.builtin.generated import equations, primes

SIZES = {
    "wordle": (2315, 12972, 6),
    "wordle-nyt": (2309, 14855, 6),
    "wordle-live": (2868, 14855, 6),
    "wordle-scowl": (2749, 6420, 6),
    "primel": (8363, 8363, 6),
    "nerdle": (17723, 17723, 6),
    "nerdle-wide": (17723, 116279, 6),
    "mini-nerdle": (206, 206, 6),
    "mastermind": (1296, 1296, 10),
    "bulls-and-cows": (5040, 5040, 8),
    "mastermind:5x8": (32768, 32768, 10),
    "mastermind:1x12": (12, 12, 12),
}
OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@pytest.mark.parametrize("name", sorted({*NAMES, *SIZES}))
def test_sizes_and_order(name):
    game = Game.named(name)
    assert (len(game.answers), len(game.guesses), game.max_guesses) == SIZES[name]
    assert game.name == name
    assert game.allowed.issuperset(game.answers)
    for words in game.answers, game.guesses:
        assert list(words) == sorted(set(words))


def test_the_live_game_adds_lighter_answers_to_the_list_of_2022():
    live, nyt = Game.named("wordle-live"), Game.named("wordle-nyt")
    assert live.guesses == nyt.guesses
    assert tuple(word for word in live.answers if live.weight_of[word] == 25) == nyt.answers
    assert [live.weight_of[word] for word in ("laser", "indie", "kefir")] == [2, 1, 1]


def value(text):
    """By Python's own parser. None unless it is positive numbers joined by + - * /."""

    def of(node):
        if isinstance(node, ast.Constant) and node.value:
            return Fraction(node.value)
        return OPERATIONS[type(node.op)](of(node.left), of(node.right))

    try:
        return of(ast.parse(text, mode="eval").body)
    except (SyntaxError, KeyError, AttributeError):
        return None


def test_short_equations_are_all_the_true_ones():
    sides = ["".join(side) for n in (3, 4) for side in product("0123456789+-*/", repeat=n)]
    true = [
        f"{side}={result}"
        for side in sides
        if not side.isdigit() and (result := value(side)) is not None and str(result).isdigit()
    ]
    assert equations(6) == sorted(equation for equation in true if len(equation) == 6)


def test_short_wide_equations_are_all_the_true_ones():
    true = []
    for side in ("".join(side) for n in (3, 4) for side in product("0123456789+-*/", repeat=n)):
        if parts := re.fullmatch(r"(\d+)([-+*/])(\d+)", side):
            left, sign, right = Fraction(parts[1]), parts[2], Fraction(parts[3])
            if (sign, right) != ("/", 0):
                result = dict(zip("+-*/", OPERATIONS.values(), strict=True))[sign](left, right)
                true += [f"{side}={int(result):0{5 - len(side)}}"] * (result.denominator == 1)
    assert equations(6, wide=True) == sorted(equation for equation in true if len(equation) == 6)
    assert Game.named("nerdle-wide").allowed >= {"3+71*0=3", "1-2-3=-4", "01+01=02"}


def test_nerdle_is_exact_and_order_matters():
    game = Game.named("nerdle")
    for equation in game.answers:
        left, right = equation.split("=")
        assert str(value(left)) == right
    assert game.allowed >= {"1/3*12=4", "10-5-5=0", "1-9+10=2", "12+35=47", "35+12=47"}
    assert game.reply("12+35=47", "35+12=47") == "YYGYYGGG"


def test_primes_by_trial_division():
    assert primes(1) == ["2", "3", "5", "7"]
    assert primes(3) == [str(n) for n in range(100, 1000) if all(n % d for d in range(2, 32))]


def test_codes():
    assert Game.named("bulls-and-cows").answers[0] == "0123"
    assert Game.named("mastermind:2x11").answers[-2:] == ("ba", "bb")
    assert Game.named("mastermind:4x6").name == "mastermind"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("chess", "unknown game 'chess'"),
        ("mastermind:5", "unknown game"),
        ("mastermind:0x6", "1 to 11 pegs"),
        ("mastermind:2x36", "2 to 35 colours"),
        ("mastermind:6x7", "117,649 codes"),
    ],
)
def test_bad_names(name, message):
    with pytest.raises(InputError, match=message):
        Game.named(name)


@pytest.mark.parametrize("name", ["mastermind", "bulls-and-cows"])
def test_peg_games_have_strict_mode_and_no_hard_mode(name):
    assert Problem(name, mode="strict").mode == "strict"
    with pytest.raises(InputError, match=f"{name} has no hard mode: use normal or strict"):
        Problem(name, mode="hard")
