"""A word that a row has shown changes only by the player, or with a notice that offers it back."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest

from optree import Game
from optree.model.kind import Row
from optree.pages.assemble import inlined
from tests.pages.actions import (
    SMALL,
    board_of,
    enter_rows,
    hold_searches,
    labels,
    load_store,
    overwrite_store,
    sample,
    settle,
    shipped_page,
    texts,
    type_line,
    whole_lists,
    words_in,
)


@pytest.fixture
def page(visit):
    return visit(sample(start="salet")[1])


def offered(page):
    return [text.lower() for text in texts(page, "#earlier-card:visible button")]


def test_random_taps_on_the_state_keep_the_rule(page):
    taps = Path(__file__).with_name("random_taps.js").read_text(encoding="utf-8")
    script = f"(x) => {{ {inlined('strategy/saved.js')} {taps} return tapAtRandom(x); }}"
    seen = page.evaluate(script, {"games": 100, "taps": 60, "words": SMALL.answers[:5]})
    assert "fault" not in seen, json.dumps(seen)
    assert min(seen.values()) > 20


NO_WAITING = """const wait = setTimeout;
    self.setTimeout = (then, ms) => wait(then, ms === 1000 ? 0 : ms);"""

# Taps at random, and gives what is on show after each tap and whenever the advice changes it.
TAP_AND_WATCH = """async (draws) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const views = [];
  const look = (tap) => views.push({
    tap,
    words: all("#board [role=group]").map((row) => row.ariaLabel.split(": ")[1]),
    offered: all("#earlier button").map((button) => button.textContent),
  });
  const watcher = new MutationObserver(() => look("advice"));
  watcher.observe(document.getElementById("board"), { childList: true });
  look("reload");
  for (const [selector, draw] of draws) {
    const buttons = all(selector);
    buttons[draw % buttons.length]?.click();
    look(selector);
    await new Promise((resume) => setTimeout(resume, draw % 3 ? 0 : 30));
  }
  return views;
}"""


def test_random_taps_and_reloads_on_the_page_keep_the_rule(page):
    generator = random.Random(2)
    choosing = ["#candidates button", "#earlier button"]
    taps = ["[data-row='0']"] * 3 + ["#board .cell", "#next", "#next", "#undo", "#undo", *choosing]
    # No two of these taps are to count as a double tap.
    page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { value: NaN })")
    # Advice is shown at once, and so is more often replaced.
    page.add_init_script(NO_WAITING)
    views = []
    for _ in range(6):
        page.reload()
        draws = [(generator.choice(taps), generator.randrange(1000)) for _ in range(12)]
        views += page.evaluate(TAP_AND_WATCH, draws)
    changes = [
        (old, after)
        for before, after in pairwise(views)
        for old, new in zip(before["words"], after["words"], strict=False)
        if old and old != new and after["tap"] not in [*choosing, "#undo"]
    ]
    assert changes
    assert [(old, after) for old, after in changes if old not in after["offered"]] == []


def test_better_advice_asks_which_was_played_and_a_reload_changes_nothing(visit):
    page = visit(shipped_page("wordle-live"), prepare=hold_searches)
    page.fill("#own", "adieu")
    page.press("#own", "Enter")
    type_line(page, "ybbbb")
    page.wait_for_selector("text=Try TORCS")
    page.evaluate("release()")
    settle(page)
    assert words_in(page, "#board") == ["adieu", "clast"]
    assert offered(page) == ["torcs", "corms", "clast"]  # the heuristic's, a safe one, the best
    page.tap("#earlier >> text=CORMS")
    assert (words_in(page, "#board"), offered(page)) == (["adieu", "corms"], [])

    page.tap("#undo")
    page.tap("#earlier >> text=CLAST")
    type_line(page, "gbgbb")
    settle(page)
    assert words_in(page, "#board")[2] == "pronk"
    page.reload()
    page.wait_for_selector("#play[aria-busy=false]")
    assert words_in(page, "#board")[2] == "pronk"
    page.evaluate("release()")
    settle(page)
    assert (page.inner_text(".status:visible"), offered(page)) == ("Best possible Play PRONK.", [])


def test_a_change_that_was_missed_is_offered_when_nothing_fits(page):
    type_line(page, "bbbbb")
    played = words_in(page, "#board")[1]
    page.tap("[data-row='0'][data-place='3']")
    assert offered(page)[0] == played
    page.focus(".current .cell")
    answer = next(
        word
        for word in SMALL.fitting([Row("salet", "BBBYB")])
        if not SMALL.fitting(
            [Row("salet", "BBBYB"), Row(offered(page)[1], SMALL.reply(played, word))]
        )
    )
    reply = SMALL.reply(played, answer)
    type_line(page, reply)
    page.tap(f"#slips >> text={played}")
    assert board_of(page).startswith(f"salet:BBBYB {played}:{reply} ")


def test_undo_keeps_a_word_with_its_colours(page):
    page.fill("#own", "adieu")
    page.tap(".current .cell >> nth=0")
    page.tap("#undo")
    assert board_of(page) == "salet:BBBBB"
    page.reload()
    page.tap("#earlier >> text=ADIEU")
    assert board_of(page) == "adieu:YBBBB"


def test_a_correction_ends_by_itself_and_can_be_cancelled(page):
    enter_rows(page, "crone:BBBBB")
    for typed in ["cr", "crane"]:
        page.tap("[data-edit='0']")
        page.keyboard.type(typed)
        page.keyboard.press("Escape")
        assert (words_in(page, "#board")[0], page.input_value("#own")) == ("crone", "")
    page.tap("[data-edit='0']")
    page.tap("#cancel")
    assert page.is_visible("#use")
    page.tap("[data-edit='0']")
    page.keyboard.type("crane")
    page.keyboard.type("guano")
    assert words_in(page, "#board") == ["crane", "guano"]


def test_later_rows_return_after_an_earlier_word_is_changed(page):
    enter_rows(page, "crone:BBBBB guano:BBYBB")
    page.tap("#undo")
    page.tap("#undo")
    page.fill("#own", "crown")
    page.tap("#next")
    assert board_of(page) == "crown:BBBBB guano:BBYBB"


def test_a_new_game_is_not_mixed_with_the_last(page):
    answer = SMALL.answers[7]
    finished = f"guano:{SMALL.reply('guano', answer)} {answer}:GGGGG"
    enter_rows(page, finished)
    assert page.is_hidden("#next")
    page.reload()
    page.tap("#new-game")
    page.keyboard.type("y")
    for board in ["salet:YBBBB", "salet:BBBBB"]:
        assert board_of(page) == board
        page.tap("#undo")
    assert board_of(page) == finished

    page.tap("#undo")  # as if to clear the board
    page.tap("#undo")
    page.fill("#own", "salet")
    page.press("#own", "Enter")
    type_line(page, "bbbbb")
    assert words_in(page, "#board")[1] != answer
    assert offered(page)[0] == answer


def test_one_tile_from_a_listed_answer_is_doubted_but_real_answers_are_won(visit):
    page = visit(shipped_page("wordle-live"))
    enter_rows(page, "tarse:BGYYB raspy:YGGBB")
    question = "No listed answer fits. Are rows 1 and 2 right? If so, play MASUR."
    assert page.inner_text(".status:visible").strip() == question
    assert labels(page, ".doubted") == ["Row 1: TARSE", "Row 2: RASPY"]
    page.tap("#slips >> text=Row 1")
    assert "LASER" in texts(page, "#candidates li")

    for answer in ["cubit", "emoji"]:
        page.tap("#reset")
        while page.is_visible("#next"):
            type_line(page, Game.named("wordle-live").reply(words_in(page, "#board")[-1], answer))
            page.wait_for_selector("#play[aria-busy=false]")
            assert page.locator("#play .warning").count() == 0
        assert page.inner_text("#play-status").startswith("Solved in")
        assert words_in(page, "#board")[-1] == answer


def test_saved_boards_of_each_version_open(visit):
    page = visit(whole_lists("wordle"), prepare=hold_searches)
    load_store(page, "saved-board-v1.json")
    assert board_of(page) == "salet:BBBBB crony:BGBBB"
    assert page.is_checked("#contrast")
    load_store(page, "saved-board-v2.json")
    page.tap("#undo")
    page.tap("#next")
    assert board_of(page) == "salet:BBBBB crony:BGBBB druid:BGGBB"
    load_store(page, "saved-board-v3.json")
    assert (board_of(page), offered(page)) == ("salet:BBBBB crony:BBBBB", ["druid", "crony"])
    page.tap("#earlier >> text=DRUID")
    assert board_of(page) == "salet:BBBBB druid:BGGBB"


def test_colours_that_version_1_saved_stay_with_the_word_that_it_showed(visit):
    page = visit(shipped_page("solver"))
    enter_rows(page, "raise:BBBBB")
    best, heuristic = words_in(page, "#board")[1], texts(page, "#suggestions li")[0][:5].lower()
    assert best != heuristic
    played = [{"guess": "raise", "reply": "BBBBB"}]
    overwrite_store(
        page, json.dumps({"version": 1, "played": played, "own": None, "reply": "BYBBB"})
    )
    settle(page)
    assert board_of(page) == f"raise:BBBBB {heuristic}:BYBBB"
