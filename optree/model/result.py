"""What a search returns."""

from dataclasses import dataclass

from optree.io.display import counted, decimal
from optree.io.numbers import Cost
from optree.io.records import Record, Recorded, plain
from optree.model.cost_text import cost_text
from optree.model.tree import Tree


@dataclass(frozen=True)
class Result(Recorded):
    """The outcome of `solve`. Being stopped is an ordinary outcome.

    `status` is "optimal", "feasible" (a tree, not proven best), "infeasible" (proven that every
    tree costs inf) or "unknown" (stopped with no tree).
    """

    status: str
    tree: Tree | None
    lower_bound: Cost
    seconds: float = 0.0
    nodes: int = 0
    interrupted: bool = False  # by Ctrl-C

    @property
    def cost(self) -> Cost | None:
        return self.tree.cost if self.tree else None

    @property
    def opener(self) -> str | None:
        return self.tree.opener if self.tree else None

    @property
    def distribution(self) -> tuple[Cost, ...] | None:
        return self.tree.distribution if self.tree else None

    def records(self) -> list[Record]:
        """One record, so that those of many results add up to a table."""
        return [
            {
                "status": self.status,
                "opener": self.opener,
                **_figures(self.tree),
                "lower_bound": plain(self.lower_bound),
                "seconds": self.seconds,
                "nodes": self.nodes,
            }
        ]

    def _heading(self) -> str:
        if self.status == "infeasible":
            return "Infeasible: every tree costs inf"
        if self.tree is None:
            return f"Stopped with no tree: every tree costs at least {decimal(self.lower_bound)}"
        bound = f". Every tree costs at least {cost_text(self.lower_bound, self.tree.problem)}"
        return self.tree._heading() + ("" if self.status == "optimal" else bound)

    def _preview(self) -> list[Record]:
        return self.tree._preview() if self.tree else []


@dataclass(frozen=True)
class Ranked:
    """A guess and the best tree that opens with it, or None if it is infeasible."""

    guess: str
    tree: Tree | None

    @property
    def cost(self) -> Cost | None:
        return self.tree.cost if self.tree else None


@dataclass(frozen=True)
class Unsettled:
    """A guess that a stopped ranking had reached, with its best tree so far and a proven bound."""

    guess: str
    tree: Tree | None
    lower_bound: Cost

    @property
    def cost(self) -> Cost | None:
        return self.tree.cost if self.tree else None


@dataclass(frozen=True)
class Ranking(Recorded):
    """The outcome of `rank`, best first. Every cost is exact.

    If it was stopped, `complete` is False and guesses that belong in it may be missing. Those
    that it was working on are in `unsettled`.
    """

    entries: tuple[Ranked, ...]
    complete: bool
    seconds: float = 0.0
    nodes: int = 0
    interrupted: bool = False
    unsettled: tuple[Unsettled, ...] = ()

    def records(self) -> list[Record]:
        """One for each entry. `gap` is its cost above the first; an infeasible one has no cost."""
        best = self.entries[0].cost if self.entries else None
        return [
            {
                "guess": entry.guess,
                **_figures(entry.tree),
                "gap": None if entry.cost is None or best is None else plain(entry.cost - best),
            }
            for entry in self.entries
        ]

    def _heading(self) -> str:
        stopped = "" if self.complete else ". Stopped early: better ones may be missing"
        return f"{counted(len(self.entries), 'guess', 'guesses')} by exact cost{stopped}"


def _figures(tree: Tree | None) -> Record:
    return {
        "cost": tree and plain(tree.cost),
        "mean": tree and float(tree.mean),
        "worst_case": tree and tree.worst_case,
    }
