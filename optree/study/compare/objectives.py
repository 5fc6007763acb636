"""What each tree costs under one vector of weights, and the best that each mode allows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from optree.io.display import decimal, percent
from optree.io.numbers import INF, Cost, exact
from optree.model.cost_text import gap_text, steep_terms
from optree.model.problem import MODES, Problem
from optree.model.scope import covers
from optree.model.tree import Tree
from optree.model.weights import Weights
from optree.study.compare.mixed import Entry, Mixed


class Best(NamedTuple):
    """The least cost among the trees shown that a mode allows."""

    cost: Cost
    proven_by: str | None  # a tree that is optimal, in a problem that allows all of those trees


@dataclass(frozen=True)
class Objective:
    """A tree is held to the best of its own mode. What the mode itself costs is its `price`."""

    name: str
    weights: Weights
    trees: Mapping[str, Entry] = field(repr=False)

    @cached_property
    def costs(self) -> dict[str, Cost]:
        return {name: _cost_under(self.weights, tree) for name, tree in self.trees.items()}

    @cached_property
    def best_by_mode(self) -> dict[str, Best]:
        """For the trees' modes, the freest first.

        A stricter mode is left out if a search was made for these weights, but not in that mode.
        Its trees, however poor, would otherwise pass for the best.
        """
        freest, *stricter = sorted({t.problem.mode for t in self.trees.values()}, key=MODES.index)
        searched = {
            tree.problem.mode
            for tree in self.trees.values()
            if isinstance(tree, Tree)
            and not tree.heuristic
            and tree.problem.weights == self.weights
        }
        modes = [freest, *(mode for mode in stricter if mode in searched or freest not in searched)]
        return {mode: self._best_in(mode) for mode in modes}

    @property
    def best(self) -> Cost:
        return min(self.costs.values())

    @property
    def proven_by(self) -> str | None:
        """The tree that proves `best`, if one does."""
        return self._freest.proven_by

    def best_for(self, tree: str) -> Best:
        return self.best_by_mode.get(self.trees[tree].problem.mode, self._freest)

    def regret(self, tree: str) -> Cost | None:
        """The cost above the best in the tree's mode. None if even that is inf."""
        return _above(self.costs[tree], self.best_for(tree).cost)

    def price(self, mode: str) -> Cost | None:
        """How much the best in `mode` costs above `best`. None if that is not known."""
        best = self.best_by_mode.get(mode)
        return _above(best.cost, self.best) if best else None

    def per_game(self, cost: Cost | None) -> Cost | None:
        """A cost, a regret or a price, divided by the answers' total weight."""
        return cost if cost in (None, INF) else exact(Fraction(cost) / self._mass)

    def cost_text(self, cost: Cost) -> str:
        """A total or, with priors, whose total means little, what one game costs on average."""
        return "inf" if cost == INF else self.gap_text(cost, 0)

    def gap_text(self, cost: Cost, best: Cost) -> str:
        """How much `cost` is above `best`, in the terms of `cost_text`."""
        if cost == INF:
            return "inf"
        # A mix has fractions of answers on each guess, which cannot be read off its cost.
        mixed = {self.costs[name] for name, tree in self.trees.items() if isinstance(tree, Mixed)}
        is_readable = mixed.isdisjoint({cost, best} - {0})
        if self._problem.game.answer_weights:
            return (is_readable and self._leading(cost, best)) or self._average(cost - best)
        if is_readable:
            return gap_text(cost, best, self._problem, self.weights)
        return decimal(cost - best)

    def cell(self, tree: str) -> str:
        """Such as "544 (best)" and "547 (+3)", or "39 on guess 5 (+22)"."""
        cost, best = self.costs[tree], self.best_for(tree).cost
        if cost == INF:
            return "inf"
        shown = self.cost_text(cost)
        regret = "best" if cost == best else f"+{self.gap_text(cost, best)}"
        _, _, outcome = shown.partition(" ")
        return f"{shown} ({regret.removesuffix(f' {outcome}')})"

    @property
    def _freest(self) -> Best:
        return next(iter(self.best_by_mode.values()))

    @property
    def _problem(self) -> Problem:
        return next(iter(self.trees.values())).problem

    @property
    def _mass(self) -> Fraction:
        return Fraction(self._problem.mass or 1)

    def _best_in(self, mode: str) -> Best:
        stricter = MODES[MODES.index(mode) :]
        allowed = {name: t for name, t in self.trees.items() if t.problem.mode in stricter}
        least = min(self.costs[name] for name in allowed)
        proofs = (
            name
            for name, tree in allowed.items()
            if tree.status == "optimal"
            and tree.problem.weights == self.weights
            and self.costs[name] == least
            and all(covers(tree.problem, other.problem) for other in allowed.values())
        )
        return Best(least, next(proofs, None))

    def _leading(self, cost: Cost, best: Cost) -> str | None:
        """Where one outcome outweighs all before it: the share of the latest that differs."""
        ours, theirs = (self._terms(each) for each in (cost, best))
        for (outcome, mass), (_, least) in zip(ours, theirs, strict=True):
            if mass != least:
                return f"{percent(Fraction(mass - least) / self._mass)} {outcome}"
        return None

    def _terms(self, cost: Cost) -> list[tuple[str, Cost]]:
        if self.weights.name != "fewest-losses":
            return steep_terms(cost, self._problem, self.weights)
        unit = self._problem.game.mass_unit
        return [("lost", Fraction(cost) // (Fraction(self.weights.of(None)) * unit) * unit)]

    def _average(self, cost: Cost) -> str:
        """Weights of 0 and 1 count some outcomes, and so make a share."""
        average = Fraction(cost) / self._mass
        if {*self.weights.values} - {INF} <= {0, 1} and not self._problem.surcharges:
            return percent(average)
        return f"{float(average):.4f}" if 1e-4 <= average < 1e6 else decimal(average)


def _above(cost: Cost, best: Cost) -> Cost | None:
    if best == INF:
        return None
    return INF if cost == INF else exact(cost - best)


def _cost_under(weights: Weights, tree: Entry) -> Cost:
    """A win after the weights' last guess is a loss, and so is an answer that the tree gave up."""
    if isinstance(tree, Mixed):
        return tree.cost_under(weights)
    problem = tree.problem.replace(weights=weights, start=(), openers=None)
    if problem.surcharges or not problem.game.is_certain:
        return Tree(problem, tree.root).cost
    return problem.cost_of(tree.turns.items())
