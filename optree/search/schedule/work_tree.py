"""The top of the search tree, kept in Python so that it can be shared out and saved.

A goal that takes a worker too long is split: a position into its guesses, a guess into its groups.
So three kinds of node alternate: OpenGuesses hold Choices, a split Choice holds Groups, and a split
Group holds OpenGuesses. They follow the engine's own rules, ties included, so the strategy is the
same wherever the splits fall.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from optree._engine import HEAD_START
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node
from optree.search.goals import Bound, Goal, Groups, Guesses, Outcome, Path, Solved
from optree.search.scale import INFINITE

Reply = Callable[[str, str], str]
Trail = tuple[tuple["OpenGuesses", "Choice"], ...]  # the guesses from the root down to a node


class Found(NamedTuple):
    """A tree. Of two with the same cost, the one with the lower place wins."""

    cost: int
    place: int
    node: Node


class Assignment(NamedTuple):
    """A goal, and the node that waits for its outcome."""

    goal: Goal
    owner: Choice | Group
    trail: Trail

    def record(self, outcome: Outcome) -> None:
        """Note the outcome, for the next `settle` to add up."""
        self.owner.take(self.goal, outcome)
        for guesses, choice in self.trail:
            guesses.changed[choice] = None


@dataclass(eq=False, slots=True)
class Choice:
    """A guess in a position. No tree that plays it there costs less than `bound`."""

    guess: str
    place: int  # in the order that breaks ties
    bound: int
    kind: int = 0  # guesses that sort together by this leave similar groups
    screened: bool = True  # if not, it gets a quick bound before it gets a search
    ended: int = 0  # once split: the cost of the answers that it wins or loses at once
    groups: list[Group] | None = None  # once split
    boost: int = 1  # doubles whenever the groups' targets prove too low
    node: Node | None = None  # once solved; `bound` is then its cost
    busy: bool = False  # a job has its goal

    def take(self, goal: Goal, outcome: Outcome) -> None:
        self.screened = True
        if isinstance(outcome, Bound):
            self.bound = max(self.bound, outcome.cost)
        elif isinstance(outcome, Solved):
            self.bound, self.node = outcome
        elif isinstance(outcome, Groups):
            self.ended, self.groups = outcome.ended, [Group(*group) for group in outcome.left]

    def settle(self, beta: int, reply: Reply) -> Recursion[None]:
        """Add up what the groups have found, and give them new targets when they need them."""
        while self.groups is not None:
            for group in self.groups:
                if group.guesses:
                    yield group.settle(reply)
            total = min(INFINITE, self.ended + sum(group.bound for group in self.groups))
            self.bound = max(self.bound, total)
            unsolved = [group for group in self.groups if group.node is None]
            if self.bound >= beta:
                self.groups = None
            elif not unsolved:
                following = {reply(self.guess, g.answer): g.node for g in self.groups if g.node}
                self.bound, self.node, self.groups = total, Node(self.guess, following), None
            elif not self._set_targets(unsolved, beta, total):
                return

    def _set_targets(self, unsolved: list[Group], beta: int, total: int) -> bool:
        """Share out what is missing to beta. True if that lowers the cutoff of a split group."""
        missing, size = beta - total, sum(group.size for group in unsolved)
        if all(group.bound >= group.target for group in unsolved):
            for group in unsolved:
                share = -(-missing * self.boost * group.size // size)
                group.target = INFINITE if beta == INFINITE else group.bound + share
            self.boost *= 2
        lowered = False
        for group in unsolved if beta < INFINITE else ():
            group.target = min(group.target, group.bound + missing)
            if group.guesses and group.target < group.guesses.beta:
                group.guesses.beta, lowered = group.target, True
        return lowered

    def goal_count(self) -> int:
        return 1 if self.groups is None else unwind(self._goals_below())

    def _goals_below(self) -> Recursion[int]:
        count = 0
        for group in self.groups or ():
            if group.guesses:
                count += len(group.guesses.open) - len(group.guesses.split)
                for choice in group.guesses.split:
                    count += 1 if choice.groups is None else (yield choice._goals_below())
            else:
                count += group.node is None and group.bound < group.target
        return count

    def assignment(self, trail: Trail, path: Path, beta: int) -> Assignment:
        shallow = not self.screened and beta < INFINITE
        return Assignment(Goal(path, self.guess, beta, shallow), self, trail)


class OpenGuesses:
    """The guesses of one position that may still have one of its `keep` best trees below `beta`.

    There may be many thousands, so `settle` looks only at those that have changed. The dicts
    without values are sets that keep their order.
    """

    def __init__(
        self,
        choices: Iterable[Choice],
        beta: int = INFINITE,
        keep: int = 1,
        best: Iterable[Found] = (),
    ) -> None:
        self.open = dict.fromkeys(choices)
        self.beta, self.keep = beta, keep
        self.best = {found.node.guess: found for found in best}  # final unless still open
        self.changed = dict(self.open)
        self.split: dict[Choice, None] = {}
        self._last = max(self.best.values()) if len(self.best) == keep else None
        self._settled_below = beta

    def cutoff(self, choice: Choice) -> int:
        """The cost that a guess must stay below to matter."""
        rival = self.best.get(choice.guess, self._last)
        if rival is None:
            return self.beta
        return min(self.beta, rival.cost + (choice.place <= rival.place))

    def offer(self, choice: Choice, cost: int, node: Node) -> bool:
        """Keep a tree for an open guess, if it is among the best."""
        if choice not in self.open or cost >= self.cutoff(choice):
            return False
        if self._last and choice.guess not in self.best:
            del self.best[self._last.node.guess]
        self.best[choice.guess] = Found(cost, choice.place, node)
        self.changed[choice] = None
        if len(self.best) == self.keep:
            self._last = max(self.best.values())
            self._revisit_from(self._last.cost)
        return True

    def settle(self, reply: Reply) -> list[Found]:
        """Close the guesses that are solved or refuted. Returns the trees that are newly kept."""
        return unwind(self.settling(reply))

    def settling(self, reply: Reply) -> Recursion[list[Found]]:
        if self.beta < self._settled_below:
            self._settled_below = self.beta
            self._revisit_from(self.beta)
        kept = []
        while self.changed:
            changed, self.changed = self.changed, {}
            for choice in filter(self.open.__contains__, changed):
                cutoff = self.cutoff(choice)
                if choice.groups is not None:
                    yield choice.settle(cutoff, reply)
                if choice.node and self.offer(choice, choice.bound, choice.node):
                    kept.append(self.best[choice.guess])
                if choice.node or choice.bound >= cutoff:
                    choice.node = None
                    del self.open[choice]
                    self.split.pop(choice, None)
                elif choice.groups:
                    self.split[choice] = None
        return kept

    def _revisit_from(self, cost: int) -> None:
        """The cutoffs have fallen to about `cost`."""
        self.changed.update(self.split)
        self.changed.update({choice: None for choice in self.open if choice.bound >= cost})

    def assignments(self, among: Iterable[Choice] | None = None) -> Iterator[Assignment]:
        """The goals that no job has, in the order in which to pursue them."""
        stack = [self._assignments(among, (), ())]
        while stack:
            if (found := next(stack[-1], None)) is None:
                stack.pop()
            elif isinstance(found, Assignment):
                yield found
            else:
                stack.append(found)

    def _assignments(
        self, among: Iterable[Choice] | None, trail: Trail, path: Path
    ) -> Iterator[Any]:
        """This position's goals and, in the place of a split group's, an iterator like this."""
        for choice in (choice for choice in among or self.open if not choice.busy):
            below, cutoff = (*trail, (self, choice)), self.cutoff(choice)
            if choice.groups is None:
                yield choice.assignment(below, path, cutoff)
                continue
            # With no cutoff, only a lost group ends the guess early, and small ones settle soonest.
            for group in reversed(choice.groups) if cutoff == INFINITE else choice.groups:
                if group.guesses:
                    step = (choice.guess, group.answer)
                    yield group.guesses._assignments(None, below, (*path, step))
                elif group.node is None and group.bound < group.target and not group.busy:
                    goal = Goal((*path, (choice.guess, group.answer)), None, group.target)
                    yield Assignment(goal, group, below)

    def goal_count(self) -> int:
        """How many goals there are, with those that jobs have."""
        return len(self.open) + sum(choice.goal_count() - 1 for choice in self.split)

    @property
    def bound(self) -> int:
        """No tree costs less."""
        bounds = [choice.bound for choice in self.open]
        return min([self.beta, *bounds, *(found.cost for found in self.best.values())])


@dataclass(eq=False, slots=True)
class Group:
    """A position, named by one of its answers. It is to be solved, or bounded at `target`."""

    answer: str
    size: int
    bound: int
    target: int = 0
    guesses: OpenGuesses | None = None  # once split
    node: Node | None = None  # once solved; `bound` is then its cost
    busy: bool = False  # a job has its goal

    def take(self, goal: Goal, outcome: Outcome) -> None:
        if isinstance(outcome, Bound):
            self.bound = max(self.bound, outcome.cost)
        elif isinstance(outcome, Solved):
            self.bound, self.node = outcome
        elif isinstance(outcome, Guesses):
            choices = (
                Choice(word, place, self.bound, screened=place < HEAD_START)
                for place, word in enumerate(outcome.words)
            )
            self.guesses = OpenGuesses(choices, goal.beta)

    def settle(self, reply: Reply) -> Recursion[None]:
        if self.guesses is None:
            return
        yield self.guesses.settling(reply)
        if not self.guesses.open:
            self.bound = max(self.bound, self.guesses.bound)
            for found in self.guesses.best.values():
                if found.cost < self.guesses.beta:
                    self.bound, self.node = found.cost, found.node
            self.guesses = None
