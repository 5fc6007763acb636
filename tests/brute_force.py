"""A solver with no pruning, and the small random problems that the engine is held to it on."""

import random
from fractions import Fraction
from functools import cache

from optree.io.numbers import INF
from optree.model.kind import Row
from optree.model.problem import GUESS_FROM, MODES, Problem
from optree.words.game import Game

FAMILIES = [
    "bills dills fills gills hills kills mills pills sills tills wills",
    "shade shake shale shame shape share shave",
    "eight fight light might night right sight tight",
    "batch catch hatch latch match patch watch",
    "llama hello error elder geese those mamma sassy level",
]
PROBES = ["flown", "depth", "skimp", "vomer", "blimp", "ghast", "wheld", "crimp", "lills"]


def opener_costs(problem):
    """The exact cost of every guess that the problem may open with."""
    game, last = problem.game, problem.weights.max_guesses
    reply = cache(game.reply)

    @cache
    def legal_after(legal, row):
        return tuple(word for word in legal if problem.objection(word, [row]) is None)

    def cost(guess, candidates, legal, used):
        total = problem.cost_of([(guess, used + 1)]) if guess in candidates else 0
        for shown in {reply(guess, word) for word in candidates if word != guess}:
            group = tuple(word for word in candidates if reply(guess, word) == shown)
            total += value(group, legal_after(legal, Row(guess, shown)), used + 1)
        return total

    @cache
    def value(candidates, legal, used):
        if used == last:
            return problem.cost_of((word, None) for word in candidates)
        forced = problem.start[used - len(problem.after) :][:1]
        pool = {"allowed": legal, "answers": game.answers, "candidates": candidates}
        choices = forced or [word for word in pool[problem.guess_from] if word in legal]
        return min(cost(guess, candidates, legal, used) for guess in choices)

    legal = tuple(word for word in game.guesses if problem.objection(word, problem.after) is None)
    used = len(problem.after)
    return {word: cost(word, problem.candidates, legal, used) for word in problem.first_guesses()}


def optimum(problem):
    return min(opener_costs(problem).values())


def random_game(rng, most_answers=14, weighted=False):
    """Near-twins and repeated letters: real traps, or short words over a tiny alphabet."""
    if rng.random() < 0.4:
        words = " ".join(rng.sample(FAMILIES, 2)).split()
        extra = rng.sample(PROBES + words, rng.randint(0, 10))
    else:
        length, alphabet = rng.randint(3, 4), "abcdefg"[: rng.randint(2, 7)]
        made = ["".join(rng.choices(alphabet, k=length)) for _ in range(2 * most_answers + 12)]
        words, extra = sorted(set(made[12:])), made[: rng.randint(0, 12)]
    answers = rng.sample(words, min(len(words), rng.randint(1, most_answers) + rng.randint(0, 3)))
    if weighted:
        scale = [1, 1, 2, 5, 40, Fraction(1, 3), 0]
        answers = {word: rng.choice(scale) for word in answers} | {answers[0]: 3}
    return Game.from_lists(answers, extra, colouring=rng.choice(["wordle", "wordle", "simple"]))


def random_weights(rng, falling=False):
    """Flat steps, jumps, fractions, huge numbers, and finite or infinite losses."""
    turns = rng.randint(1, 6)
    if falling:
        return [rng.choice([0, 1, 2, 3, 5, 9, 9, INF]) for _ in range(min(turns, 4) + 1)]
    if rng.random() < 0.25:
        return [*range(1, turns + 2), INF]
    values = [rng.choice([0, 1])]
    for _ in range(turns):
        values.append(values[-1] + rng.choice([0, 0, 1, 1, 1, 2, 7, Fraction(1, 10), 10**25]))
    return [*values[:-1], rng.choice([values[-1], INF])]


def random_problem(seed, *, most_answers=14, weighted=False, falling=False):
    rng = random.Random(seed)
    game = random_game(rng, most_answers, weighted)
    problem = Problem(
        game,
        mode=rng.choice(MODES),
        weights=random_weights(rng, falling),
        guess_from=rng.choice(["allowed", "allowed", *GUESS_FROM]),
    )
    guess, answer = rng.choice(game.guesses), rng.choice(game.answers)
    if rng.random() < 0.15 and guess != answer and problem.weights.max_guesses > 1:
        return problem.at([(guess, game.reply(guess, answer))])
    if rng.random() < 0.15:
        count = min(problem.weights.max_guesses, 2 if problem.mode == "normal" else 1)
        return problem.replace(start=rng.choices(game.guesses, k=rng.randint(1, count)))
    if rng.random() < 0.1:
        return problem.replace(openers=rng.choices(game.guesses, k=3))
    return problem
