"""Ordinary slips of the thumb lose nothing and corrupt nothing."""

import pytest

from optree import Game
from tests.pages.actions import (
    board_of,
    enter_rows,
    labels,
    sample,
    second_tab,
    settle,
    shipped_page,
    texts,
    type_line,
    words_in,
)


@pytest.fixture
def page(visit):
    return visit(shipped_page("solver"))


def cell(row, place):
    return f"[data-row='{row}'][data-place='{place}']"


def test_a_row_keeps_its_word_once_it_is_touched(page):
    type_line(page, "bbbbb")
    type_line(page, "gbbyb")
    page.keyboard.type("ggbbg")
    page.tap(cell(0, 1))
    settle(page)
    assert board_of(page) == "salet:BYBBB courd:GBBYB crick:GGBBG"


def test_a_double_tap_sends_one_row(page):
    page.evaluate("""() => {
        const taps = [0, 120, 900].map(() => new MouseEvent("click"));
        self.rows = taps.map((tap, at) => {
            Object.defineProperty(tap, "timeStamp", { value: [0, 120, 900][at] });
            document.getElementById("next").dispatchEvent(tap);
            return document.querySelectorAll("#board [role=group]").length;
        });
    }""")
    assert page.evaluate("rows") == [2, 2, 3]


def test_the_typed_word_is_what_is_played(page):
    page.fill("#own", "adi")
    page.tap(cell(0, 0))
    page.tap("#next")
    assert page.inner_text("#play-status") == "A guess has 5 letters."
    assert board_of(page) == "adi:YBBBB"
    page.fill("#own", "adieu")
    page.tap(cell(0, 2))
    page.tap("#next")
    assert board_of(page).startswith("adieu:YBYBB ")
    assert page.input_value("#own") == ""


def test_colours_outlast_another_word_and_undo(page):
    type_line(page, "bbbbb")
    page.keyboard.type("gbby")
    page.fill("#own", "crony")
    page.press("#own", "Enter")
    assert board_of(page) == "salet:BBBBB crony:GBBYB"
    page.tap("#undo")
    assert board_of(page) == "salet:BBBBB courd:GBBYB"
    page.tap("#solved")
    page.tap("#undo")
    assert board_of(page) == "salet:BBBBB courd:GBBYB"
    page.tap("#undo")
    assert board_of(page) == "salet:BBBBB"
    assert page.is_disabled("#undo")
    page.tap("#next")
    assert board_of(page) == "salet:BBBBB courd:GBBYB"


def test_solved_on_a_word_that_cannot_be_the_answer_doubts_the_rows(page):
    enter_rows(page, "salet:BBBBB crane:BBBGB")
    page.fill("#own", "mount")
    page.tap("#solved")
    assert page.inner_text("#play-status") == "MOUNT does not fit row 1. Correct that, or Undo."
    assert labels(page, ".doubted") == ["Row 1: SALET"]
    page.tap("#slips button")
    assert board_of(page) == "salet:BBBBG crane:BBBGB mount:GGGGG"
    assert page.inner_text("#play-status") == "Solved in 3 guesses."


def test_an_earlier_word_is_corrected_in_place(page):
    enter_rows(page, "crone:BBYBB sloth:BBBBB")
    page.tap("[data-edit='0']")
    assert page.input_value("#own") == "crone"
    page.keyboard.type("crane")
    page.keyboard.press("Enter")
    settle(page)
    assert board_of(page).startswith("crane:BBYBB sloth:BBBBB ")
    assert "GAWKY" in texts(page, "#candidates li")


def test_each_likely_row_is_offered_when_nothing_fits(page):
    enter_rows(page, "crane:BBBBB sloth:BBYBB dumpy:BBBYG guppy:BBGYG")
    assert labels(page, ".doubted") == ["Row 2: SLOTH", "Row 4: GUPPY"]
    page.tap("#slips >> text=Row 4")
    settle(page)
    assert board_of(page).startswith("crane:BBBBB sloth:BBYBB dumpy:BBBYG guppy:")
    assert labels(page, ".doubted") == []
    assert page.is_enabled("#next")


def test_several_wrong_rows_are_not_blamed_on_one(page):
    enter_rows(page, "tares:BYBBB plain:BBGYB khazi:BBGBG abaci:YBGBG")
    assert "Check row 4" in page.inner_text("#play-status")
    for row in (0, 1):
        page.focus(cell(row, 0))
        page.keyboard.type("ggggy")
    assert "More than one row is wrong" in page.inner_text("#play-status")


def test_signs_are_read_as_people_write_them(visit):
    page = visit(sample(Game.from_lists(["9*8-2=70", "8/2+9=13", "10+10=20"]))[1])
    assert page.get_attribute("#own", "placeholder") == "Or type your own equation"
    for typed in ["9×8-2=70", "9 x 8 − 2 = 70", "９＊８－２＝７０"]:
        page.fill("#own", "10+10=20")
        page.fill("#own", typed)
        assert words_in(page, "#board") == ["9*8-2=70"]
    page.click("nav >> text=Explore")
    page.wait_for_selector("#claim")
    assert "word" not in (page.text_content("main") + str(labels(page, "[aria-label]"))).lower()


def test_backspace_and_the_arrows_do_what_they_look_like(page):
    type_line(page, "bbbbb")
    page.keyboard.type("gybyb")
    for _ in range(2):
        page.keyboard.press("Backspace")
    assert board_of(page) == "salet:BBBBB courd:GYBBB"
    for key in ["ArrowUp", "y", "ArrowDown", *["ArrowLeft"] * 2, "Backspace"]:
        page.keyboard.press(key)
    assert board_of(page) == "salet:BBBYB courd:GBBBB"


def test_keys_work_after_the_colours_menu_closes(page):
    closings = [lambda: page.click("#colours summary"), lambda: page.keyboard.press("Escape")]
    for rows, close in enumerate(closings, 2):
        page.click("#colours summary")
        page.select_option("#theme", "dark")
        close()
        type_line(page, "bbbbb")
        assert len(words_in(page, "#board")) == rows


def test_two_tabs_show_one_board(page):
    tab = second_tab(page)
    type_line(tab, "bbbbb")
    page.wait_for_selector("[aria-label='Row 2: COURD']")
    type_line(page, "gbbyb")
    tab.wait_for_selector("[aria-label='Row 3: CRICK']")
