"""Jobs that share all that an engine learns. `scripts/sanitize thread` looks here for races."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from optree import Problem
from optree._engine import Engine, Search
from optree.search.scale import INFINITE, Scale
from optree.search.settings import Settings
from optree.words.search.encoding import WordEncoding
from tests.search.harness import engine_search, solved, tree_file
from tests.search.reference.twins import twin_game

# ThreadSanitizer slows the search many times over, and sees a race without its having to do harm.
ANSWERS, GUESSES = (70, 140) if "TSAN_OPTIONS" in os.environ else (200, 500)
GAME = twin_game(0, ANSWERS, GUESSES, 4, 20, family=5)
WEIGHTS = ["average", "minimax", "within:3", "1,2,3,4,5,inf"]


@pytest.mark.parametrize("memory", [2**18, 2**26], ids=["forgetting", "roomy"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_searches_under_different_weights_share_an_engine(mode, memory):
    problems = [Problem(GAME, mode=mode, weights=weights) for weights in WEIGHTS]
    alone = [engine_search(problem)[1].value((), INFINITE) for problem in problems]
    kernel = Settings().kernel_here()
    engine = Engine(WordEncoding(problems[0]), memory=memory, kernel=kernel, without=())
    searches = [Search(engine, Scale(problem).weights) for problem in 2 * problems]
    with ThreadPoolExecutor(len(searches)) as pool:
        assert [*pool.map(lambda search: search.value((), INFINITE), searches)] == 2 * alone


def test_threads_that_sift_and_search_share_their_ceilings():
    problem = Problem(GAME)
    encoding, alone = engine_search(problem)
    engine = Engine(encoding, memory=2**26, kernel=Settings().kernel_here(), without=())
    best = alone.value((), INFINITE)

    def sift_and_search(first):
        search = Search(engine, Scale(problem).weights)
        search.sieve((), range(first, len(encoding.guesses), 2), INFINITE)
        return search.value((), best + 1), search.fired["ceilings"] > 0

    with ThreadPoolExecutor(4) as pool:
        values, fired = zip(*pool.map(sift_and_search, range(4)), strict=True)
    assert set(values) == {best}
    assert any(fired)


@pytest.mark.parametrize("weights", ["average", "minimax"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_jobs_with_small_goals_find_the_tree_of_one(mode, weights):
    problem = Problem(GAME, mode=mode, weights=weights)
    budget = 30 * ANSWERS * GUESSES
    assert tree_file(solved(problem, 4, budget=budget)) == tree_file(solved(problem))
