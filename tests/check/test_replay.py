from dataclasses import replace

import pytest

from optree import Game, Node, Problem, Tree, check_tree
from optree.io.numbers import INF
from optree.words.rules.tiles import Tiles
from tests.brute_force import random_problem
from tests.plain_trees import GAME, plain_tree

UMPY = Game.from_lists(["bumpy", "dumpy", "jumpy"], ["jibed"])
PROBE = Node("jibed", {"BBYBB": Node("bumpy"), "BBBBY": Node("dumpy"), "GBBBB": Node("jumpy")})
LATE_PROBE = Node(
    "bumpy", {"BGGGG": Node("jibed", {"BBBBY": Node("dumpy"), "GBBBB": Node("jumpy")})}
)


def test_cost_and_distribution():
    report = check_tree(Tree(Problem(UMPY), PROBE), 6)
    assert (report.valid, report.cost, report.distribution) == (True, 6, (0, 3, 0, 0, 0, 0, 0))


@pytest.mark.parametrize("seed", range(150))
def test_the_replay_agrees_with_the_tree_on_random_problems(seed):
    tree = plain_tree(random_problem(seed, weighted=seed % 2, falling=seed % 3 == 0))
    report = check_tree(tree)
    assert (report.fault, report.cost, report.distribution) == (None, tree.cost, tree.distribution)
    assert report.valid == (tree.cost != INF)


@pytest.mark.parametrize(
    ("root", "options", "error"),
    [
        (Node("zzzzz"), {}, "at the first guess: zzzzz is not an allowed guess"),
        (Node("a\nb"), {}, r"at the first guess: 'a\nb' is not an allowed guess"),
        (Node("bumpy"), {}, "after bumpy:BGGGG: the tree has no guess, and dumpy is not yet won"),
        (Node("bumpy"), {"weights": "1,2,0"}, "after bumpy:BGGGG: the tree has no guess"),
        (Node("jibed", {**PROBE.next, "GGGGG": PROBE}), {}, "after jibed:GGGGG: the tree goes on"),
        (PROBE, {"weights": "1,2"}, "guess 1 is the last"),
        (Node("bumpy"), {"max_guesses": 1}, "after bumpy:BGGGG: dumpy is lost, which the weights"),
        (PROBE, {"weights": "1,inf,3"}, "dumpy is won on guess 2, which the weights forbid"),
        (LATE_PROBE, {"mode": "hard"}, "after bumpy:BGGGG: hard mode forbids jibed: letter 2 must"),
        (LATE_PROBE, {"mode": "strict"}, "strict mode forbids jibed: it does not fit bumpy:BGGGG"),
        (PROBE, {"mode": "hard", "after": [("bumpy", "BGGGG")]}, "hard mode forbids jibed"),
        (PROBE, {"guess_from": "answers"}, "must come from the answers, and jibed is not one"),
        (LATE_PROBE, {"guess_from": "candidates"}, "after bumpy:BGGGG: guesses must come from"),
        (PROBE, {"start": "bumpy"}, "the tree plays jibed, but the start word is bumpy"),
        (PROBE, {"start": "jibed,dumpy"}, "after jibed:BBYBB: the tree plays bumpy"),
        (PROBE, {"openers": ["bumpy", "dumpy"]}, "jibed is not one of the openers"),
    ],
)
def test_a_fault_is_named_with_its_path(root, options, error):
    report = check_tree(Tree(Problem(UMPY, **options), root))
    assert not report.valid
    assert error in report.error


@pytest.mark.parametrize("option", ["start", "openers"])
def test_named_words_are_exempt_from_guess_from(option):
    assert check_tree(Tree(Problem(UMPY, guess_from="answers", **{option: ["jibed"]}), PROBE)).valid


def test_false_claims():
    tree = Tree(Problem(UMPY), PROBE, "optimal", 6)
    assert check_tree(tree, 6).valid
    assert check_tree(tree, 5).error == "the recorded cost is 5, but the tree costs 6"
    assert "lower bound is 7" in check_tree(replace(tree, status="feasible", lower_bound=7)).error
    assert "called optimal" in check_tree(replace(tree, lower_bound=5)).error
    assert "no lower bound" in check_tree(replace(tree, lower_bound=None)).error


def test_a_bug_in_the_games_scorer_is_caught(monkeypatch):
    right = Tiles.reply
    monkeypatch.setattr(Tiles, "reply", lambda *args: right(*args).replace("YY", "YB"))
    assert not check_tree(plain_tree(Problem(GAME, start="llama"))).valid


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_pegs_and_a_users_own_rules(mode):
    higher = Game.from_function(
        range(6), reply=lambda guess, answer: (guess < answer) - (guess > answer)
    )
    for game in (Game.named("mastermind"), higher):
        tree = plain_tree(Problem(game, mode=mode))
        assert check_tree(tree, tree.cost).valid
