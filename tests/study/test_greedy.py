import math
from collections import Counter
from fractions import Fraction

import pytest

from optree import Game, InputError, Problem, Tree, greedy_tree
from optree.io.numbers import INF
from optree.model.kind import Row
from optree.search.greedy.choice import STRATEGIES
from tests.brute_force import optimum, random_problem


def allowed_at(problem, rows, candidates):
    played = len(rows) - len(problem.after)
    if played == 0:
        return problem.first_guesses()
    if played < len(problem.start):
        return [problem.start[played]]
    game = problem.game
    pool = {"allowed": game.guesses, "answers": game.answers, "candidates": candidates}
    return [word for word in pool[problem.guess_from] if problem.objection(word, rows) is None]


def merit(name, game, guess, candidates):
    """Each rule as the docs define it. Higher is better."""
    weight = {word: Fraction(game.weight_of[word]) for word in candidates}
    if not any(weight.values()):
        weight = dict.fromkeys(candidates, Fraction(1))
    total, shares = sum(weight.values()), Counter()
    for word in candidates:
        shares[game.reply(guess, word)] += weight[word] / total
    if name == "entropy":
        bits = -sum(share * math.log2(share) for share in shares.values() if share)
        return round(bits + weight.get(guess, 0) / total, 9)
    if name == "expected-size":
        return -sum(share**2 for share in shares.values())
    if name == "worst-bucket":
        return -max(shares.values())
    if name == "most-parts":
        return len(shares)
    return sum(game.weight_of[w] * sum(map(str.__eq__, guess, w)) for w in candidates)


def plain_rule(name, problem):
    game = problem.game

    def choose(candidates, guesses, rows):
        winners = [word for word in guesses if word in candidates]
        if winners and len(rows) + 1 == problem.weights.max_guesses:
            return max(winners, key=game.weight_of.get)
        if name == "letter-frequency":
            guesses = winners or guesses
        return max(
            guesses,
            key=lambda word: (
                merit(name, game, word, candidates),
                game.weight_of[word] if word in candidates else -1,
            ),
        )

    return choose


@pytest.mark.parametrize("name", STRATEGIES)
def test_each_rule_matches_its_definition(name):
    for seed in range(120):
        problem = random_problem(seed, weighted=seed % 2)
        expected = greedy_tree(problem, plain_rule(name, problem))
        assert greedy_tree(problem, name).root == expected.root, seed


def test_a_function_is_offered_exactly_the_allowed_guesses():
    asked = []

    def last_word(candidates, guesses, rows):
        assert candidates == problem.game.fitting(rows)
        assert list(guesses) == allowed_at(problem, rows, candidates)
        asked.append(rows)
        return guesses[-1]

    for seed in range(150):
        problem = random_problem(seed)
        assert greedy_tree(problem, last_word).heuristic == "last_word"
    assert len(asked) > 500


def test_trees_are_complete_legal_and_no_better_than_the_optimum():
    def walk(node, rows, candidates):
        assert node.guess in allowed_at(problem, rows, candidates)
        last = len(rows) + 1 == problem.weights.max_guesses
        groups = {} if last else problem.game.groups(node.guess, candidates)
        assert set(node.next) == set(groups)
        for reply, group in groups.items():
            walk(node.next[reply], [*rows, Row(node.guess, reply)], group)

    for seed in range(100):
        problem = random_problem(seed, most_answers=8, weighted=seed % 3 == 0)
        name = STRATEGIES[seed % len(STRATEGIES)]
        tree = greedy_tree(problem, name)
        walk(tree.root, problem.after, problem.candidates)
        assert (tree.status, tree.heuristic, tree.lower_bound) == ("feasible", name, None)
        assert tree.cost >= optimum(problem)


def test_a_greedy_tree_may_lose_and_still_saves(tmp_path):
    game = Game.from_lists([f"{letter}ills" for letter in "bdfghkmpstw"])
    greedy_tree(Problem(game)).save(tmp_path / "tree.json")
    tree = Tree.load(tmp_path / "tree.json")
    assert (tree.cost, tree.distribution, tree.heuristic) == (INF, (1,) * 6 + (5,), "entropy")


def test_worst_bucket_is_knuths_mastermind_strategy():
    # Knuth, "The computer as Master Mind" (1977): open with 1122, and 5801 guesses in all.
    tree = greedy_tree(Problem("mastermind"), "worst-bucket")
    assert (tree.opener, tree.cost, tree.worst_case) == ("1122", 5801, 5)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_users_game_with_words_of_several_lengths(name):
    game = Game.from_function(range(1, 16), reply=lambda g, a: (g > a) - (g < a), max_guesses=15)
    tree = greedy_tree(Problem(game, mode="strict"), name)
    assert tree.cost < INF
    if name in ("entropy", "expected-size", "worst-bucket"):
        assert (tree.opener, tree.worst_case) == ("8", 4)


def test_bad_strategies_are_named():
    problem = Problem(Game.from_lists(["bumpy", "dumpy", "jumpy"], ["jibed"]), mode="hard")
    with pytest.raises(InputError, match="unknown strategy 'luck'"):
        greedy_tree(problem, "luck")
    with pytest.raises(InputError, match="chose None as the opener"):
        greedy_tree(problem, lambda *_: None)
    with pytest.raises(InputError, match="chose 'jibed' after bumpy:BGGGG"):
        greedy_tree(problem, lambda _, __, rows: "jibed" if rows else "bumpy")
