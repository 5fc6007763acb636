"""Nothing that walks a tree depends on Python's recursion limit, which optree leaves alone."""

import copy
import inspect
import json
import pickle
import sys
from pathlib import Path

import pytest

from optree import Node, Problem, Table, Tree, greedy_tree
from optree.cli import main
from optree.stored import nested_json

DEPTH = 130
FRAMES_TO_SPARE = 100  # fewer than the tree is deep, so one frame for each test is too many


def run(line):
    return main(line.split())


@pytest.fixture
def shallow_stack(tmp_path, monkeypatch):
    """A table in which each test is true of one row alone, and little room to recurse."""
    monkeypatch.chdir(tmp_path)
    lines = [["name", *(f"t{test}" for test in range(DEPTH))]]
    lines += [[f"r{row}", *("ny"[row == t] for t in range(DEPTH))] for row in range(DEPTH + 1)]
    Path("deep.csv").write_text("\n".join(map(",".join, lines)))
    before, limit = sys.getrecursionlimit(), len(inspect.stack(0)) + FRAMES_TO_SPARE
    run("solve --table deep.csv --jobs 1 --checkpoint warm")  # imports need a deep stack
    sys.setrecursionlimit(limit)
    yield
    left = sys.getrecursionlimit()
    sys.setrecursionlimit(before)
    assert left == limit


def test_the_commands(shallow_stack):
    for _ in "the first run", "the one that resumes":
        assert run("solve --table deep.csv --jobs 1 --checkpoint run -o tree.json") == 0
    assert Tree.load("tree.json").worst_case == DEPTH
    assert run("solve --table deep.csv --strategy entropy -o greedy.json") == 0
    for command in "check", "score", "page", "export -f md", "export -f dot", "play --answer r99":
        assert run(f"{command} tree.json") == 0


def test_a_search_that_is_split_at_every_test(shallow_stack):
    start = ",".join(f"t{test}" for test in range(DEPTH - 1))
    line = f"solve --table deep.csv --jobs 1 --start {start} --checkpoint run -o tree.json"
    with pytest.MonkeyPatch.context() as patch:
        from optree.search.run import Run
        from optree.search.schedule.schedule_record import schedule_from, schedule_record

        ticks = []

        def through_a_checkpoint(search):
            ticks.append(None)
            if search.schedule and len(ticks) % 40 == 0:
                text = nested_json.dumps(schedule_record(search.schedule))
                restored = schedule_from(nested_json.loads(text))
                assert nested_json.dumps(schedule_record(restored)) == text

        patch.setattr(Run, "_tick", through_a_checkpoint)
        assert run(line) == 0
    assert len(ticks) > DEPTH
    assert Tree.load("tree.json").status == "optimal"


def test_a_tree_as_a_python_value(shallow_stack):
    tree = greedy_tree(Problem(Table.from_csv("deep.csv")))
    assert len(tree.path(f"r{DEPTH}")) == DEPTH  # this fills its caches
    for twin in pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree):
        assert (twin, hash(twin.root), repr(twin.root)) == (tree, hash(tree.root), repr(tree.root))
    visit = tree.visit()
    assert visit.cost == pickle.loads(pickle.dumps(visit)).cost


def test_nodes_are_equal_in_any_order_and_differ_at_any_depth():
    def chain(last):
        node = Node(last)
        for _ in range(5000):
            node = Node("a", {"x": node})
        return node

    assert chain("b") == chain("b") != chain("c")
    one, other = (Node("a", {reply: Node(reply) for reply in order}) for order in ("xy", "yx"))
    assert (one, hash(one)) == (other, hash(other))
    assert [*copy.deepcopy(other).next] == ["y", "x"]
    assert eval(repr(one)) == one


def test_json_of_any_depth():
    layer = '{"a}\\"{":[1,{"b":null},{}],"NaN":[],"next":'
    text = layer * 12_000 + '"\\\\"' + "}" * 12_000
    value = nested_json.loads(text)
    assert value | {"next": 0} == json.loads(layer + "0}")
    with pytest.raises(ValueError, match="unpack"):
        nested_json.loads(text[:-1])
    for _ in range(10_000):
        value = value["next"]
    assert nested_json.dumps(value) == layer * 2000 + '"\\\\"' + "}" * 2000
