"""Scans that read copies of the legal guesses' rows, against a count made from the whole table."""

import random

import numpy as np
import pytest

from optree import Game, Problem
from optree.model.kind import Row
from optree.search.scale import INFINITE
from tests.search.harness import engine_search


def random_words(length, alphabet):
    rng = random.Random(2)
    words = sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(5000)})
    return Game.from_lists(rng.sample(words, 700), words)


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize(
    ("length", "alphabet", "wide"), [(5, "abcdefghijkl", False), (7, "abcdefghijklmnop", True)]
)
def test_every_legal_guess_is_scored_rightly(mode, length, alphabet, wide):
    game = random_words(length, alphabet)
    problem = Problem(game, mode=mode)
    encoding, search = engine_search(problem)
    assert (encoding.group_counts[0] > 255) == wide
    table = game.rules.table(encoding.answers, encoding.guesses)
    opener = len(encoding.guesses) - 40
    word = encoding.guesses[opener]
    for group, _ in search.groups((), opener)[:6]:
        path, row = ((opener, group[0]),), Row(word, game.reply(word, encoding.answers[group[0]]))
        candidates = {encoding.answers[answer] for answer in group}
        scores = {
            number: len(np.unique(table[group, number])) + (guess in candidates)
            for number, guess in enumerate(encoding.guesses)
            if problem.objection(guess, [row]) is None
        }
        # Rows are copied once their facts are familiar, and only as far as each scan goes.
        for beta in np.linspace(0, 4 * len(group), 60, dtype=int).tolist():
            search.shortlist(path, beta)
        shortlist = search.shortlist(path, INFINITE)
        assert sorted(shortlist) == list(scores)
        assert [scores[number] for number in shortlist] == sorted(scores.values(), reverse=True)
