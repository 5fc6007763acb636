"""What runs on a thread or on a cluster's worker: goals in, outcomes out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from optree._halting import Halted, Stop
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.model.walk import Visit
from optree.search.any_search import AnySearch, Steps
from optree.search.encoding import Encoding
from optree.search.engines import Engines, Prepared
from optree.search.extraction import Extractor, PlanExtractor
from optree.search.goals import (
    Bound,
    Goal,
    Groups,
    Guesses,
    Listing,
    Opener,
    Outcome,
    Path,
    PlayOut,
    Priced,
    Solved,
)
from optree.search.greedy.choice import Stopped
from optree.search.greedy.trees import Greedy
from optree.search.least_mean import break_ties
from optree.search.scale import INFINITE, Scale
from optree.search.settings import Settings

SCREENED_REPLIES = 13_000_000  # guesses times candidates, in one task

Goals = TypeVar("Goals")


class Worker:
    """Searches one problem. Any number of threads may call it at once."""

    def __init__(
        self, problem: Problem, settings: Settings, engines: Engines | None = None
    ) -> None:
        self.problem, self._settings, self.scale = problem, settings, Scale(problem)
        self._engines = engines or Engines()
        self._stop, self._stopped = Stop(), False
        self._idle: list[AnySearch] = []  # at most one for each job

    @cached_property
    def _prepared(self) -> Prepared:
        return self._engines.prepare(self.problem, self._settings, self._check)

    @property
    def encoding(self) -> Encoding:
        return self._prepared.encoding

    def _check(self) -> None:
        if self._stopped:
            raise Halted

    def new_search(self, weights: Sequence[int]) -> AnySearch:
        self._check()
        engine = self._prepared.engine
        search: AnySearch = self.encoding.search(engine, self.scale, weights, self._stop)
        return search

    def stop(self) -> None:
        """Make every call, running or to come, raise Halted."""
        self._stopped = True
        self._stop.set()

    def room(self) -> int | None:
        """How many calls at once fit in the memory limit, if there is one."""
        return self._prepared.room

    def openers(self, distinct: bool) -> list[Opener]:
        """The first guesses. If `distinct`, only one of those that are sure to be equally good."""
        distinct &= not self.problem.start and self.problem.openers is None
        return self.encoding.openers(self.problem, self.new_search(self.scale.weights), distinct)

    def pursue(self, goals: Sequence[Goal]) -> tuple[list[Outcome], int]:
        """The outcomes of the first few goals, and the nodes visited."""
        if self._may_be_lost(goals[0]):
            search = self.new_search([w if w == INFINITE else 0 for w in self.scale.weights])
            if lost := list(self._while_lost(search, goals)):
                return lost, search.nodes
        return self._run(self._screen if goals[0].shallow else self._search, goals)

    def play(self, goals: Sequence[PlayOut | Listing]) -> tuple[list[Outcome], int]:
        """The same for the goals of play-outs."""
        return self._run(self._play, goals)

    def greedy(self, rule: str) -> Solved | None:
        """The tree of a greedy rule, unless it costs inf."""
        try:
            tree = Greedy(self.problem, lambda: self._stopped, self.encoding).tree(rule)
        except Stopped:
            return None
        return Solved(self.scale.whole(tree.cost), tree.visit().node) if tree.cost < INF else None

    def is_surely_lost(self) -> bool:
        return self.encoding.is_surely_lost(self.scale.weights, self._settings, self._stop)

    def shorten(self, root: Node, forced: int) -> Node:
        self._idle.clear()  # the proof is over, and this needs their memory
        problem = self.problem
        visit = Visit(problem, root, problem.after, problem.candidates)
        return break_ties(visit, forced, self.encoding, self.scale, self.new_search)

    def _run(
        self, method: Callable[[Encoding, AnySearch, Goals], Iterator[Outcome]], goals: Goals
    ) -> tuple[list[Outcome], int]:
        """Making a search holds the GIL for long, so those of earlier tasks are used again."""
        self._check()
        try:
            search = self._idle.pop()
        except IndexError:
            search = self.new_search(self.scale.weights)
        search.allow(None)
        nodes = search.nodes
        outcomes = list(method(self.encoding, search, goals))
        nodes = search.nodes - nodes
        self._idle.append(search)
        return outcomes, nodes

    def _search(
        self, encoding: Encoding, search: AnySearch, goals: Sequence[Goal]
    ) -> Iterator[Outcome]:
        deep = takewhile(lambda goal: not goal.shallow, goals)
        return self._for_a_while(search, ((g, self._outcome(encoding, search, g)) for g in deep))

    def _play(
        self, encoding: Encoding, search: AnySearch, goals: Sequence[PlayOut | Listing]
    ) -> Iterator[Outcome]:
        return self._for_a_while(search, ((g, self._played(encoding, search, g)) for g in goals))

    def _for_a_while(
        self, search: AnySearch, results: Iterator[tuple[Goal | PlayOut | Listing, Outcome]]
    ) -> Iterator[Outcome]:
        most_work = search.work + self._settings.budget // 4
        for goal, outcome in results:
            yield outcome
            # A guess with a tree may lower the cutoff of the goals after it.
            has_tree = isinstance(outcome, Solved) and not isinstance(goal, Listing) and goal.guess
            if has_tree or search.work > most_work or self._stopped:
                return

    def _may_be_lost(self, goal: Goal) -> bool:
        """Whether the goal is part of a slow one, in which no tree at all has been found."""
        played = len(goal.path) + (goal.guess is not None)
        return (
            goal.beta == self.scale.weights[-1] == INFINITE
            and played >= max(2, len(self.problem.start))
            and self.encoding.ends_one_at_a_time
            and not goal.shallow
        )

    def _while_lost(self, search: AnySearch, goals: Sequence[Goal]) -> Iterator[Outcome]:
        """With every allowed outcome free, a group that can be won is settled by its first tree."""
        budget = self._settings.budget
        for goal in takewhile(self._may_be_lost, goals):
            search.allow(4 * budget)
            try:
                cost = self._cost(search, goal, _steps(self.encoding, goal.path))
            except Halted:
                return
            if cost < INFINITE:
                return
            yield Bound(INFINITE)
            if search.work > budget // 4:
                return

    def _cost(self, search: AnySearch, goal: Goal, steps: Steps) -> int:
        if goal.guess is None:
            return search.value(steps, goal.beta)
        return search.cost_of_guess(steps, self.encoding.guess_number[goal.guess], goal.beta)

    def _screen(
        self, encoding: Encoding, search: AnySearch, goals: Sequence[Goal]
    ) -> Iterator[Bound]:
        """Quick bounds for the first few goals, which are guesses in one position."""
        path = goals[0].path
        if len(path) + 1 < len(self.problem.start):  # a forced word may beat every free guess
            return iter([Bound(0)])
        steps = _steps(encoding, path)
        goals = goals[: max(128, SCREENED_REPLIES // len(search.candidates(steps)))]
        goals = list(takewhile(lambda goal: goal.shallow and goal.path == path, goals))
        guesses = [encoding.guess_number[goal.guess] for goal in goals if goal.guess]
        betas = [goal.beta for goal in goals]
        return map(Bound, search.screen(steps, guesses, betas, 2 * self._settings.budget))

    def _outcome(self, encoding: Encoding, search: AnySearch, goal: Goal) -> Outcome:
        steps = _steps(encoding, goal.path)
        start, played = self.problem.start, len(steps) + (goal.guess is not None)
        forced = played < len(start)
        if not forced:
            try:
                return self._settle(encoding, search, goal, steps)
            except Halted:
                if self._stopped:
                    raise
        if goal.guess is not None:
            return self._groups(encoding, search, steps, goal.guess, recall=not forced)
        if forced:
            return Guesses([start[played]])
        return Guesses([encoding.guesses[guess] for guess in search.shortlist(steps, goal.beta)])

    def _settle(self, encoding: Encoding, search: AnySearch, goal: Goal, steps: Steps) -> Outcome:
        search.allow(self._settings.budget)
        cost = self._cost(search, goal, steps)
        if cost >= goal.beta:
            return Bound(cost)

        search.allow(self._settings.budget)
        solved = self._tree(Extractor, search, steps, goal.guess, cost)
        if self.scale.rounds:
            return solved._replace(cost=min(cost, solved.cost))  # both are only lower bounds
        if solved.cost != cost:
            raise AssertionError(f"the search proved {cost}, but its tree costs {solved.cost}")
        return solved

    def _played(self, encoding: Encoding, search: AnySearch, goal: PlayOut | Listing) -> Outcome:
        steps, start = _steps(encoding, goal.path), self.problem.start
        if isinstance(goal, Listing):
            among = [start[len(steps)]] if len(steps) < len(start) else goal.among
            if among and len(among) <= goal.most:
                return Guesses(among)
            numbers = [encoding.guess_number[word] for word in among or ()]
            best = search.promising(steps, goal.most, numbers or None)
            return Guesses([encoding.guesses[guess] for guess in best])
        if len(steps) + (goal.guess is not None) >= len(start):
            try:
                search.allow(self._settings.budget)
                guess = None if goal.guess is None else encoding.guess_number[goal.guess]
                if (cost := search.play_out(steps, goal.effort, guess)) >= goal.beta:
                    return Priced(cost)
                search.allow(None)
                return self._tree(PlanExtractor, search, steps, goal.guess, cost)
            except Halted:
                self._check()
        if goal.guess is None:
            return Guesses([])
        return self._groups(encoding, search, steps, goal.guess, recall=False)

    def _tree(
        self, kind: type[Extractor], search: AnySearch, steps: Steps, guess: str | None, cost: int
    ) -> Solved:
        extractor = kind(self.problem.game, self.encoding, self.scale, search)
        candidates = search.candidates(steps)
        if guess is None:
            return extractor.best(steps, candidates, cost)
        return extractor.opening_with(self.encoding.guess_number[guess], steps, candidates, cost)

    def _groups(
        self, encoding: Encoding, search: AnySearch, steps: Steps, guess: str, *, recall: bool
    ) -> Groups:
        number, candidates = encoding.guess_number[guess], search.candidates(steps)
        ended, branches = encoding.branches(search, self.scale, steps, number, candidates, recall)
        if len(steps) + 1 == search.last:  # the last guess: the rest are lost
            return Groups(ended + sum(branch.bound for branch in branches), [])
        return Groups(ended, [(name, len(group), bound) for _, name, group, bound in branches])


def _steps(encoding: Encoding, path: Path) -> Steps:
    return tuple(encoding.step(guess, group) for guess, group in path)
