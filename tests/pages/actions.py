"""Sample pages, and what a person does and sees on them."""

import json
import re
from functools import cache
from pathlib import Path

from optree import Game, Node, Problem, Tree
from optree.formats.reading import shipped_tree
from optree.pages.strategy import strategy_page
from optree.search.greedy.trees import greedy_tree

WORDLE = Game.named("wordle")
SMALL = Game.from_lists(WORDLE.answers[::12], [*WORDLE.guesses[::30], "salet", "guano"])


@cache
def sample(game=SMALL, **options):
    """A tree and its page."""
    tree = greedy_tree(Problem(game, **options))
    return tree, strategy_page(tree)


@cache
def shipped_page(name):
    return strategy_page(Tree.load(shipped_tree(name)))


@cache
def whole_lists(name):
    """A page for a full game, whose tree is only an opener and so takes no time to build."""
    return strategy_page(Tree(Problem(name, weights="fewest-losses"), Node("salet")))


def path_to(tree, answer):
    rows, node = [], tree.root
    while node:
        rows.append((node.guess, tree.problem.game.reply(node.guess, answer)))
        node = node.next.get(rows[-1][1])
    return rows


def deepest_answer(tree):
    return max(tree.turns, key=lambda word: tree.turns[word] or 0)


def settle(page):
    """Waits until the advice is final."""
    page.wait_for_selector("#play[aria-busy=false] #source:not(.working)", state="attached")


def hold_searches(page):
    """No search starts until the page's `release()` is called."""
    page.add_init_script("""const send = Worker.prototype.postMessage;
        let held = null;
        Worker.prototype.postMessage = function (request) {
            held = () => send.call(this, request);
        };
        self.release = () => {
            Worker.prototype.postMessage = send;
            held?.();
        };""")


def type_line(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def tap_line(page, word):
    for key in [*word, "Enter"]:
        page.tap(f".keypad:visible [value='{key}']")


def enter_rows(page, rows):
    """Plays rows like "crane:BBYBG", each as the player's own word."""
    for row in rows.split():
        guess, reply = row.split(":")
        page.fill("#own", guess)
        page.press("#own", "Enter")
        type_line(page, reply.replace(",", ""))
    settle(page)


def board_of(page):
    """The rows of the Play view, as `enter_rows` takes them."""
    marks = page.locator("#board [role=group]").evaluate_all(
        "(rows) => rows.map((row) => [...row.children].map((cell) => cell.dataset.mark).join(''))"
    )
    return " ".join(map(":".join, zip(words_in(page, "#board"), marks, strict=True)))


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def labels(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((one) => one.ariaLabel)")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def words_in(page, board):
    """The words on a board, as a screen reader hears them."""
    heard = labels(page, f"{board} .row[aria-label]")
    return [re.match(r"(?:[A-Z][a-z]+[ \d]*: )?([^:]*)", label)[1].lower() for label in heard]


def fits_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def load_store(page, name):
    """Reloads the page with the browser's store as it is kept in tests/data."""
    saved = json.loads((Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8"))
    for key, record in saved.items():
        page.evaluate("(item) => localStorage.setItem(...item)", [key, json.dumps(record)])
    page.reload()


def overwrite_store(page, text):
    keys = page.evaluate("Object.keys(localStorage)")
    assert keys
    for key in keys:
        page.evaluate("(item) => localStorage.setItem(...item)", [key, text])
    page.reload()


def block_store(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
