from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from optree import Game, InputError, Problem, check_tree
from optree.mixes.mix import Choice, Mix
from optree.mixes.replay import check_mix

PAIR = Problem(Game.from_lists(["bills", "fills"], ["flank", "pills"]))
BILLS, FILLS = (Choice(1, "bills", {}),), (Choice(1, "fills", {}),)
EITHER = (Choice(3, "bills", {"BGGGG": 2}), Choice(1, "fills", {"BGGGG": 1}))
PROBE = Choice(1, "flank", {"BYBBB": 1, "GYBBB": 2})
SOUND = Mix(PAIR, (EITHER, BILLS, FILLS))


def test_each_answer_costs_its_average():
    report = check_mix(SOUND, Fraction(7, 4))
    assert report.costs == {"bills": Fraction(5, 4), "fills": Fraction(7, 4)}
    assert report.error is None
    assert "but the dearest answer costs 7/4" in check_mix(SOUND, Fraction(3, 2)).error


def test_paths_that_share_a_position_add_up():
    costs = check_mix(Mix(PAIR, ((*EITHER, PROBE), BILLS, FILLS))).costs
    assert costs == {"bills": Fraction(7, 5), "fills": Fraction(9, 5)}


def test_a_loss_has_its_price():
    choices = Choice(3, "bills", {}), Choice(1, "fills", {})
    assert check_mix(Mix(PAIR.replace(weights=[1, 9]), (choices,))).upper == 7
    assert "fills is lost" in check_mix(Mix(PAIR.replace(weights="1,inf"), (choices,))).error


@pytest.mark.parametrize(
    ("positions", "message"),
    [
        (((Choice(1, "bills", {}),),), "after bills:BGGGG: there is no next guess"),
        ((EITHER, (Choice(1, "bills", {"BGGGG": 2}),), FILLS), "no answer is left"),
        ((EITHER, BILLS), "there is no position 2"),
        (((Choice(1, "pills", {"BGGGG": 0}),),), "there is no position 0 after position 0"),
        ((EITHER, BILLS, FILLS, FILLS), "no guess leads to position 3"),
        ((EITHER, BILLS, ()), "needs one or more guesses"),
        ((EITHER, BILLS, (Choice(0, "fills", {}),)), "each of weight 1 or more"),
        ((EITHER, BILLS, (Choice(1, "zzzzz", {}),)), "zzzzz is not an allowed guess"),
        (((PROBE._replace(next={"BYBBB": 1, "GYBBB": 1}),), BILLS), "also used for another"),
        (
            (
                (Choice(1, "bills", {"BGGGG": 2}), Choice(1, "pills", {"BGGGG": 1})),
                EITHER[:1],
                FILLS,
            ),
            "also used for another",
        ),
    ],
)
def test_a_fault_is_named(positions, message):
    report = check_mix(Mix(PAIR, positions))
    assert message in report.error
    assert report.upper is None


def test_paths_share_no_position_where_legality_depends_on_them():
    mix = Mix(PAIR.replace(mode="hard"), ((*EITHER, PROBE), BILLS, FILLS))
    assert "also used for another" in check_mix(mix).error


def test_a_guess_must_obey_the_mode():
    late_probe = (PROBE._replace(next={"GYBBB": 2}),)
    mix = Mix(PAIR, ((Choice(1, "bills", {"BGGGG": 1}),), late_probe, FILLS))
    assert check_mix(mix).upper == 3
    assert (
        "hard mode forbids flank"
        in check_mix(replace(mix, problem=PAIR.replace(mode="hard"))).error
    )


def test_trees_are_drawn_by_their_weights():
    openers = Counter(SOUND.draw(seed).opener for seed in range(800))
    assert 550 < openers["bills"] < 650
    assert SOUND.openers == {"bills": 0.75, "fills": 0.25}


@pytest.mark.parametrize("last", [(), (Choice(0, "fills", {}),), (Choice(1, "fills", {"x": 0}),)])
def test_a_damaged_mix_gives_no_tree(last):
    with pytest.raises(InputError, match="of the mix is damaged"):
        Mix(PAIR, (EITHER[:1], BILLS, last)).draw()


def two_by_two(problem):
    positions = (
        (Choice(1, "11", {"0,0": 1, "1,0": 2}),),
        (Choice(1, "22", {}),),
        (Choice(1, "12", {"0,2": 3}),),
        (Choice(1, "21", {}),),
    )
    return Mix(problem, positions, shuffled=True)


def test_a_shuffled_mix_costs_what_its_drawn_trees_do():
    mix = two_by_two(Problem("mastermind:2x2"))
    costs = check_mix(mix).costs
    assert costs == {"11": 1.5, "22": 1.5, "12": 2.5, "21": 2.5}
    trees = [mix.draw(seed) for seed in range(400)]
    assert all(check_tree(tree).valid for tree in trees)
    for code, cost in costs.items():
        assert sum(tree.turns[code] for tree in trees) / len(trees) == pytest.approx(cost, abs=0.1)


def test_only_a_symmetric_problem_may_be_shuffled():
    started = two_by_two(Problem("mastermind:2x2", start="11"))
    lopsided = replace(started.problem.game, answers=("11", "12", "21"), guesses=("11", "12", "21"))
    positions = (Choice(1, "11", {"1,0": 1}),), (Choice(1, "12", {"0,2": 2}),), started.positions[3]
    for mix in (started, Mix(Problem(lopsided), positions, True), replace(SOUND, shuffled=True)):
        assert "no such symmetry" in check_mix(mix).error
