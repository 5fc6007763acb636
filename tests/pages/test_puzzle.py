import base64

import pytest

from optree import Game
from tests.pages.actions import (
    SMALL,
    deepest_answer,
    fits_screen,
    labels,
    load_store,
    path_to,
    sample,
    second_tab,
    tap_line,
    type_line,
    whole_lists,
    words_in,
)


def link_for(page, word):
    page.click("nav >> text=Challenge")
    page.fill("#secret", word)
    page.press("#secret", "Enter")
    return "#" + page.input_value("#link").partition("#")[2]


@pytest.mark.parametrize(("screen", "guess"), [("phone", tap_line), ("desktop", type_line)])
def test_a_friend_plays_and_then_sees_the_tree(visit, screen, guess):
    tree, html = sample()
    answer = deepest_answer(tree)
    link = link_for(visit(html), answer.upper())
    for form in [answer, answer.encode().hex(), base64.b64encode(answer.encode()).decode()[:6]]:
        assert form.lower() not in link.lower()

    page = visit(html, screen, link)
    guess(page, "salet")
    page.reload()
    assert words_in(page, "#puzzle-game") == ["salet"]
    assert labels(page, "#puzzle-keys [value=s]")[0].startswith("s, ")
    assert answer.upper() not in page.inner_text("body")
    assert page.title() == page.inner_text("h1") == "A puzzle for you"
    assert "solver" not in page.inner_text("body")
    assert fits_screen(page)
    guess(page, answer)
    page.wait_for_selector("#comparison")
    assert words_in(page, "#your-rows") == ["salet", answer]
    assert words_in(page, "#tree-rows") == [word for word, _ in path_to(tree, answer)]
    assert f"The computer found it in {tree.turns[answer]} guesses." in page.inner_text(
        "#puzzle-status"
    )


def test_a_lost_puzzle_on_an_unlisted_word(visit):
    page = visit(sample()[1])
    link_for(page, "guano")
    assert "not a listed answer" in page.inner_text("#invite-status")
    page.click("#try-link")
    page.wait_for_selector("#puzzle-keys")
    for _ in range(6):
        type_line(page, "salet")
    page.wait_for_selector("#comparison")
    assert "You did not find it" in page.inner_text("#puzzle-status")
    assert "by a heuristic" in page.inner_text("#puzzle-status")
    assert words_in(page, "#tree-rows")[-1] == "guano"


def test_the_mode_is_enforced(visit):
    html = sample(Game.from_lists(["cacti", "caput", "catch"]), mode="hard")[1]
    page = visit(html, fragment=link_for(visit(html), "catch"))
    type_line(page, "cacti")
    refusals = {"caput": "must contain C 2 times", "zzzzz": "not on the list", "cat": "5 letters"}
    for word, reason in refusals.items():
        type_line(page, word)
        assert reason in page.inner_text("#puzzle-status")
        for _ in word:
            page.keyboard.press("Backspace")
    assert words_in(page, "#puzzle-game") == ["cacti"]


def test_a_puzzle_with_pegs(visit):
    html = sample(Game.named("mastermind:4x4"))[1]
    page = visit(html, fragment=link_for(visit(html), "1234"))
    tap_line(page, "1321")
    assert labels(page, "#puzzle-game .row")[0] == "1321: 1 exact, 2 misplaced"
    type_line(page, "1234")
    page.wait_for_selector("#comparison")
    assert fits_screen(page)


def test_links_that_were_sent_keep_working_and_damaged_ones_say_so(visit):
    link = "#puzzle=1FCRDTSBFSSPLTJ"  # version 1
    page = visit(sample()[1], fragment=link)
    type_line(page, "guano")
    page.wait_for_selector("#comparison")
    for damaged in [link[:-2], link[:-1] + "B", "#puzzle=", "#puzzle=%<b>"]:
        page.goto(page.url.partition("#")[0] + damaged)
        page.reload()
        assert "damaged" in page.inner_text("#puzzle-status")
        assert page.is_hidden("#puzzle-keys")
    page.tap("text=Open the solver")
    page.wait_for_selector("#next")


def test_only_an_allowed_word_makes_a_link(visit):
    page = visit(sample()[1])
    link_for(page, "zzzzz")
    assert page.is_hidden("#link")
    page.click("#random")
    assert page.input_value("#secret") in SMALL.answers
    assert page.is_visible("#link")


def test_the_link_follows_the_word_as_it_is_edited(visit):
    page = visit(sample()[1])
    link_for(page, "salet")
    page.fill("#secret", "guan")
    assert page.is_hidden("#copy-link")
    page.fill("#secret", "guano")
    page.goto(page.input_value("#link"))
    page.wait_for_selector("#puzzle-keys")
    type_line(page, "guano")
    page.wait_for_selector("text=You found it in 1 guess.")


def test_each_link_keeps_its_own_game_in_every_tab(visit):
    page = visit(sample()[1])
    address = page.url
    first, second = (link_for(page, word) for word in SMALL.answers[:2])
    for link, guess in [(first, "salet"), (second, "guano"), (first, "guano")]:
        page.goto(address + link)
        page.reload()
        type_line(page, guess)
    tab = second_tab(page)
    type_line(tab, SMALL.answers[5])
    page.wait_for_selector("text=Find it within 6")
    type_line(page, "salet")
    tab.reload()
    assert words_in(tab, "#puzzle-game") == ["salet", "guano", SMALL.answers[5], "salet"]
    tab.goto(address + second)
    tab.reload()
    assert words_in(tab, "#puzzle-game") == ["guano"]


def test_saved_puzzles_open(visit):
    """One is under the release's name for the only puzzle, and one under that of its link."""
    page = visit(whole_lists("wordle"), fragment="#puzzle=1FCRDTSBFSSPLTJ")
    load_store(page, "saved-puzzle-v1.json")
    assert words_in(page, "#puzzle-game") == ["salet"]
    load_store(page, "saved-puzzle-by-link-v1.json")
    assert words_in(page, "#puzzle-game") == ["salet", "crony"]
