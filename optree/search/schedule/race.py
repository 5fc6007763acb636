"""The top of the play-outs, kept in Python so that it can be shared out and saved.

A position holds a race between its most promising guesses. At effort 3, say, 27 of them are priced
by whole trees of effort 0, the best nine at effort 1, the best three at effort 2 and the winner at
effort 3. The engines do much the same below. A goal that takes a worker too long is split, a guess
into its groups and a position into a race, so every task is short at any effort.

Nothing here is a bound, and every tree is real.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node
from optree.search.goals import Groups, Guesses, Listing, Outcome, Path, PlayOut, Priced, Solved
from optree.search.scale import INFINITE
from optree.search.schedule.work_tree import OpenGuesses, Reply

WIDENING = 3  # of a race with each step of effort, which matches the growth of a price's work
WIDEST = 2**20
MOST_EFFORT = 19  # long before this, the play-outs of any game try everything or run out of time
QUICK_OPENERS = 8  # at effort 0, whose best tree is the proof's first cutoff
LISTED_FROM = 32  # openers, in the proof's order, for each that a race is to have
# Where most openers lose, the winners are not the most promising, so the race takes in more: up to
# so many times as many, until it has this many trees to choose from. But a first tree comes first.
MOST_WIDENED, ENOUGH_TREES = 9, 27


class Entry(NamedTuple):
    """A goal, and who waits for its outcome: the race's position or one of its guesses."""

    goal: PlayOut | Listing
    race: Race
    owner: Race | Entrant

    def record(self, outcome: Outcome) -> None:
        self.owner.take(self.goal, outcome)
        if isinstance(outcome, Solved):
            self.race.offer(outcome)


@dataclass(eq=False, slots=True)
class Entrant:
    """A guess in a race."""

    guess: str
    effort: int = -1  # that it has been priced with
    price: int = INFINITE
    ended: int = 0  # once split: the cost of the answers that it wins or loses at once
    groups: list[Race] | None = None  # once split
    busy: bool = False  # a job has its goal

    def take(self, goal: PlayOut | Listing, outcome: Outcome) -> None:
        if isinstance(outcome, Groups):
            self.ended, self.groups = outcome.ended, [Race(name) for name, _, _ in outcome.left]
        elif isinstance(goal, PlayOut) and isinstance(outcome, Priced | Solved):
            self.effort, self.price = goal.effort, min(self.price, outcome.cost)


@dataclass(eq=False)
class Race:
    """A position, named by one of its answers, and the best tree for it so far."""

    answer: str = ""
    effort: int = -1  # that it has been played out with
    best: Solved | None = None
    entrants: list[Entrant] | None = None  # once split: the most promising first
    listed: int = 0  # how many have been asked for
    busy: bool = False

    def take(self, goal: PlayOut | Listing, outcome: Outcome) -> None:
        if isinstance(goal, Listing) and isinstance(outcome, Guesses):
            known = {entrant.guess: entrant for entrant in self.entrants or ()}
            new = [Entrant(word) for word in outcome.words if word not in known]
            self.entrants, self.listed = [*known.values(), *new], goal.most
        elif isinstance(outcome, Guesses):
            self.entrants = [Entrant(self.best.node.guess)] if self.best else []
        elif isinstance(goal, PlayOut):
            self.effort = goal.effort

    def offer(self, tree: Solved) -> None:
        if tree.cost < self._cutoff(tree.node.guess):
            self.best = tree

    def _cutoff(self, guess: str | None) -> int:
        """The cost that a tree must stay below to matter."""
        return self.best.cost if self.best else INFINITE

    def _width(self, steps: int, effort: int) -> int:
        """How many guesses are in the race with so many steps to go to this effort."""
        return int(min(WIDENING**steps, WIDEST))

    def _wanted(self, effort: int) -> int:
        """How many guesses start in the race to this effort."""
        return self._width(effort, effort)

    def _listing(self, path: Path, most: int) -> Listing:
        return Listing(path, most)

    def _field(self) -> Sequence[Entrant]:
        return self.entrants or ()

    def run(self, path: Path, effort: int, reply: Reply, due: list[Entry]) -> Recursion[None]:
        """Add up what has been reported, and list the next goals on the way to `effort`."""
        if self.entrants is None:
            due.append(Entry(PlayOut(path, None, self._cutoff(None), effort), self, self))
            return
        if self.listed < (most := self._wanted(effort)):
            due.append(Entry(self._listing(path, most), self, self))
            return
        field = self._field()
        for level in range(effort + 1):
            for entrant in field:
                if entrant.effort < level and entrant.groups is not None:
                    yield self._run_groups(entrant, path, level, reply, due)
                elif entrant.effort < level:
                    goal = PlayOut(path, entrant.guess, self._cutoff(entrant.guess), level)
                    due.append(Entry(goal, self, entrant))
            if any(entrant.effort < level for entrant in field):
                return
            width = self._width(max(0, effort - level - 1), effort)
            field = sorted(field, key=lambda entrant: entrant.price)[:width]
        self.effort = effort

    def _run_groups(
        self, entrant: Entrant, path: Path, effort: int, reply: Reply, due: list[Entry]
    ) -> Recursion[None]:
        groups, guess, first = entrant.groups or [], entrant.guess, len(due)
        for group in groups:
            if group.effort < effort:
                yield group.run((*path, (guess, group.answer)), effort, reply, due)
        trees = {group.answer: group.best for group in groups if group.best}
        if len(trees) == len(groups):
            cost = entrant.ended + sum(tree.cost for tree in trees.values())
            entrant.price = min(entrant.price, cost)
            if cost < self._cutoff(guess):
                following = {reply(guess, answer): tree.node for answer, tree in trees.items()}
                self.offer(Solved(cost, Node(guess, following)))
        is_lost = any(group.effort >= effort and not group.best for group in groups)
        if is_lost or all(group.effort >= effort for group in groups):
            entrant.effort = effort
            del due[first:]


class Openings(Race):
    """The race of the first position. The proof says which openers matter, and keeps the trees."""

    def __init__(self, proof: OpenGuesses) -> None:
        super().__init__(entrants=[])
        self._proof, self._opener = proof, {choice.guess: choice for choice in proof.open}

    def due(self, reply: Reply) -> list[Entry]:
        """The goals of the next effort, with those that jobs have. Empty if one has just ended."""
        due: list[Entry] = []
        if self.effort < MOST_EFFORT:
            unwind(self.run((), self.effort + 1, reply, due))
        return due

    def offer(self, tree: Solved) -> None:
        if (choice := self._opener.get(tree.node.guess)) and self._proof.offer(choice, *tree):
            choice.screened = True  # no quick bound can refute it

    def _cutoff(self, guess: str | None) -> int:
        rival = self._proof.best.get(guess or "")
        return rival.cost if rival else self._proof.cutoff(self._opener[guess or ""])

    def _width(self, steps: int, effort: int) -> int:
        others = self._proof.keep - 1
        width = super()._width(steps, effort) + others
        return max(width, QUICK_OPENERS + 2 * others) if steps == effort else width

    def _wanted(self, effort: int) -> int:
        usual = super()._wanted(effort)
        won = [entrant.price < INFINITE for entrant in self.entrants or () if entrant.effort >= 0]
        is_starved = effort > 0 and 0 < sum(won) < min(ENOUGH_TREES, len(won) / 2)
        return MOST_WIDENED * usual if is_starved else usual

    def _listing(self, path: Path, most: int) -> Listing:
        among = islice(self._proof.open, LISTED_FROM * most)
        return Listing(path, most, [choice.guess for choice in among])

    def _field(self) -> Sequence[Entrant]:
        return [e for e in super()._field() if self._opener.get(e.guess) in self._proof.open]
