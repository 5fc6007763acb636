"""Another program's tree may begin with the rows of --after, or after them."""

import pytest

from optree import Game, InputError, Problem, Tree

GAME = Game.from_lists(["bumpy", "dumpy", "jumpy"], ["mumps", "salet"])
PROBLEM = Problem(GAME, after=[("mumps", "BGGGB")])
SELBY = "bumpy GGGGG{0}\nBGGGG{0} dumpy GGGGG{1}\nBGGGG{1} jumpy GGGGG{2}"
OLSON = '{"guess": "bumpy", "map": {"02222": {"guess": "dumpy", "map": {"02222": "jumpy"}}}}'


def load(tmp_path, text):
    (tmp_path / "tree").write_text(text)
    return Tree.load(tmp_path / "tree", PROBLEM)


@pytest.mark.parametrize(
    "text",
    [
        "mumps BGGGB1 " + SELBY.format(2, 3, 4),
        "mumps,bumpy\nmumps,bumpy,dumpy\nmumps,bumpy,dumpy,jumpy",
        '{"guess": "mumps", "map": {"02220": ' + OLSON + "}}",
    ],
)
def test_the_rows_are_not_played_twice(text, tmp_path):
    with pytest.warns(UserWarning, match="begins with the rows of --after"):
        tree = load(tmp_path, text)
    assert (tree.opener, tree.cost) == ("bumpy", 9)


@pytest.mark.filterwarnings("error")
def test_a_tree_may_begin_after_the_rows(tmp_path):
    assert load(tmp_path, SELBY.format(2, 3, 4)).cost == load(tmp_path, OLSON).cost == 9


def test_turn_numbers_that_disagree_are_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="numbers its first guess 1, but it was read as guess 2"):
        assert load(tmp_path, SELBY.format(1, 2, 3)).cost == 9
    with pytest.raises(InputError, match="may be guess 3, as it is numbered, or guess 2"):
        load(tmp_path, SELBY.format(3, 4, 5))
    with pytest.raises(InputError, match="no guess after mumps:BGGGB"):
        load(tmp_path, "mumps BBBBB1 " + SELBY.format(2, 3, 4))
