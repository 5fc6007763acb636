import json
import math
from collections import Counter

import pytest

from optree import Game, Node, Problem, Tree
from optree.model.kind import Row
from optree.pages.strategy import strategy_page
from optree.play.shortlist import likeliest_first
from tests.pages.actions import (
    SMALL,
    block_store,
    deepest_answer,
    enter_rows,
    fits_screen,
    labels,
    overwrite_store,
    path_to,
    sample,
    settle,
    texts,
    type_line,
    whole_lists,
    words_in,
)


def tap_reply(page, reply):
    cells = page.locator(".current .cell")
    for place, mark in enumerate(reply.split(",") if "," in reply else reply):
        cell = cells.nth(place)
        if mark.isdigit():
            taps = int(mark)
        else:
            taps = ("BYG".index(mark) - "BYG".index(cell.get_attribute("data-colour"))) % 3
        for _ in range(taps):
            cell.tap()
    rows = page.locator("#board [role=group]").count()
    page.tap("#next")
    if page.locator("#board [role=group]").count() == rows and page.is_enabled("#next"):
        page.wait_for_timeout(500)  # an untouched row was sent faster than any person would
        page.tap("#next")


def type_reply(page, reply):
    type_line(page, reply.replace(",", "").lower())


def play_out(page, tree, answer, give_reply):
    """Plays to the win, and checks the page's advice and figures on the way."""
    game, left = tree.problem.game, tree.problem.candidates
    for played, (guess, reply) in enumerate(path_to(tree, answer), len(tree.problem.after)):
        weights = [game.weight_of[word] for word in left]
        total = sum(game.weight_of[word] * (tree.turns[word] - played) for word in left)
        assert words_in(page, "#board")[played] == guess
        count, to_go = texts(page, "#standing dd")
        assert count == f"{len(left):,}"
        assert float(to_go) == pytest.approx(total / sum(weights), abs=0.00501)
        assert fits_screen(page)
        give_reply(page, reply)
        left = game.fitting([Row(guess, reply)], left)
    assert page.inner_text("#play-status") == f"Solved in {tree.turns[answer]} guesses."
    assert page.is_disabled("#next")


@pytest.mark.parametrize("give_reply", [tap_reply, type_reply])
def test_a_whole_game(visit, screen, give_reply):
    tree, html = sample()
    play_out(visit(html, screen), tree, deepest_answer(tree), give_reply)


LONG = ["abbreviated", "accelerated", "accommodate", "accompanied", "accumulated", "achievement"]
GAMES = {
    "pegs by tap": (Game.named("mastermind:4x4"), {}, tap_reply),
    "pegs by keyboard": (Game.named("mastermind:4x4"), {"mode": "strict"}, type_reply),
    "equations": (Game.named("mini-nerdle"), {}, type_reply),
    "eleven letters": (Game.from_lists(LONG), {}, type_reply),
    "simple colouring": (Game.from_lists(SMALL.answers, colouring="simple"), {}, type_reply),
    "weighted": (
        Game.from_lists({w: n % 7 + 1 for n, w in enumerate(SMALL.answers)}),
        {},
        type_reply,
    ),
    "after a row": (SMALL, {"after": (("salet", "BBBBB"),)}, type_reply),
    "other letters": (
        Game.from_lists(["maße", "muße", "buße", "kılı", "kili", "𐐨𐐩𐐪𐐫"]),
        {},
        type_reply,
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_other_games(visit, name):
    game, options, give_reply = GAMES[name]
    tree, html = sample(game, **options)
    play_out(visit(html), tree, deepest_answer(tree), give_reply)


def test_arrows_space_and_labels(visit):
    page = visit(sample(start="salet")[1], "desktop")
    for key in ["ArrowRight", "Space", "ArrowRight", "Space", "Space", "ArrowLeft", "b", "y"]:
        page.keyboard.press(key)
    assert labels(page, ".current .cell")[1:3] == ["A not in the word", "L wrong place"]
    page.keyboard.press("g")
    marks = page.locator(".current .cell").evaluate_all(
        "(tiles) => tiles.map((tile) => getComputedStyle(tile, '::after').content)"
    )
    assert len(set(marks[1:4])) == 3  # each colour has a mark of its own


def test_undo_reset_and_reload(visit):
    tree, html = sample()
    page = visit(html)
    (_, reply), (second, _), *_ = path_to(tree, deepest_answer(tree))
    type_reply(page, reply)
    page.keyboard.type("gy")
    board = labels(page, "#board .cell")
    page.reload()
    assert labels(page, "#board .cell") == board
    page.click("#undo")
    assert labels(page, "#board .cell") == board[:5]
    page.click("#next")
    assert words_in(page, "#board") == [tree.opener, second]
    page.click("#candidates li >> nth=-1")
    assert words_in(page, "#board") != [tree.opener, second]
    page.click("#undo")
    assert labels(page, "#board .cell") == board
    page.click("#solved")
    assert page.inner_text("#play-status") == "Solved in 2 guesses."
    page.click("#reset")
    page.reload()
    assert words_in(page, "#board") == [tree.opener]
    assert page.is_disabled("#reset")
    page.click("#undo")
    assert page.inner_text("#play-status") == "Solved in 2 guesses."


def test_a_damaged_store_is_ignored(visit):
    tree, html = sample()
    page = visit(html)
    page.click("#next")
    row = {"guess": "salet", "reply": "BBBBB"}
    sound = {"version": 1, "played": [row], "own": None, "reply": None}
    damage = [
        {"version": 3},
        {"version": 4},
        {"played": 3},
        {"played": [row] * 7},
        {"own": 5},
        {"reply": "GG"},
    ]
    damage += [{"played": [row | {"reply": "BBXBB"}]}, {"undone": [7]}, {"cleared": {}}]
    damage += [{"version": 3, "rows": [], "sent": 1, "history": []}]
    for text in ["{", "null", *(json.dumps(sound | change) for change in damage)]:
        overwrite_store(page, text)
        assert words_in(page, "#board") == [tree.opener]
    overwrite_store(page, json.dumps(sound))
    assert words_in(page, "#board")[0] == "salet"


def test_a_blocked_store_does_no_harm(visit):
    tree, html = sample()
    play_out(visit(html, prepare=block_store), tree, deepest_answer(tree), type_reply)


@pytest.mark.parametrize(
    "options", [{}, {"mode": "hard"}, {"mode": "strict"}, {"guess_from": "answers"}], ids=str
)
def test_the_heuristic_suggests_its_best_legal_guesses(visit, options):
    tree, html = sample(**options)
    rows = [Row("guano", "BBYBB")]
    left = SMALL.fitting(rows)

    def score(guess):
        sizes = Counter(SMALL.reply(guess, word) for word in left).values()
        entropy = -sum(size / len(left) * math.log2(size / len(left)) for size in sizes)
        return entropy + (guess in left) / len(left)

    page = visit(html)
    enter_rows(page, "guano:BBYBB")
    legal = tree.problem.at(rows).first_guesses()
    suggested = [text.split()[0].lower() for text in texts(page, "#suggestions li")]
    assert set(suggested) <= set(legal)
    assert list(map(score, suggested)) == pytest.approx(sorted(map(score, legal))[:-6:-1])
    assert texts(page, "#candidates li") == [w.upper() for w in likeliest_first(SMALL, left)[:30]]
    page.tap("#suggestions li >> nth=2")
    assert words_in(page, "#board")[1] == suggested[2]


def test_heavier_answers_come_first(visit):
    page = visit(sample(Game.from_lists({"bumpy": 1, "dumpy": "1/2", "jumpy": 7}))[1])
    assert texts(page, "#candidates li") == ["JUMPY", "BUMPY", "DUMPY"]


def test_doubtful_words_are_taken_with_a_note(visit):
    page = visit(sample(mode="hard")[1])
    enter_rows(page, "salet:BGBBB")
    notes = {
        "cat": "A guess has 5 letters.",
        " GUANO ": "You play GUANO. In hard mode letter 2 must be A.",
        "zazzz": "You play ZAZZZ. ZAZZZ is not on the list of allowed guesses.",
    }
    for word, note in notes.items():
        page.fill("#own", word)
        page.press("#own", "Enter")
        assert page.inner_text("#play-status") == note


def test_allowed_words_stand_in_when_no_answer_fits(visit):
    page = visit(whole_lists("wordle-nyt"))
    enter_rows(page, "slate:BBBYG chirp:BBBGB")
    assert sorted(texts(page, "#candidates li")) == ["ENTRE", "METRE", "OUTRE", "TERRE"]
    assert page.inner_text("#play-status").startswith("No listed answer fits")


def test_a_long_list_is_shown_on_request(visit):
    page = visit(whole_lists("wordle"))
    enter_rows(page, "salet:BBBBB")
    page.click("#more")
    assert page.locator("#candidates li").count() == 221
    assert page.is_hidden("#more")


def test_the_last_guess_tries_to_win_and_then_the_game_ends(visit):
    game = Game.from_lists(["bumpy", "dumpy", "jumpy", "lumpy"], ["djbls"])
    page = visit(strategy_page(Tree(Problem(game, weights="1,2,9"), Node("bumpy"))))
    type_reply(page, "BGGGG")
    settle(page)
    assert words_in(page, "#board") == ["bumpy", "dumpy"]
    type_reply(page, "BGGGG")
    assert page.inner_text("#play-status") == "No guesses are left."
    assert texts(page, "#candidates li") == ["JUMPY", "LUMPY"]


CONTRAST = """(selector) => [...document.querySelectorAll(selector)].map((node) => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((x) => x / 255)
    .map((x) => (x < 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4))
    .reduce((sum, x, at) => sum + x * [0.2126, 0.7152, 0.0722][at], 0.05);
  const ground = getComputedStyle(node.matches(".tile") ? node : document.body).backgroundColor;
  const ratio = light(getComputedStyle(node).color) / light(ground);
  return [ground, Math.max(ratio, 1 / ratio)];
})"""


def test_four_palettes_are_distinct_legible_and_remembered(visit):
    page = visit(sample()[1], color_scheme="dark")
    page.keyboard.type("gy")
    page.click("#colours summary")
    palettes = []
    for theme, contrast in [("auto", False), ("light", False), ("light", True), ("dark", True)]:
        page.select_option("#theme", theme)
        page.set_checked("#contrast", contrast)
        palettes.append(page.evaluate(CONTRAST, ".current .tile, h1, .soft"))
        assert min(ratio for _, ratio in palettes[-1]) >= 4.5  # WCAG's level AA
    assert len(set(map(str, palettes))) == 4
    page.reload()
    assert page.evaluate(CONTRAST, ".current .tile, h1, .soft") == palettes[-1]
