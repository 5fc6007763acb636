"""Costs as people read them: decimals, and steep costs by their leading term."""

from fractions import Fraction
from itertools import pairwise

from optree.io.display import decimal
from optree.io.numbers import INF, Cost
from optree.model.problem import Problem
from optree.model.weights import Weights


def cost_text(cost: Cost, problem: Problem, weights: Weights | None = None) -> str:
    """Such as "7920", "~6220.661" or "17 on guess 5". The weights are by default the problem's."""
    terms = steep_terms(cost, problem, weights or problem.weights)
    return next((f"{decimal(mass)} {outcome}" for outcome, mass in terms if mass), decimal(cost))


def gap_text(cost: Cost, best: Cost, problem: Problem, weights: Weights | None = None) -> str:
    """How much `cost` is above `best`, such as "14" or "3 on guess 4"."""
    if cost == INF:
        return "inf"
    ours, theirs = (steep_terms(each, problem, weights or problem.weights) for each in (cost, best))
    for (outcome, mass), (_, least) in zip(ours, theirs, strict=True):
        if mass != least:
            return f"{decimal(mass - least)} {outcome}"
    return decimal(cost - best)


def weights_text(weights: Weights) -> str:
    """The vector, with its long numbers rounded and the middle of a long one left out."""
    texts = [text if len(text := str(value)) <= 12 else decimal(value) for value in weights.values]
    return ",".join(texts if len(texts) <= 16 else [*texts[:6], "...", *texts[-2:]])


def steep_terms(cost: Cost, problem: Problem, weights: Weights) -> list[tuple[str, Cost]]:
    """The mass of each outcome, the latest first, if the weights are steep.

    They are steep if one answer on a guess outweighs all the answers on the guess before. The
    masses are then the digits of the cost.
    """
    game = problem.game
    total = sum(game.whole_weight_of.values()) * game.share_unit.denominator
    finite = {turn: w for turn, w in enumerate(weights.values, 1) if 0 < w < INF}
    # A table's minimax may give one weight to every test from some depth on.
    is_minimax = weights.name == "minimax"
    tail = [turn for turn, w in finite.items() if is_minimax and w == finite[max(finite)]]
    for turn in tail[1:]:
        del finite[turn]
    steep = all(max(total, 2) * early < late for early, late in pairwise(finite.values()))
    if not (steep and weights.rising and len(finite) > 2) or cost == INF:
        return []
    unit = game.mass_unit
    rest = Fraction(cost) / unit
    terms: list[tuple[str, Cost]] = []
    for turn, weight in reversed(finite.items()):
        mass, rest = divmod(rest, Fraction(weight))
        won = f"on {game.terms.guess} {turn}"
        won += " or later" if tail[1:] and turn == tail[0] else ""
        terms.append(("lost" if turn > weights.max_guesses else won, mass * unit))
    return terms
