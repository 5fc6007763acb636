import json
from pathlib import Path

import pytest

from optree import InputError, Node, Problem, Table, Tree, check_tree
from optree.stored import tree_file
from tests.table_cases import table_of

ROOT = Node("Noise", {"none": Node("Has power?")})
STORED = Path(__file__).parents[1] / "data" / "table-tree-v2.json"


@pytest.fixture
def tree(faults):
    return Tree(Problem(Table.from_csv(faults, prior="Share", costs={"Noise": "1/2"})), ROOT)


def test_a_row_pays_for_each_test_that_it_meets(tree):
    assert tree.cost == check_tree(tree).cost == 12 / 2 + 6
    assert tree.distribution == check_tree(tree).distribution == (3, 2, 0, 0)
    after = Tree(tree.problem.at([("noise", "NONE")]), ROOT.next["none"])
    assert after.cost == check_tree(after).cost == tree.visit().next["none"].cost == 9


def test_a_tree_gives_its_verdict(tree):
    assert tree.verdict("dead lamp") == "Dead lamp"
    assert tree.verdict({"Noise": "NONE", "Has power?": False}) == "Blown fuse"
    assert tree.verdict({"Noise": "squeal"}) == "Loose belt or Worn bearing"
    assert tree.path("Blown fuse") == (("Noise", "none"), ("Has power?", "no"))
    with pytest.raises(InputError, match="no value for 'Has power"):
        tree.verdict({"Noise": "none"})
    with pytest.raises(InputError, match="'bang' is not an outcome of 'Noise'"):
        tree.verdict({"Noise": "bang"})


def test_a_yes_no_test_reads_the_column_that_it_was_made_from():
    root = Node("t0 = a", {"no": Node("t0 = b")})
    tree = Tree(Problem(table_of("abc", yes_no=True)), root)
    assert [tree.verdict({"t0": value}) for value in "aBc"] == ["r0", "r1", "r2"]


def test_the_file_holds_the_whole_problem(tree, tmp_path):
    tree.save(tmp_path / "tree.json")
    assert json.loads((tmp_path / "tree.json").read_text())["version"] == 2
    assert Tree.load(tmp_path / "tree.json") == tree == Tree.load(STORED)


def test_a_table_that_needs_no_test_costs_nothing(tmp_path):
    tree = Tree(Problem(table_of("aa")), None)
    assert (tree.cost, tree.worst_case, tree.mean, tree.verdict({})) == (0, 0, 0, "r0 or r1")
    tree.save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json") == tree
    assert "settled without any" in check_tree(Tree(tree.problem, Node("t0"))).error


def test_a_deep_tree_and_a_test_of_many_outcomes_are_saved(tmp_path):
    table = table_of([[row, *(row == test for test in range(299))] for row in range(300)])
    root = Node("t299")
    for test in range(298, 0, -1):
        root = Node(f"t{test}", {"no": root})
    tree = Tree(Problem(table), root)
    tree.save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json") == tree
    assert tree.cost == sum(range(300)) + 299


@pytest.mark.parametrize(
    ("root", "fault"),
    [
        (Node("Noise"), "no test, and Blown fuse is not yet settled"),
        (Node("Smell"), "not an allowed test"),
        (None, "the tree has no test"),
        (Node("Noise", {**ROOT.next, "hum": ROOT}), "goes on"),
    ],
)
def test_the_checker_finds_a_wrong_tree(tree, root, fault):
    assert fault in check_tree(Tree(tree.problem, root)).error


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"verdict":["Dead lamp"]', '"verdict":["Blown fuse"]', "the leaf must name"),
        ('"rows":["Dead lamp"]', '"rows":[]', "the leaf must name"),
        ('"none":2', '"none":2,"bang":{"verdict":[],"rows":[]}', "no row ends there"),
        ('"none":2', '"none":1', "step 1: 'none' must lead to a later step"),
        ('"none":2,', "", "step 2: no earlier step"),
        ('"cost":"1/2"', '"cost":1', "the recorded cost is 12"),
        ('"cost":"1/2"', '"cost":"inf"', "test 2: it needs"),
        ('"Squeal","hum"]', '"Squeal"]', 'test 2: "codes"'),
        ('"priors":[5,', '"priors":[', "a finite number for each row"),
        ('"name":"Noise"', '"name":"Has power?"', "2 tests are called"),
    ],
)
def test_a_damaged_file_is_refused(tree, tmp_path, old, new, message):
    text = tree_file.render(tree)
    assert old in text
    (tmp_path / "tree.json").write_text(text.replace(old, new))
    with pytest.raises(InputError, match=message):
        Tree.load(tmp_path / "tree.json")
