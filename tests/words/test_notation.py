import pytest

from optree.errors import InputError
from optree.words.rules.notation import (
    grid_rows,
    read_colours,
    resembles_colours,
    share_rows,
    squares,
)

SHARED = "Wordle 1,010 3/6*\r\n\r\n⬛🟨⬛⬛⬛\r\n⬛🟨⬛🟩⬛\r\n🟩🟩🟩🟩🟩\r\n"


@pytest.mark.parametrize(
    "text",
    [
        "BYBGB",
        "bybgb",
        " b y b g b ",
        "01020",
        "0,1,0,2,0",
        "OIOCO",
        "nunen",
        ".y.g.",
        "-Y-G-",
        "_y_g_",
        "xYxGx",
        "x1-2.",
        "ｂｙｂｇｂ",
        "⬛🟨⬛🟩⬛",
        "⬜🟨⬜🟩⬜",
        "⬛🟦⬛🟧⬛",
        "⬛🟪⬛🟩⬛",
        "⬛\ufe0f🟨⬜\ufe0f🟩⬛\ufe0f",
        ":black_large_square::yellow_square::black_large_square::green_square::black_large_square:",
        ":white_square: :large_blue_square: :white_square: :large_orange_square: :white_square:",
        "Wordle 1,010 3/6*\n\n⬛🟨⬛🟩⬛",
    ],
)
def test_every_notation(text):
    assert read_colours(text, 5) == "BYBGB"


def test_a_phone_turns_three_dots_into_one_character():
    assert read_colours("…yg", 5) == "BBBYG"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("OBBOO", "mixes notations"),  # orange and blue, or two kinds of grey
        ("GY000", "mixes notations"),
        ("🟩🟧⬛⬛⬛", "mixes notations"),
        ("🟥🟨⬛⬛⬛", "not a colour"),
        ("GYBB3", "'3' in 'GYBB3' is not a colour"),
        ("GYBB", "4 colours"),
        ("", "0 colours"),
        (SHARED, "15 colours"),
    ],
)
def test_what_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_colours(text, 5)


@pytest.mark.parametrize(
    "heading",
    ["Wordle 1,010 3/6*", "Wordle 1.010 X/6", "Wordle 1 000 🎉 4/6", "Absurdle 5/∞ (2 hints)"],
)
def test_share_text_loses_everything_but_its_rows(heading):
    text = f"{heading}\n\n⬛🟨⬛🟩⬛\n🟩🟩🟩🟩🟩\n\nhttps://example.org\n#wordle"
    assert share_rows(text) == ["⬛🟨⬛🟩⬛", "🟩🟩🟩🟩🟩"]


def test_an_equation_is_no_heading():
    assert share_rows("12/4=3 GBBBGB") == ["12/4=3 GBBBGB"]


def test_slips_resemble_colours_and_words_do_not():
    assert all(map(resembles_colours, ["gybbv", "gy00b", "gyb"]))
    assert not any(map(resembles_colours, ["firma", "crane"]))


@pytest.mark.parametrize("high_contrast", [False, True])
def test_squares_read_back(high_contrast):
    assert read_colours(squares("GYBBG", high_contrast=high_contrast), 5) == "GYBBG"


@pytest.mark.parametrize(
    ("grid", "rows"),
    [
        ("Clone #12 3/6\n\n⬜⬜⬜⬜⬜\n⬜⬜🟧🟧⬜\n🟦🟦🟦🟦🟦", "BBBBB BBYYB GGGGG"),
        ("Wordle 12 2/6\n⬜🟦🟧🟧⬜\n🟧🟧🟧🟧🟧", "BYGGB GGGGG"),
        ("Clone 2/6\n⬜🟨🟪⬜⬜\n🟪🟪🟪🟪🟪", "BYGBB GGGGG"),
        ("⬜🟧⬜⬜⬜\n🟩🟩🟩🟩🟩", "BYBBB GGGGG"),
        ("Wordle 12 X/2\n⬜🟧⬜⬜⬜\n🟦🟦🟦🟦🟦", "BGBBB YYYYY"),
    ],
)
def test_the_whole_grid_shows_what_its_colours_mean(grid, rows):
    assert [read_colours(row, 5) for row in grid_rows(grid)] == rows.split()


def test_a_grid_that_ends_in_blue_needs_its_score():
    with pytest.raises(InputError, match="all 🟦, which may mean the right place or the wrong"):
        grid_rows("⬜⬜🟧🟧⬜\n🟦🟦🟦🟦🟦")
