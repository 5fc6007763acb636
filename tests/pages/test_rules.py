"""The page's rules against Python's."""

import math
import random
from collections import Counter

import pytest

from optree.model.kind import Row
from optree.pages.assemble import inlined
from optree.words.rules.pegs import Pegs
from optree.words.rules.tiles import Tiles

# The lengths need replies of one, two and four bytes.
GAMES = [(Tiles(), 3), (Tiles(), 5), (Tiles(), 8), (Tiles(), 11), (Tiles("simple"), 5), (Pegs(), 4)]
pytestmark = pytest.mark.parametrize(
    ("rules", "length"), GAMES, ids=[f"{rules.name}-{length}" for rules, length in GAMES]
)


@pytest.fixture(scope="module")
def run(browser):
    """Evaluates an expression of `rules` and `x` among the page's own modules."""
    page = browser.new_page()
    modules = inlined("solver/rules.js") + inlined("strategy/entropy.js")

    def run(rules, length, expression, x):
        setup = f"{modules} const rules = rulesFor('{rules.name}', {length});"
        return page.evaluate(f"(x) => {{ {setup} return {expression}; }}", x)

    return run


def random_words(length, count):
    """Four letters, so that they repeat. One lies beyond 16 bits."""
    generator = random.Random(length)
    return ["".join(generator.choices("abß𐐨", k=length)) for _ in range(count)]


def test_replies_agree(run, rules, length):
    words = random_words(length, 40)
    replies = run(
        rules, length, "x.flatMap((g) => x.map((a) => rules.reply(g, a))).join(' ')", words
    )
    assert replies.split() == [rules.reply(guess, answer) for guess in words for answer in words]


def test_modes_agree(run, rules, length):
    words = random_words(length, 900)
    generator = random.Random(1)
    cases = []
    for answer, first, second in zip(words[::3], words[1::3], words[2::3], strict=True):
        rows = [Row(word, rules.reply(word, answer)) for word in (first, second)]
        near = [generator.choice("abß𐐨") if generator.random() < 0.3 else x for x in answer]
        cases.append(("".join(near), rows[: generator.randint(1, 2)]))
    sent = [(guess, [row._asdict() for row in rows]) for guess, rows in cases]
    for mode in set(rules.modes) - {"normal"}:
        legal = run(rules, length, f"x.map((c) => !rules.objection(...c, '{mode}'))", sent)
        assert legal == [rules.objection(guess, rows, mode) is None for guess, rows in cases]
        assert set(legal) == {True, False}


@pytest.mark.parametrize("count", [7, 301])
def test_entropies_agree_and_stay_under_their_ceilings(run, rules, length, count):
    words = random_words(length, count)
    chances = [weight / sum(range(count)) for weight in range(count)]
    expression = """x[0].slice(0, 20).map(function (guess) {
        return [this.of(guess), this.ceiling(guess)];
    }, new Entropies(rules, ...x))"""
    results = run(rules, length, expression, [words, chances])
    for guess, (bits, ceiling) in zip(words[:20], results, strict=True):
        mass = Counter()
        for word, chance in zip(words, chances, strict=True):
            mass[rules.reply(guess, word)] += chance
        assert bits == pytest.approx(-sum(p * math.log2(p) for p in mass.values() if p))
        assert bits <= ceiling + 1e-12
