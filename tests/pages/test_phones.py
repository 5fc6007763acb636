"""On a small screen the row, its message and the main button are in view together."""

import pytest

from optree import Game
from optree.pages.daily_ladder import ladder_page
from tests.pages.actions import enter_rows, fits_screen, sample, type_line

IS_IN_VIEW = """(node) => {
  const { top, bottom, left, width } = node.getBoundingClientRect();
  const shown = [top + 2, bottom - 2].map((y) => document.elementFromPoint(left + width / 2, y));
  return shown.every((other) => node.contains(other));
}"""
sizes = pytest.mark.parametrize("size", [(320, 480), (375, 553), (568, 320)], ids=str)


def viewport(size):
    return {"width": size[0], "height": size[1]}


def assert_in_view(page, *selectors, may_scroll=False):
    assert may_scroll or page.evaluate("scrollY") == 0
    assert [x for x in selectors if not page.locator(x).last.evaluate(IS_IN_VIEW)] == []
    assert fits_screen(page)


@sizes
def test_the_solver_and_a_puzzle(visit, size):
    page = visit(sample(mode="hard")[1], viewport=viewport(size))
    button = page.locator("#next").bounding_box()
    for _ in range(5):
        enter_rows(page, "zzzzq:BBBBB")
        page.fill("#own", "zzzzq")
        assert_in_view(page, ".how", ".current", "#play .status", "#own", "#next")
        assert page.locator("#next").bounding_box() == button

    page.goto(page.url + "#puzzle=1FCRDTSBFSSPLTJ")
    page.wait_for_selector("#puzzle-keys")
    for guess in ["guanx", *["salet"] * 5]:
        type_line(page, guess)
        assert_in_view(page, "#puzzle-game [aria-label]", "#puzzle-status", "[value=Enter]")
        for _ in guess:
            page.keyboard.press("Backspace")


def test_corrections_and_the_review_are_in_view_when_they_appear(visit):
    page = visit(sample()[1], viewport=viewport((320, 480)))
    enter_rows(page, "zzzzq:BBBBB " * 3 + "salet:BBBBB")
    page.fill("#own", "guano")
    page.tap("#solved")
    assert_in_view(page, "#slips button", ".doubted", "#play .status", "#undo")
    page.tap("#slips button")
    assert_in_view(page, "#review", "#new-game", may_scroll=True)


def test_marks_leave_narrow_tiles_their_digits(visit):
    game = Game.from_lists(["9*8-2=70", "8/2+9=13"])
    page = visit(sample(game)[1], viewport=viewport((320, 480)))
    page.keyboard.type("gy")
    gaps = page.locator(".current .cell").evaluate_all("""(all) => all.slice(0, 2).map((tile) => {
        const [mark, digit] = [getComputedStyle(tile, "::after"), new Range()];
        digit.selectNodeContents(tile);
        const { top, height } = digit.getBoundingClientRect();
        const inkTop = top + height / 2 - 0.4 * parseFloat(getComputedStyle(tile).fontSize);
        const inside = tile.getBoundingClientRect().top + tile.clientTop;
        return inkTop - inside - parseFloat(mark.top) - parseFloat(mark.height);
    })""")
    assert min(gaps) >= 0


@sizes
def test_the_ladder_whose_buttons_stay_put(visit, size):
    detour = [f"{letter}old" for letter in "bfghmst"]
    game = Game.from_lists(["cold"], ["cord", "card", "ward", "warm", "tord", *detour])
    page = visit(ladder_page(game, "warm"), viewport=viewport(size))
    button = page.locator("#undo").bounding_box()
    for word in [*detour, "warm"]:
        type_line(page, word)
        assert_in_view(page, ".typing", ".target", "#status", "[value=Enter]")
        assert page.locator("#undo").bounding_box() == button
    for _ in "warm":
        page.keyboard.press("Backspace")
    for word in ["tord", "cord", "card", "ward", "warm"]:
        type_line(page, word)
    assert page.inner_text("#status").startswith("Solved")
    assert_in_view(page, "#status", may_scroll=True)


def test_pegs_are_black_and_white_in_the_dark(visit):
    page = visit(sample(Game.named("mastermind:4x4"))[1], color_scheme="dark")
    colours = page.locator(".current .count").evaluate_all(
        "(counts) => counts.map((count) => getComputedStyle(count, '::before').backgroundColor)"
    )
    assert colours == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
