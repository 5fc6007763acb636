from fractions import Fraction

import pytest

from optree import Game, InputError, Problem, Tree, compare, equilibrium, greedy_tree, plot
from optree.formats.reading import shipped_tree
from optree.mixes.mix import Choice, Mix
from optree.search.api import Searches
from optree.study.compare.data import as_csv
from optree.study.compare.text import as_text

WORDS = ["bumpy", "dumpy", "jumpy"]
PROBLEM = Problem(Game.from_lists(WORDS, ["jibed"]), max_guesses=3)
PAIR = Problem(Game.from_lists(["bills", "fills"]), max_guesses=3)
# It opens with bills three times in four.
MIX = Mix(
    PAIR,
    (
        (Choice(3, "bills", {"BGGGG": 1}), Choice(1, "fills", {"BGGGG": 2})),
        (Choice(1, "fills", {}),),
        (Choice(1, "bills", {}),),
    ),
)


def lines_of(comparison):
    return {" ".join(line.split()) for line in as_text(comparison).splitlines()}


def test_each_mode_has_its_own_optimum_and_hard_mode_a_price():

    words = Game.from_lists([*WORDS, "lumpy"], ["jibed"])
    shown = compare(
        Problem(words, max_guesses=4, openers=WORDS),
        weights=["1,2,3,10,inf"],
        mode=["normal", "hard"],
        jobs=1,
    )
    (objective,) = shown.objectives
    assert objective.costs == {"1,2,3,10,inf": 10, "1,2,3,10,inf (hard)": 16}
    assert [*map(objective.regret, shown.trees), objective.price("hard")] == [0, 0, 6]
    assert "1,2,3,10,inf 10 16 +6" in lines_of(shown)
    assert as_csv(shown).splitlines()[0].count("price of the mode") == 1


def test_a_price_between_unproven_trees_says_so():
    trees = [greedy_tree(PROBLEM), greedy_tree(PROBLEM.replace(mode="hard"))]
    assert "average 6 6 +0 (best shown, not proven)" in lines_of(compare(trees=trees))


def test_a_hard_tree_is_held_to_the_shipped_hard_optimum(monkeypatch):
    monkeypatch.delattr(Searches, "search")
    trees = {name: Tree.load(shipped_tree(name)) for name in ("solver", "minimax-hard")}
    shown = compare(trees=trees)
    average = shown.objectives[0]
    assert average.regret("minimax-hard") == average.costs["minimax-hard"] - 8122
    assert (average.price("hard"), shown.shipped) == (202, ["minimax", "average (hard)"])


def test_with_priors_regret_is_in_guesses_or_shares():
    game = Game.from_lists({"bumpy": 800, "dumpy": 100, "jumpy": 100}, ["jibed"])
    shown = compare(game, weights=["average", "within:2", "minimax"], jobs=1)
    assert [each.cell("average") for each in shown.objectives] == [
        "1.3000 (best)",
        "10.0% (+10.0%)",
        "10.0% on guess 3 (+10.0%)",
    ]
    assert shown.objectives[0].cell("within:2") == "2.0000 (+0.7000)"
    assert shown.records()[1]["regret per game under average"] == 0.7


def test_a_mix_is_measured_by_its_averages():
    shown = compare(trees={"mix": MIX, "tree": MIX.draw(seed=1)}, weights=["minimax"], jobs=1)
    assert shown.trees["tree"].opener == "bills"
    assert shown.trees["mix"].means == {"bills": Fraction(5, 4), "fills": Fraction(7, 4)}
    assert shown.objectives[1].costs["mix"] == 3
    assert shown.head_to_head[0][2:] == (0.25, 1.5, 0.25, 0.125, 0.75, 0.125)
    with pytest.raises(InputError, match="there is no next guess"):
        compare(trees=[Mix(PAIR, ((Choice(1, "bills", {}),),))])


def test_panels_go_into_the_axes_that_are_given():
    from matplotlib.figure import Figure

    shown, figure = compare(trees={"$x^$": MIX, "tree": MIX.draw(seed=1)}), Figure()
    wins, duels, answers = figure.subplots(3)
    assert plot(shown, ax=wins) is plot(shown, ax=duels, panel="head-to-head") is figure
    assert [text.get_text() for text in duels.texts] == ["0.2", "0.2"]
    found = equilibrium(PAIR, jobs=1)
    plot(found, ax=answers)
    assert answers.get_title() == "Value: exactly 3/2"
    figure.draw_without_rendering()
    assert (len(figure.axes), len(plot(found).axes)) == (3, 3)
    with pytest.raises(InputError, match="choose from wins, average, head-to-head"):
        plot(shown, panel="frontier")
