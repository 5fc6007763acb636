"""What a memory limit covers, and what a refusal asks for."""

import re

import pytest

from optree import InputError, Problem, solve
from optree._engine import Search
from optree.search.engines import Engines
from optree.search.scale import Scale
from optree.search.settings import Settings
from tests.search.harness import medium_game, solved, table_game, tree_file

PROBLEM = Problem(medium_game(7, 100, 250))


def test_the_jobs_fit_in_the_limit_beside_the_tables():
    limit = 64 * 2**20
    encoding, engine, room = Engines().prepare(PROBLEM, Settings(memory=limit, jobs=4096))
    assert 1 < room < 4096
    assert encoding.size + room * Search(engine, Scale(PROBLEM).weights).size < limit


def test_fewer_jobs_run_if_there_is_no_room_for_all():
    with pytest.warns(UserWarning, match="leaves room for only 1 of the 64 jobs"):
        result = solve(PROBLEM, jobs=64, memory="200k")
    assert tree_file(result) == tree_file(solved(PROBLEM))


@pytest.mark.parametrize("replies", [200, 2000], ids=["one byte", "two bytes"])
def test_a_refusal_names_a_size_that_is_enough(replies):
    problem = Problem(table_game(1, 400, 400, replies), start="w0000")
    with pytest.raises(InputError, match="the tables of replies need") as refusal:
        solve(problem, jobs=1, memory="1k")
    needed = int(re.search(r"need ([\d,]+) bytes", str(refusal.value))[1].replace(",", ""))
    assert solve(problem, jobs=1, memory=needed).status == "optimal"
    with pytest.raises(InputError, match=f"need {needed:,} bytes"):
        solve(problem, jobs=1, memory=needed - 1)
