import json
import re
from datetime import datetime
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from optree import Game
from optree.ladder.offensive import OFFENSIVE
from optree.ladder.paths import WordGraph, follow
from optree.pages.daily_ladder import ladder_page
from tests.pages.actions import (
    WORDLE,
    block_store,
    fits_screen,
    load_store,
    overwrite_store,
    second_tab,
    tap_line,
    texts,
    type_line,
    words_in,
)

GRAPH = WordGraph(WORDLE)
# Every day's puzzle here starts at cold, with a par of 4.
TINY = Game.from_lists(["cold"], ["cord", "card", "ward", "warm", "bold", "word"])
CLIMB = ["cord", "card", "ward", "warm"]
NEW_YORK = "America/New_York"


@cache
def html_for(game):
    return ladder_page(game, "nerdy" if game == WORDLE else "warm")


def moment(local, zone=NEW_YORK):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone))


@pytest.fixture
def open_at(visit):
    def open_at(local="2026-03-07 12:00", zone=NEW_YORK, game=TINY, **options):
        def set_clock(page):
            page.clock.set_fixed_time(moment(local, zone))

        return visit(html_for(game), prepare=set_clock, timezone_id=zone, **options)

    return open_at


def climb(page, words=CLIMB):
    for word in words:
        type_line(page, word)


def score(page):
    return dict(zip(texts(page, "#score dt"), map(int, texts(page, "#score dd")), strict=True))


def return_at(page, local):
    """Comes back to a tab that was left open."""
    page.clock.set_fixed_time(moment(local))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("enter", [tap_line, type_line])
def test_a_whole_ladder(open_at, screen, enter):
    page = open_at(screen=screen, permissions=["clipboard-read", "clipboard-write"])
    for word in CLIMB:
        assert fits_screen(page)
        enter(page, word)
    assert page.inner_text("#status") == "Solved in 4 steps. You made par!"
    assert score(page) == {"steps": 4, "par": 4, "streak": 1, "best streak": 1}
    page.click("#share")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Word ladder 2026-03-07: 4 steps, par 4",
        *["⬜⬜⬜⬜", "⬜⬜🟩⬜", "⬜🟩🟩⬜", "🟩🟩🟩⬜", "🟩🟩🟩🟩"],
    ]


def test_the_local_date_alone_chooses_the_puzzle(open_at):
    def puzzle(local, zone):
        page = open_at(local, zone, WORDLE)
        start = words_in(page, "#rungs")[0]
        assert start in WORDLE.answers
        assert 4 <= score(page)["par"] == len(GRAPH.shortest(start, "nerdy")) - 1 <= 7
        return start

    # The word is pinned: a page written by a later optree must give friends the same puzzle.
    assert puzzle("2026-03-09 00:00", "Pacific/Auckland") == "papal"
    assert puzzle("2026-03-09 23:59", "America/Los_Angeles") == "papal"
    # This day's own start, prove, makes par only through a word that is avoided.
    assert puzzle("2026-03-08 23:59", "America/Los_Angeles") == "steam"


def test_each_refusal_has_its_reason_and_undo_steps_back(open_at):
    page = open_at()
    climb(page, ["cord"])
    reasons = {
        "car": "A guess has 4 letters.",
        "cord": "Change one letter of CORD.",
        "ward": "WARD changes 2 letters of CORD, not one.",
        "corm": "CORM is not in the word list.",
        "cold": "You have been at COLD. Undo to go back.",
    }
    for word, reason in reasons.items():
        type_line(page, word)
        assert page.inner_text("#status") == reason
        for _ in word:
            page.keyboard.press("Backspace")
    page.reload()
    assert score(page)["step"] == 1
    page.click("#undo")
    assert score(page)["steps"] == 0
    climb(page, ["cord", "word", "ward", "warm"])
    assert score(page)["streak"] == 1


def test_giving_up_shows_a_shortest_ladder_and_ends_the_streak(open_at):
    page = open_at(game=WORDLE)
    load_store(page, "saved-streak-v1.json")
    assert score(page) | {"par": 0} == {"step": 1, "par": 0, "streak": 3, "best streak": 9}
    start = words_in(page, "#rungs")[0]
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#give-up")
    assert page.is_hidden("#shortest")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#give-up")
    page.reload()
    ladder = words_in(page, "#shortest")
    assert len(ladder) == len(GRAPH.shortest(start, "nerdy"))
    assert (ladder[0], ladder[-1]) == (start, "nerdy")
    assert all(b in GRAPH.neighbours(a) for a, b in pairwise(ladder))
    assert (score(page)["streak"], score(page)["best streak"]) == (0, 9)


@pytest.mark.parametrize(
    "evenings",
    [
        ["2026-03-07 23:59", "2026-03-08 00:01", "2026-03-09 00:01"],  # a day of 23 hours
        ["2026-10-31 00:01", "2026-11-01 23:59", "2026-11-02 23:59"],  # a day of 25 hours
    ],
)
def test_the_streak_survives_daylight_saving(open_at, evenings):
    page = open_at(evenings[0])
    for days, local in enumerate(evenings):
        page.clock.set_fixed_time(moment(local))
        page.reload()
        assert score(page)["streak"] == days
        climb(page)
        page.reload()
        assert score(page)["streak"] == days + 1


def test_a_tab_left_open_over_midnight(open_at):
    page = open_at("2026-03-07 23:58")
    climb(page, CLIMB[:2])
    return_at(page, "2026-03-08 00:02")
    climb(page, CLIMB[2:])
    assert "2026-03-07" in page.input_value("#share-text")
    page.click("#newer")
    climb(page)
    assert score(page)["streak"] == 2
    return_at(page, "2026-03-07 22:00")  # after a flight west
    climb(page)
    assert score(page)["streak"] == 2
    return_at(page, "2026-03-10 09:00")  # a day was missed
    assert score(page) == {"steps": 0, "par": 4, "streak": 0, "best streak": 2}


def test_a_reload_after_midnight_keeps_the_ladder_and_the_streak(open_at):
    page = open_at("2026-03-06 12:00")
    climb(page)
    return_at(page, "2026-03-07 23:58")
    page.click("#newer")
    climb(page, CLIMB[:1])
    assert texts(page, "#score dt")[0] == "step"
    page.clock.set_fixed_time(moment("2026-03-08 00:02"))
    page.reload()
    assert (score(page)["step"], score(page)["streak"]) == (1, 1)
    climb(page, CLIMB[1:])
    page.reload()
    assert page.inner_text("#date").endswith("8 March 2026")
    climb(page)
    assert score(page)["streak"] == 3


def test_undo_after_midnight_keeps_the_streak_and_leaving_warns_of_it(open_at):
    page = open_at("2026-03-06 12:00")
    climb(page)
    return_at(page, "2026-03-07 23:58")
    page.click("#newer")
    climb(page, CLIMB[:1])
    return_at(page, "2026-03-08 00:02")
    page.click("#undo")
    return_at(page, "2026-03-08 00:03")
    page.reload()
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    page.click("#newer")
    assert warnings == ["Leave this ladder unfinished? Your streak of 1 day ends."]
    assert page.inner_text("#date").endswith("7 March 2026")
    climb(page)
    assert score(page)["streak"] == 2


def test_two_tabs_share_a_day_and_keep_different_days_apart(open_at):
    page = open_at("2026-03-07 23:58")
    tab = second_tab(page)
    climb(tab, CLIMB[:2])
    page.wait_for_selector("[aria-label='Step 2: CARD']")
    return_at(tab, "2026-03-08 00:02")
    tab.click("#newer")
    climb(tab, CLIMB[:1])
    climb(page, CLIMB[2:])
    tab.reload()
    assert (score(tab)["step"], score(tab)["streak"]) == (1, 1)


def test_a_ladder_saved_under_its_day_opens(open_at):
    page = open_at(game=WORDLE)
    load_store(page, "saved-ladder-by-day-v1.json")
    assert words_in(page, "#rungs")[:3] == ["mucus", "mucks", "mecks"]
    # An older page offered this start, from which every ladder now has an avoided word.
    overwrite_store(page, json.dumps({"version": 1, "day": 20519, "rungs": ["nadir"]}))
    assert words_in(page, "#rungs")[0] == "nadir"
    assert score(page)["par"] == GRAPH.steps_to("nerdy")["nadir"]


def test_no_day_offers_an_offensive_word_and_par_is_the_true_least():
    data = json.loads(re.search('json">(.*?)</script>', html_for(WORDLE))[1])
    stand_ins, rungs, steps = (
        dict(data["standIns"]),
        dict(data["nextRungs"]),
        GRAPH.steps_to("nerdy"),
    )
    assert {"hussy", "wench", "spike"} <= stand_ins.keys()  # spike's only ladder has a slur
    assert len(set(stand_ins.values())) == len(stand_ins)
    for start in data["starts"]:
        ladder = follow(rungs, stand_ins.get(start, start))
        assert not {*OFFENSIVE, "nards", "norks", "perve"}.intersection(ladder)
        assert (ladder[-1], len(ladder) - 1) == ("nerdy", steps[ladder[0]])


def test_a_start_that_is_no_longer_offered_can_still_be_finished(visit):
    html = ladder_page(
        Game.from_lists(["coon", "cold"], [*TINY.guesses, "corn", "worn", "warn"]), "warm"
    )
    page = visit(html, timezone_id="UTC")
    for day in (20000, 20001):
        page.clock.set_fixed_time(day * 86400 + 43200)
        page.reload()
        assert words_in(page, "#rungs")[0] == "cold"
    day = 20000 + json.loads(re.search('json">(.*?)</script>', html)[1])["starts"].index("coon")
    page.clock.set_fixed_time(day * 86400 + 43200)
    page.reload()
    climb(page, ["cord"])
    overwrite_store(page, json.dumps({"version": 1, "day": day, "rungs": ["coon", "corn"]}))
    climb(page, ["worn", "warn", "warm"])
    assert page.inner_text("#status") == "Solved in 4 steps. You made par!"


def test_the_share_text_can_carry_a_link(visit):
    page = visit(ladder_page(TINY, "warm", "https://example.org/ladder"))
    assert "Par, the fewest possible, is 4 steps." in page.inner_text("#status")
    climb(page)
    assert page.input_value("#share-text").endswith("🟩\nhttps://example.org/ladder")
    page.uncheck("#with-link")
    assert page.input_value("#share-text").endswith("🟩")


def test_folded_letters_are_one_tile(visit):
    game = Game.from_lists(["cöld"], ["cord", "cärd", "ward", "wárm"], fold_accents=True)
    page = visit(ladder_page(game, "wárm"))
    climb(page)
    assert words_in(page, "#rungs") == ["cöld", "cord", "cärd", "ward", "wárm"]


def test_a_damaged_or_blocked_store_does_no_harm(open_at, visit):
    page = open_at()
    climb(page)
    cheat = {"version": 1, "day": 20519, "rungs": ["cold", "warm"], "length": "x", "best": 1}
    for text in ["{", "[]", json.dumps(cheat)]:
        overwrite_store(page, text)
        assert score(page) == {"steps": 0, "par": 4, "streak": 0, "best streak": 0}
    page = visit(html_for(TINY), prepare=block_store)
    climb(page)
    assert score(page)["streak"] == 1


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_celebration_respects_reduced_motion(open_at, motion, moves):
    page = open_at(reduced_motion=motion)
    page.evaluate("addEventListener('keydown', () => { self.moving = document.getAnimations() })")
    climb(page)
    assert score(page)["streak"] == 1
    assert page.evaluate("moving.length > 0") == moves
