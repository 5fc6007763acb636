"""A signature of the search: on one thread it visits the same nodes on every machine.

A change to the order or the bounds moves these numbers. Update them when that is what was meant.
"""

import pytest

from optree import Problem, solve
from scripts.measuring.sample_tables import yes_no_table

SIGNATURES = [
    ({"start": "salet"}, 2443),
    ({"start": "salet", "mode": "hard"}, 8209),
    ({"start": "salet", "mode": "strict"}, 5315),
    ({"after": [("salet", "BBBBB")], "weights": "minimax"}, 13667),
    ({"after": [("salet", "BBBYB")], "weights": "within:3"}, 90),
    ({"after": [("fuzzy", "BYBBB")]}, 1439),
    ({"game": "mastermind", "after": [("1122", "1,1")]}, 278),
]


@pytest.mark.parametrize(("options", "nodes"), SIGNATURES, ids=[str(o) for o, _ in SIGNATURES])
def test_nodes_visited(options, nodes):
    assert solve(Problem(**options), jobs=1).nodes == nodes


def test_nodes_visited_in_a_table():
    assert solve(Problem(yes_no_table(60, 30, 0.15, 0)), jobs=1).nodes == 1171
