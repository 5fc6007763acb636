"""Frequencies whose exact costs would pass the engine's 127 bits."""

import json
from fractions import Fraction

import pytest

import optree
from optree import Game, InputError, Problem, Table, Tree
from optree.cli import main
from optree.play.host import draw_answer
from optree.search.rounding import within_bits
from optree.words.builtin.catalogue import define

FLOATS = {"bumpy": 0.002, "dumpy": 3e-05, "jumpy": 1.2345678901234567e-10}
TINY = {"bumpy": 0.5, "dumpy": 1e-300, "jumpy": 1, "lumpy": 0}
BY_RANK = {word: Fraction(1, n) for n, word in enumerate(define("wordle").answers[::19], 1)}
OBJECTIVES = ["average", "minimax", "fewest-losses", "within:2"]


def rounding():
    return pytest.warns(UserWarning, match="rounded to a multiple of")


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("weights", [TINY, BY_RANK], ids=["tiny", "by rank"])
def test_the_tree_is_optimal_for_the_weights_that_it_records(weights, objective, tmp_path):
    given = Game.from_lists(weights)
    with rounding() as notes:
        result = optree.solve(Problem(given, weights=objective), jobs=1)
    assert (result.status, len(notes)) == ("optimal", 1)
    result.tree.save(tmp_path / "tree.json")
    assert "rounded" in json.loads((tmp_path / "tree.json").read_text())["claim"]
    problem = Tree.load(tmp_path / "tree.json").problem
    game, unit = problem.game, problem.game.rounded_to
    for word, weight in given.weight_of.items():
        assert abs(game.weight_of[word] - weight) < unit
        assert (game.weight_of[word] > 0) == (weight > 0)
    assert unit / sum(given.answer_weights) < (2e-6 if objective == "minimax" else 1e-17)
    assert problem == within_bits(problem) == Problem(game, weights=objective)
    assert optree.solve(problem, jobs=1).cost == result.cost


@pytest.mark.filterwarnings("error")
def test_what_fits_stays_exact():
    result = optree.solve(Game.from_lists(FLOATS), jobs=1)
    assert result.cost == Fraction("0.002") + Fraction("6e-05") + 3 * Fraction(str(FLOATS["jumpy"]))
    problem = Problem(Game.from_lists(BY_RANK))
    assert optree.greedy_tree(problem).problem.game.weight_of == BY_RANK


@pytest.mark.filterwarnings("ignore:exact costs")
@pytest.mark.parametrize("digits", [100, 400])
def test_a_greedy_tree_with_long_costs_opens_again(digits, tmp_path):
    weights = {word: Fraction(n, 10**digits + n) for n, word in enumerate(TINY, 1)}
    tree = optree.greedy_tree(Problem(Game.from_lists(weights)))
    tree.save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json").cost == tree.cost
    assert (tree.problem.game.rounded_to is None) == (digits == 100)
    assert draw_answer(tree.problem.game, "seed") in TINY


def test_weights_that_no_rounding_helps_are_refused():
    with pytest.raises(InputError, match="the limit is 127"):
        optree.solve(Problem(Game.from_lists(FLOATS), weights="1,1e60,inf"))


def test_compared_searches_share_one_rounding():
    with rounding():
        found = optree.compare(Game.from_lists(BY_RANK), weights=OBJECTIVES, frontier=3, jobs=1)
    assert len({tree.problem.game for tree in found.trees.values()}) == 1


def test_regrets_are_of_the_rounded_weights():
    tree = optree.greedy_tree(Problem(Game.from_lists(BY_RANK)), "letter-frequency")
    with rounding():
        found, best = optree.regrets(tree, jobs=1), optree.solve(tree.problem, jobs=1)
    assert found.optimum == best.cost == found.tree.cost - found.total


@pytest.mark.parametrize("objective", ["average", "minimax"])
def test_a_table_has_its_priors_rounded(objective):
    rows = [{"name": f"r{n}", "a": n % 2, "b": n // 2, "p": 10.0 ** (-90 * n)} for n in range(4)]
    with rounding():
        problem = within_bits(Problem(Table.from_records(rows, prior="p"), weights=objective))
    unit = problem.game.rounded_to
    assert problem.game.answer_weights == (1, unit, unit, unit)
    assert problem == Problem(problem.game, weights=objective)


def test_commands_say_so_and_take_the_list_beside_its_tree(tmp_path, capsys):
    answers, tree = ["--answers", str(tmp_path / "list.json")], str(tmp_path / "tree.json")
    (tmp_path / "list.json").write_text(json.dumps(FLOATS))
    with rounding():
        assert main(["solve", *answers, "--weights", "minimax", "-o", tree]) == 0
        assert "rounded to multiples of 1e-9" in capsys.readouterr().out
        assert main(["check", tree, *answers]) == 0
        assert main(["play", *answers, "--max-guesses", "2", "--answer", "dumpy"]) == 0
    out = capsys.readouterr().out
    assert "for rounded weights, solved exactly" in out
    assert "Won in 2" in out
