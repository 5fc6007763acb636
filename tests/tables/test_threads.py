"""Jobs that share all that a table's engine learns. `scripts/sanitize thread` looks for races."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from optree import Problem
from optree.search.scale import INFINITE, Scale
from optree.search.settings import Settings
from optree.tables.search.encoding import TableEncoding
from tests.search.harness import solved, tree_file
from tests.table_cases import table_of


def shared_targets(cells):
    rng = random.Random(0)
    rows = [[rng.randrange(5), *rng.choices(cells, k=10)] for _ in range(40)]
    return table_of(rows, target="t0", unknown="?", either="/")


each_table = pytest.mark.parametrize(
    "cells", [["a", "b"], [*"aaabbbccc?", "a/b"]], ids=["certain", "uncertain"]
)


@each_table
@pytest.mark.parametrize("memory", [2**18, 2**26], ids=["forgetting", "roomy"])
def test_proofs_and_play_outs_share_an_engine(cells, memory):
    problem = Problem(shared_targets(cells))
    encoding, scale = TableEncoding(problem), Scale(problem)
    alone = encoding.search(encoding.engine(memory, Settings()), scale, scale.weights)
    best, engine = alone.value((), INFINITE), encoding.engine(memory, Settings())

    def play_and_prove(effort):
        search = encoding.search(engine, scale, scale.weights)
        return search.value((), search.play_out((), effort) + 1)

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(play_and_prove, range(4))] == [best] * 4


@each_table
def test_jobs_with_small_goals_find_the_tree_of_one(cells):
    problem = Problem(shared_targets(cells))
    assert tree_file(solved(problem, 4, budget=100_000)) == tree_file(solved(problem))
