"""Exact advice off the tree, and the review of a game."""

import pytest

import optree
from optree import Game, Node, Problem, Tree
from optree.model.kind import Row
from optree.pages.strategy import strategy_page
from optree.play.analysis import analyze
from tests.pages.actions import (
    SMALL,
    board_of,
    enter_rows,
    hold_searches,
    sample,
    settle,
    shipped_page,
    texts,
    type_line,
    words_in,
)

TWINS = Game.from_lists([f"{letter}atch" for letter in "bchlmpw"], ["crane", "zatch"])
WEIGHTED = Game.from_lists({w: n % 7 + 1 for n, w in enumerate(SMALL.answers)}, SMALL.guesses)


def opener_page(problem, opener):
    return strategy_page(Tree(problem, Node(opener)))


def assert_is_best(page, problem, rows):
    """The advice on the board costs what the engine's does."""
    position = problem.at(Row(*row.split(":")) for row in rows.split())
    best = optree.solve(position, jobs=1).tree
    advised = position.replace(start=words_in(page, "#board")[-1])
    assert page.inner_text("#source") == "Best possible"
    assert optree.solve(advised, jobs=1).tree.cost == best.cost
    to_go = float(texts(page, "#standing dd")[1])
    assert to_go == pytest.approx(float(best.mean) - len(position.after), abs=0.00501)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (SMALL, {"mode": "strict"}),
        (SMALL, {"guess_from": "answers", "weights": "minimax"}),
        (WEIGHTED, {"mode": "hard", "weights": "1,3/2,7/3,4,5,6,inf"}),
    ],
    ids=["strict", "minimax", "weighted"],
)
def test_the_advice_obeys_the_problem_of_the_tree(visit, game, options):
    tree, html = sample(game, **options)
    page = visit(html)
    enter_rows(page, "guano:BBYBB")
    assert_is_best(page, tree.problem, "guano:BBYBB")


def test_the_game_as_it_is_played_today(visit):
    problem = Problem("wordle-live")
    page = visit(opener_page(problem, "tarse"))
    assert page.inner_text("h1") == "Daily Wordle solver"
    enter_rows(page, "crane:BYBBY")
    assert_is_best(page, problem, "crane:BYBBY")


def test_a_page_with_past_answers_gives_their_date():
    html = shipped_page("wordle-live-past")
    assert "<h1>Daily Wordle solver</h1>" in html
    assert "Answers up to 29 September 2025" in html


def test_hard_mode_wins_wound_after_slate(visit):
    game, page = Game.named("wordle"), visit(shipped_page("hard"))
    enter_rows(page, "slate:BBBBB")
    assert words_in(page, "#board") == ["slate", "crump"]
    while page.is_enabled("#next"):
        assert page.inner_text("#source") == "Best possible"
        type_line(page, game.reply(words_in(page, "#board")[-1], "wound"))
    assert board_of(page).endswith("wound:GGGGG")


def test_the_heuristic_stands_until_the_proof_ends(visit):
    page = visit(shipped_page("solver"), prepare=hold_searches)
    page.fill("#own", "raise")
    page.tap("#next")
    page.wait_for_selector("#play[aria-busy=false]")
    heuristic = texts(page, "#suggestions li")[0][:5]
    assert page.inner_text("#source") == "Heuristic"
    assert page.inner_text("#play-status") == f"Try {heuristic}, or wait for the best guess."
    page.evaluate("release()")
    settle(page)
    assert page.inner_text(".status:visible") == "Best possible Play BUNCH."


@pytest.mark.parametrize("weights", ["average", "fewest-losses"])
def test_it_says_when_no_guess_is_safe(visit, weights):
    page = visit(opener_page(Problem(TWINS, mode="hard", weights=weights), "crane"))
    enter_rows(page, "zatch:BGGGG")
    assert page.inner_text("#play-status").startswith("No guess is safe. Play ")
    assert page.inner_text("#play-status").endswith("which can miss 2 of the 7.")


def test_it_warns_of_a_choice_that_can_lose(visit):
    game = Game.from_lists(["bumpy", "dumpy", "jumpy", "lumpy"], ["djbls", "crane"])
    page = visit(opener_page(Problem(game, max_guesses=3), "djbls"))
    enter_rows(page, "crane:BBBBB")
    page.fill("#own", "bumpy")
    settle(page)
    assert (
        page.inner_text("#play-status") == "You play BUMPY. It is not safe, but DJBLS always wins."
    )
    page.tap("#advised button")
    assert words_in(page, "#board") == ["crane", "djbls"]


def test_a_position_that_is_too_large_keeps_the_heuristic(visit):
    page = visit(opener_page(Problem("nerdle"), "48-32=16"))
    enter_rows(page, "????????:BBBBBBBB")
    assert page.inner_text("#source") == "Heuristic"
    assert page.inner_text("#play-status").endswith("It may not be safe.")


@pytest.mark.parametrize(
    ("problem", "played"),
    [
        (Problem(WEIGHTED), ["guano", "salet", SMALL.answers[40]]),
        (Problem(TWINS, mode="hard", max_guesses=4), ["crane", "batch", "hatch", "latch"]),
    ],
    ids=["weighted", "risky"],
)
def test_skill_and_luck_are_those_of_analyze(visit, problem, played):
    answer = "watch" if problem.game is TWINS else played[-1]
    page = visit(opener_page(problem, "crane" if problem.game is TWINS else "salet"))
    enter_rows(page, " ".join(f"{word}:{problem.game.reply(word, answer)}" for word in played))
    page.wait_for_selector("#review-card[aria-busy=false]")
    analysis = analyze(problem, played, answer, jobs=1)
    shown = [float(text) for text in texts(page, "#review td:nth-child(n + 3)")]
    figures = [float(figure) for turn in analysis.turns for figure in (turn.skill, turn.luck)]
    assert shown == pytest.approx(figures, abs=0.00501)
    assert ["*" in text for text in texts(page, "#review th")] == [t.risky for t in analysis.turns]
    assert f"Par is {float(analysis.par):.2f}" in page.inner_text("#review-notes")


@pytest.mark.parametrize(
    ("words", "folding", "typed", "answer"),
    [
        (["limão", "avião", "lidar", "órgão", "sabão"], "fold_accents", "LIMAO", "avião"),
        (["שולחן", "נמלים", "מלכים", "חלונך"], "fold_finals", "שולחנ", "נמלים"),
        (["λόγος", "θέμις", "σοφός", "ήλιος"], "fold_accents", "ΛΟΓΟΣ", "σοφός"),
    ],
)
def test_folded_letters_are_one_tile_and_words_keep_their_spelling(
    visit, words, folding, typed, answer
):
    game = Game.from_lists(words, **{folding: True})
    page = visit(opener_page(Problem(game, mode="hard"), words[2]))
    enter_rows(page, f"{typed}:{game.reply(words[0], answer)}")
    assert words_in(page, "#board") == [words[0], answer]
    assert "".join(texts(page, "#board .cell")[:5]) == words[0].upper()
    assert page.inner_text("#source") == "Best possible"
    page.click("nav >> text=Challenge")
    page.fill("#secret", answer)
    page.click("#try-link")
    page.wait_for_selector("#puzzle-keys")
    for key in [*game.rules.tiles(answer), "Enter"]:
        page.tap(f"#puzzle-keys [value='{key}']")
    page.wait_for_selector(f"text=The answer is {answer.upper()}. You found it in 1 guess.")
