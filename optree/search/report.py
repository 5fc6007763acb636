"""What a search has found and proven, in the problem's own costs."""

from dataclasses import dataclass
from functools import cached_property

from optree.io.numbers import INF, Cost
from optree.model.result import Ranked, Ranking, Result, Unsettled
from optree.model.tree import Node, Tree
from optree.search.request import Request
from optree.search.scale import Scale
from optree.search.schedule.schedule import Schedule


@dataclass(frozen=True)
class Report:
    """All of it is true however the search ended."""

    request: Request
    schedule: Schedule | None  # None if the search was stopped while it built its tables
    scale: Scale
    seconds: float = 0.0
    interrupted: bool = False
    failure: Exception | None = None  # what ended the search, if an error did

    @property
    def finished(self) -> bool:
        """Whether every opener is settled."""
        return self.request.problem.is_settled or bool(self.schedule and self.schedule.finished)

    @property
    def screened(self) -> bool:
        """Whether every opener has had its quick bound."""
        return bool(self.schedule and self.schedule.is_screened)

    @property
    def nodes(self) -> int:
        return self.schedule.nodes if self.schedule else 0

    @cached_property
    def lower_bound(self) -> Cost:
        return self.scale.real(self.schedule.proof.bound if self.schedule else 0)

    @cached_property
    def bounds(self) -> dict[str, Cost]:
        """For every opener, a cost that no tree with it goes below."""
        return {word: self._bound(word) for word in self.request.problem.first_guesses()}

    @cached_property
    def trees(self) -> dict[str, Tree]:
        """The best trees found, best first, by opener. "Optimal" is among those with the opener."""
        if self.schedule is None:
            return {}
        best = [(cost, node) for cost, _, node in self.schedule.best]
        if (tree := self.schedule.best_tree) and (not best or tree.cost < best[0][0]):
            best = [tree, *((cost, node) for cost, node in best if node.guess != tree.node.guess)]
        return {node.guess: self._opening_with(node, self._real(cost, node)) for cost, node in best}

    @cached_property
    def result(self) -> Result:
        """With a cutoff that no tree beats, the status is "unknown" and `finished` is true."""
        bound, tree = self.lower_bound, None
        status = "infeasible" if self.finished and bound == INF else "unknown"
        if self.request.problem.is_settled:
            status, tree = "optimal", Tree(self.request.problem, None, "optimal", 0)
        elif best := self.schedule and self.schedule.best_tree:
            status = "optimal" if self._real(*best) == bound else "feasible"
            tree = Tree(self.request.problem, best.node, status, bound)
        return Result(status, tree, bound, self.seconds, self.nodes, self.interrupted)

    @cached_property
    def ranking(self) -> Ranking:
        still_open = {c.guess: c for c in self.schedule.proof.open} if self.schedule else {}
        trees, top = self.trees, self.request.top or 1
        exact = [Ranked(word, tree) for word, tree in trees.items() if tree.status == "optimal"]
        reached = [word for word, tree in trees.items() if tree.status != "optimal"]
        reached += [word for word, c in still_open.items() if c.groups and word not in trees]
        unsettled = [Unsettled(word, trees.get(word), self._bound(word)) for word in reached]
        # Any places that are sure to be left go to infeasible openers.
        rivals = {*trees, *still_open}
        if self.schedule and self.request.cutoff == INF and len(rivals) < top:
            rest = [word for word in self.request.problem.first_guesses() if word not in rivals]
            exact += [Ranked(word, None) for word in rest[: top - len(rivals)]]
        facts = self.seconds, self.nodes, self.interrupted
        return Ranking(tuple(exact), self.finished, *facts, tuple(unsettled))

    @property
    def lacks_tie_break(self) -> bool:
        """Whether the answer is proven, but a search that went on might give other trees."""
        if self.schedule is None or self.request.plain:
            return False
        if self.finished:
            return not self.schedule.shortened.issuperset(self.schedule.proof.best)
        return self.request.top is None and self.result.status == "optimal"

    def require_as_asked(self) -> None:
        """Refuse a result that holds for a vector of weights, but not for their name."""
        game, weights = self.request.problem.game, self.request.problem.weights
        for found in self.ranking.entries if self.request.top else [self.result]:
            if found.tree or self.request.top or self.result.status == "infeasible":
                turns = found.tree.turns if found.tree else None
                game.require_as_asked(weights, turns, is_searched=True)

    @property
    def is_rounded(self) -> bool:
        """Whether a search that has finished falls short of a proof, as a share was rounded."""
        trees = self.trees.values() if self.scale.rounds and self.finished else ()
        return any(tree.status != "optimal" for tree in trees)

    def _real(self, cost: int, root: Node) -> Cost:
        return Tree(self.request.problem, root).cost if self.scale.rounds else self.scale.real(cost)

    def _bound(self, opener: str) -> Cost:
        proven = self.scale.real(self.schedule.bound_of(opener) if self.schedule else 0)
        return max(proven, self.lower_bound, self.request.known.get(opener, 0))

    def _opening_with(self, root: Node, cost: Cost) -> Tree:
        problem, bound = self.request.problem, self._bound(root.guess)
        if not problem.start:
            problem = problem.replace(openers=None, start=[root.guess], weights=problem.weights)
        return Tree(problem, root, "optimal" if cost == bound else "feasible", bound)
