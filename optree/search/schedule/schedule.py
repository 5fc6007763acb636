"""Which goals to pursue next, and all that has been learnt from those before.

There are three kinds of work. The proof settles every opener. Play-outs prove nothing, but their
trees are real: they give the proof a cutoff, and a stopped search something to save. The floor
raises the bound of a proof that will not finish. Nothing here knows of threads or of time.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from optree.search.goals import Groups, Opener, Outcome, Solved
from optree.search.scale import INFINITE
from optree.search.schedule.dealer import MOST_GOALS, Dealer
from optree.search.schedule.floor import Floor
from optree.search.schedule.race import Entry, Openings
from optree.search.schedule.work_tree import Choice, Found, OpenGuesses, Reply

# The proof gains more from the cutoff of the first play-outs than they cost, so it waits for them,
# unless this many openers are too slow to play out in one task.
MOST_SLOW_OPENERS = 3


class Work(Enum):
    PROOF = auto()
    PLAY_OUTS = auto()
    FLOOR = auto()


class Task(NamedTuple):
    """Goals for one job. It may come back with the outcomes of only the first few."""

    work: Work
    assignments: list[Any]  # entries for play-outs

    @property
    def goals(self) -> list[Any]:
        return [assignment.goal for assignment in self.assignments]


@dataclass
class Schedule:
    """The state of a search. A checkpoint is a copy of it."""

    openers: list[Choice]  # all of them, open or not, most promising first
    proof: OpenGuesses  # it holds the best trees, wherever they were found
    proving: bool = True  # False while the proof waits for the first play-outs
    nodes: int = 0
    shortened: set[str] = field(default_factory=set)  # openers whose trees have their ties broken
    greedy_rules: set[str] = field(default_factory=set)  # that have been played
    greedy: Solved | None = None  # the best of their trees

    def __post_init__(self) -> None:
        self._opener = {choice.guess: choice for choice in self.openers}
        self.dealer, self.floor = Dealer(self.openers, self.proof), Floor(self.proof)
        self.openings = Openings(self.proof)
        self._due: list[Entry] | None = None  # of the play-outs. None: to be worked out again
        self._slow_openers = 0

    @classmethod
    def begin(
        cls,
        openers: list[Opener],
        top: int | None,
        known: Mapping[str, int] | None = None,
        cutoff: int = INFINITE,
    ) -> "Schedule":
        """For the best tree, or the best `top` openers. `known` has proven bounds for some."""
        keep, words = top or 1, [opener.word for opener in openers]
        place_of = {word: place for place, word in enumerate(sorted(words) if top else words)}
        known, all_kept = known or {}, keep >= len(openers) and cutoff == INFINITE
        choices = [
            Choice(word, place_of[word], max(bound, known.get(word, 0)), kind, screened=all_kept)
            for word, bound, kind in openers
        ]
        proof = OpenGuesses((choice for choice in choices if choice.bound < cutoff), cutoff, keep)
        return cls(choices, proof, proving=keep >= len(openers))  # then no cutoff is needed

    @property
    def best(self) -> list[Found]:
        return sorted(self.proof.best.values())

    @property
    def best_tree(self) -> Solved | None:
        """The cheapest tree of all. A greedy rule's counts only until the proof is finished."""
        trees = [Solved(cost, node) for cost, _, node in self.best[:1]]
        if self.greedy and not self.finished:
            trees.append(self.greedy)
        return min(trees, key=lambda tree: tree.cost, default=None)

    @property
    def finished(self) -> bool:
        return not self.proof.open

    @property
    def is_screened(self) -> bool:
        return all(choice.screened for choice in self.proof.open)

    def refute_all(self) -> None:
        """For a problem that has been shown in another way to have no tree."""
        for choice in self.openers:
            choice.bound, choice.groups = INFINITE, None
        self.proof.changed.update(self.proof.open)

    def bound_of(self, opener: str) -> int:
        """No tree with this opener costs less."""
        choice = self._opener.get(opener)
        if opener in self.proof.best and choice not in self.proof.open:
            return self.proof.best[opener].cost
        return choice.bound if choice else 0

    def settle(self, reply: Reply) -> None:
        """Add up what has been reported."""
        if self._due is None and (not self.proving or self.openings.entrants):
            self._due = self.openings.due(reply)
        self.proving |= self.openings.effort >= 0 or self._slow_openers >= MOST_SLOW_OPENERS
        for cost, _, node in self.floor.settle(reply):
            self.openings.offer(Solved(cost, node))
        self.proof.settle(reply)

    def next_task(self, work: Work, jobs: int, reply: Reply) -> Task | None:
        """Some goals that no job has, leaving some for the others."""
        assignments: list[Any] = []
        if work is Work.PLAY_OUTS:
            assignments = self._entries(jobs, reply)
        elif self.proving:
            assignments = (self.floor if work is Work.FLOOR else self.dealer).deal(jobs)
        return Task(work, assignments) if assignments else None

    def _entries(self, jobs: int, reply: Reply) -> list[Entry]:
        self._due = self._due or self.openings.due(reply)
        free = [entry for entry in self._due if not entry.owner.busy]
        entries = free[:: 2 * jobs - 1][:MOST_GOALS]  # neighbours are alike in size
        for entry in entries:
            entry.owner.busy = True
        return entries

    def report_greedy(self, rule: str, tree: Solved | None) -> None:
        self.greedy_rules.add(rule)
        if tree and tree.cost < (self.greedy.cost if self.greedy else self.proof.beta):
            self.greedy = tree
            if self.proof.keep < len(self.openers):
                self.openings.offer(tree)  # in vain if symmetry has left out its opener

    def report(self, task: Task, outcomes: list[Outcome], nodes: int) -> None:
        self.nodes += nodes
        if task.work is not Work.PLAY_OUTS:
            dealer = self.floor if task.work is Work.FLOOR else self.dealer
            dealer.report(task.assignments, outcomes)
            return
        self._due = None
        for entry in task.assignments:
            entry.owner.busy = False
        for entry, outcome in zip(task.assignments, outcomes, strict=False):
            entry.record(outcome)
            self._slow_openers += isinstance(outcome, Groups) and not entry.goal.path
