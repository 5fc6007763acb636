import pytest

from optree.errors import InputError
from optree.play.typed import read_command, read_entry
from optree.words.game import Game

WORDLE = Game.named("wordle")
SQUARES = ":green_square:" * 2 + ":black_large_square:" * 3


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("bbygb", (None, "BBYGB")),
        ("b b y g b", (None, "BBYGB")),
        ("CRANE", ("crane", None)),
        ("buggy", ("buggy", None)),
        ("firma", ("firma", None)),
        ("zzzzz", ("zzzzz", None)),
        ("crane 0 0 1 2 0", ("crane", "BBYGB")),
        ("crane:bbygb", ("crane", "BBYGB")),
        ("crane : bbygb", ("crane", "BBYGB")),
        ("cocco:", ("cocco", None)),
        ("salet:cocco", ("salet", "GBGGB")),
        (SQUARES, (None, "GGBBB")),
        *((f"crane{gap}{SQUARES}", ("crane", "GGBBB")) for gap in ("", " ", ":")),
    ],
)
def test_entries(line, entry):
    assert read_entry(WORDLE, line, "salet") == entry


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("cocco", "type cocco: to guess it, or salet:cocco for the reply"),
        ("bbygv", "'V' in 'bbygv' is not a colour"),
        ("ggggy", "impossible colours"),
        ("bbyg", "4 colours"),
        ("cranes", "not a guess of 5 tiles"),
        ("cr4ne", "no word of this game has '4'"),
    ],
)
def test_mistakes(line, complaint):
    with pytest.raises(InputError, match=complaint):
        read_entry(WORDLE, line, "salet")


def test_a_prime_that_is_also_colours_is_refused():
    primel = Game.named("primel")
    assert read_entry(primel, "10200", "23761") == (None, "YBGBB")
    with pytest.raises(InputError, match="a guess or a reply"):
        read_entry(primel, "10211", "23761")


def test_pegs():
    game = Game.named("mastermind")
    assert read_entry(game, "1 2", "1123") == (None, "1,2")
    assert read_entry(game, "1122", "1123") == ("1122", None)
    assert read_entry(game, "1122 1 2", "1123") == ("1122", "1,2")
    with pytest.raises(InputError, match="not an allowed guess"):
        read_entry(game, "1177", "1123")


def test_a_command_that_could_be_a_word_needs_a_slash():
    four = Game.from_lists(["undo", "list", "lost"])
    assert read_command(WORDLE, "Undo", ["undo"]) == ("undo", "")
    assert read_command(four, "undo", ["undo"]) is None
    assert read_command(four, "/list  all", ["list"]) == ("list", "all")
    with pytest.raises(InputError, match="unknown command"):
        read_command(four, "/lost", ["list"])
