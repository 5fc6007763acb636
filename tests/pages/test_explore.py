import re
from dataclasses import replace

import pytest

from optree import Game, Node, Problem, Tree
from optree.pages.strategy import strategy_page
from tests.pages.actions import (
    SMALL,
    WORDLE,
    deepest_answer,
    enter_rows,
    fits_screen,
    path_to,
    sample,
    texts,
    words_in,
)


def test_the_tree_unfolds_with_counts_and_depths(visit, screen):
    tree, html = sample()
    page = visit(html, screen)
    page.click("nav >> text=Explore")
    page.click("#tree .more:visible")
    groups = SMALL.groups(tree.opener, SMALL.answers)
    expected = [
        (tree.root.next[reply].guess.upper(), len(group), sum(map(tree.turns.get, group)))
        for reply, group in groups.items()
    ]
    columns = [texts(page, f"#tree ul {part}") for part in ("b", ".size", ".depth")]
    lines = [
        (guess, int(size.split()[0]), depth) for guess, size, depth in zip(*columns, strict=True)
    ]
    shown = [(guess, size, round(size * float(depth.split()[1]))) for guess, size, depth in lines]
    assert shown == sorted(expected, key=lambda line: -line[1])
    page.click("#tree ul summary >> nth=0")
    page.wait_for_selector("#tree ul ul li")
    largest = max(groups, key=lambda reply: len(groups[reply]))
    assert page.locator("#tree ul ul li").count() == len(tree.root.next[largest].next)
    page.click("#tree ul summary >> nth=0")
    page.wait_for_selector("#tree ul ul li", state="detached")
    assert texts(page, "#chart td") == [str(n) for n in tree.distribution[: tree.worst_case]]
    assert texts(page, "#totals dd")[1] == f"{float(tree.mean):.4f}"
    assert fits_screen(page)


def test_the_search_shows_the_path_to_any_word(visit):
    tree, html = sample()
    answer = deepest_answer(tree)
    guesses = [guess for guess, _ in path_to(tree, answer)]
    page = visit(html, fragment="#/explore")
    page.fill("#search", answer[:4].upper())
    page.click(f"#completions >> text={answer}")
    assert words_in(page, "#path") == guesses
    page.click("#reveal")
    assert page.locator(".found b:visible").all_inner_texts() == [w.upper() for w in guesses]
    assert fits_screen(page)
    page.fill("#search", "guano")
    assert words_in(page, "#path") == [guess for guess, _ in path_to(tree, "guano")]
    assert "not a listed answer" in page.inner_text("#search-status")
    page.fill("#search", "qqq")
    assert page.inner_text("#search-status") == "No answer begins with QQQ."


def test_a_wide_tree_is_drawn_only_as_far_as_it_is_asked_for(visit):
    tree, html = sample(Game.from_lists(WORDLE.answers[::3]))
    groups = tree.problem.game.groups(tree.opener, tree.problem.candidates)
    page = visit(html)
    assert page.locator("#tree li").count() == 0
    page.click("nav >> text=Explore")
    page.wait_for_selector(f"text={len(groups) - 50} more")
    assert page.locator("#tree ul li").count() == 50
    [rare] = sorted(groups.values(), key=len, reverse=True)[-1]
    page.fill("#search", rare)
    page.click("#reveal")
    assert texts(page, ".found b") == [tree.opener.upper(), rare.upper()]


def test_the_bars_have_the_weights_of_the_mean(visit):
    problem = Problem(Game.from_lists({"bumpy": 6, "dumpy": 1, "jumpy": 1}))
    tree = Tree(problem, Node("bumpy", {"BGGGG": Node("dumpy", {"BGGGG": Node("jumpy")})}))
    page = visit(strategy_page(tree), fragment="#/explore")
    assert texts(page, "#chart td") == ["75.0%", "12.5%", "12.5%"]
    assert texts(page, "#totals dd")[1] == "1.3750"
    first, second, _ = (bar.bounding_box()["width"] for bar in page.locator(".bar").all())
    assert first == pytest.approx(6 * second, rel=0.01)


def test_lost_answers_are_shown(visit):
    problem = Problem(Game.from_lists(["bumpy", "dumpy", "jumpy"]), weights="1,2,7/3")
    tree = Tree(problem, Node("bumpy", {"BGGGG": Node("dumpy")}))
    page = visit(strategy_page(tree), fragment="#/explore")
    assert texts(page, "#chart tr") == ["11", "21", "lost1"]
    assert {"1, 2, 7/3", "~5.333333"} <= set(texts(page, "#facts dd"))
    page.fill("#search", "jumpy")
    assert page.inner_text("#search-status") == "This strategy loses JUMPY."
    page.click("#reveal")
    page.wait_for_selector("text=lost: JUMPY")


@pytest.mark.parametrize(
    ("options", "changes", "standing", "claim"),
    [
        ({}, {}, "Heuristic", "not proven optimal"),
        ({}, {"heuristic": None}, "Not proven best", "not proven optimal"),
        ({}, {"status": "optimal"}, "Best possible", "optimal among all trees"),
        ({"start": "salet"}, {"status": "optimal"}, "Best for its opening", "start with salet"),
    ],
)
def test_the_page_claims_no_more_than_the_tree(visit, options, changes, standing, claim):
    page = visit(strategy_page(replace(sample(**options)[0], **changes)))
    assert page.inner_text("#source") == standing
    page.fill("#own", "guano")
    assert page.inner_text("#source") == "Your choice"
    page.click("nav >> text=Explore")
    page.wait_for_selector("#claim")
    assert not re.search("tree|weight|bound|bits", page.inner_text("body"), re.IGNORECASE)
    page.click("#explore >> text=Details")
    assert claim in page.inner_text("#full-claim")


def test_markup_in_lists_and_titles_stays_text(visit):
    words = ("</script>", "<!--<b>$x", "<img/src>", "&amp;<hr>")
    title = "</title></script><img src=x onerror=alert(1)> $data"
    tree = replace(sample(Game.from_lists(words))[0], heuristic=title)
    page = visit(strategy_page(tree, title))
    assert page.title() == page.inner_text("h1") == title
    assert sorted(texts(page, "#candidates li")) == sorted(word.upper() for word in words)
    enter_rows(page, "<hr><img>:BBBBBBBBB")
    page.click("nav >> text=Explore")
    page.wait_for_selector("#claim")
    assert title in texts(page, "#facts dd")
    assert page.locator("img, hr").count() == 0
