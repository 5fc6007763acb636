"""Named trees for one list of answers, measured by several objectives and against each other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from optree.io.display import counted
from optree.io.records import Record, Recorded, plain
from optree.model.problem import MODES
from optree.model.scope import scope
from optree.model.weights import Weights
from optree.study.compare.duels import Duel, duel, find_cycle
from optree.study.compare.frontier import Frontier
from optree.study.compare.mixed import Entry
from optree.study.compare.objectives import Objective
from optree.study.score import Score


@dataclass(frozen=True)
class Comparison(Recorded):
    """Comparable trees by name, and the weights to cost them by."""

    trees: Mapping[str, Entry]
    weights: Sequence[Weights]
    unsolved: Mapping[str, str] = field(default_factory=dict)  # each treeless search's status
    rescored: Mapping[str, Score] = field(default_factory=dict)  # trees made for other answers
    frontier: Frontier | None = None
    interrupted: bool = False
    shipped: Sequence[str] = ()  # the trees that came with optree, and were not searched for

    @cached_property
    def objectives(self) -> list[Objective]:
        names = names_of(self.weights) if self.trees else {}
        return [Objective(name, weights, self.trees) for weights, name in names.items()]

    @cached_property
    def head_to_head(self) -> list[Duel]:
        return [duel(self.trees, *pair) for pair in combinations(self.trees, 2)]

    @property
    def cycle(self) -> list[str] | None:
        return find_cycle(self.head_to_head)

    @cached_property
    def duels(self) -> dict[tuple[str, str], Duel]:
        """Head to head by pairs of names, both ways round."""
        both = (*self.head_to_head, *(each.reversed() for each in self.head_to_head))
        return {(each.tree, each.against): each for each in both}

    @property
    def modes(self) -> list[str]:
        """Those of the trees, the freest first."""
        return sorted({tree.problem.mode for tree in self.trees.values()}, key=MODES.index)

    @property
    def has_priors(self) -> bool:
        return any(tree.problem.game.answer_weights for tree in self.trees.values())

    def records(self) -> list[Record]:
        """One for each tree, with its cost and its regret under each objective."""
        return [self._facts(name) | self._costs(name) for name in self.trees]

    def _costs(self, name: str) -> Record:
        objectives = self.objectives
        costs = {f"cost under {each.name}": each.costs[name] for each in objectives}
        regrets = {f"regret under {each.name}": each.regret(name) for each in objectives}
        for each in objectives if self.has_priors else ():
            regrets[f"regret per game under {each.name}"] = each.per_game(each.regret(name))
        return {key: plain(cost) for key, cost in (costs | regrets).items()}

    def _facts(self, name: str) -> Record:
        tree = self.trees[name]
        return {
            "tree": name,
            "status": standing(self, name),
            "scope": scope(tree.problem),
            "opener": tree.opener,
            "mean": float(tree.mean),
            "worst_case": tree.worst_case,
            "lost": plain(tree.distribution[-1]),
            "unreached": len(unreached(self, name)),
        }

    def _heading(self) -> str:
        proven = [each.name for each in self.objectives if each.proven_by]
        parts = [
            counted(len(self.trees), "tree"),
            f"Proven optima: {'; '.join(proven) or 'none'}",
            *[f"From the shipped proofs: {'; '.join(self.shipped)}"] * bool(self.shipped),
            *(f"No tree for {name} ({status})" for name, status in self.unsolved.items()),
            *([self.frontier._heading()] if self.frontier else []),
        ]
        return ". ".join(parts)

    def _preview(self) -> list[Record]:
        shown = ("tree", "status", "opener", "mean")
        return [
            {key: self._facts(name)[key] for key in shown}
            | {each.name: each.cell(name) for each in self.objectives}
            for name in self.trees
        ]


def standing(comparison: Comparison, name: str) -> str:
    """What is known about a tree in the problem that it is shown in."""
    tree = comparison.trees[name]
    if name in comparison.rescored:
        return "rescored"
    return "heuristic" if tree.heuristic else tree.status


def unreached(comparison: Comparison, name: str) -> Sequence[str]:
    score = comparison.rescored.get(name)
    return score.unreached if score else ()


def scopes_go_without_saying(comparison: Comparison) -> bool:
    """Whether all trees have one scope, but for the mode that a name ends with."""
    scopes = {
        scope(tree.problem).replace(f"{tree.problem.mode} mode", "normal mode")
        if name.endswith(in_mode("", tree.problem.mode))
        else scope(tree.problem)
        for name, tree in comparison.trees.items()
    }
    return len(scopes) == 1


def in_mode(name: str, mode: str) -> str:
    """What a tree is called where several modes are solved."""
    return name if mode == "normal" else f"{name} ({mode})"


def names_of(measures: Sequence[Weights]) -> dict[Weights, str]:
    """Each distinct vector's name, with its number of guesses if the vectors differ in that."""
    mixed = len({weights.max_guesses for weights in measures}) > 1
    names: dict[Weights, str] = {}
    for weights in measures:
        if weights not in names:
            name = weights.name or str(weights)
            name += f" in {weights.max_guesses}" if mixed and weights.name else ""
            names[weights] = unused(name, list(names.values()))
    return names


def unused(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    options = [name, *(f"{name} ({number})" for number in range(2, len(used) + 2))]
    return next(option for option in options if option not in used)
