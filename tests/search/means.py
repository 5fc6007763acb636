"""The least total of guesses among a problem's cheapest trees, by a reference solver."""

from optree.io.numbers import INF

_DWARFING = 10**12  # the random problems have small totals and small denominators


def least_mean_total(problem, optimum):
    values = enumerate(problem.weights.values, 1)
    both = [INF if weight == INF else _DWARFING * weight + turn for turn, weight in values]
    return optimum(problem.replace(weights=both)) - _DWARFING * optimum(problem)


def total_guesses(tree):
    return tree.mean * tree.visit().mass
