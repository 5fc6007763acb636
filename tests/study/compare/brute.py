"""Every tree's outcome on a tiny game, and a solver that picks the best of them."""

from dataclasses import replace
from functools import cache
from itertools import product

from optree import Node, Result, Tree
from optree.io.numbers import INF
from optree.model.kind import Row
from tests.brute_force import opener_costs


def solve(problem):
    """`optree.solve`, by brute force."""

    def grow(here):
        costs = opener_costs(here)
        guess = min(costs, key=costs.get)
        if len(here.after) + 1 == here.weights.max_guesses:
            return Node(guess)
        following = {
            reply: grow(here.at([*here.after, (guess, reply)]).replace(start=here.start[1:]))
            for reply in here.game.groups(guess, here.candidates)
        }
        return Node(guess, following)

    tree = Tree(problem, grow(problem), "optimal")
    if tree.cost == INF:
        return Result("infeasible", None, INF)
    return Result("optimal", replace(tree, lower_bound=tree.cost), tree.cost)


def undominated(problem, after_guess):
    """The (total guesses, late answers) of every tree that never loses and is not dominated."""
    game = problem.game

    @cache
    def points(candidates, legal, turn):
        if turn > problem.weights.max_guesses:
            return []
        found = set()
        for guess in legal:
            weight = game.weight_of[guess] if guess in candidates else 0
            parts = [[(weight * turn, weight * (turn > after_guess))]]
            for reply, group in game.groups(guess, candidates).items():
                still = [w for w in legal if problem.objection(w, [Row(guess, reply)]) is None]
                parts.append(points(tuple(group), tuple(still), turn + 1))
            found |= {tuple(map(sum, zip(*choice, strict=True))) for choice in product(*parts)}
        return [
            p for p in found if not any(q != p and q[0] <= p[0] and q[1] <= p[1] for q in found)
        ]

    return sorted(points(problem.candidates, game.guesses, 1))
