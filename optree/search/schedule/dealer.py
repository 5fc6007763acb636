"""Dealing out the goals of a proof to jobs, in the order that finishes it soonest."""

from collections.abc import Iterator
from itertools import islice

from optree.search.goals import Outcome
from optree.search.scale import INFINITE
from optree.search.schedule.forecast import share_done
from optree.search.schedule.work_tree import Assignment, Choice, OpenGuesses

MOST_GOALS, FEWEST_GOALS = 1024, 32  # the range of the limit on one task
MOST_SCREENED = 4096  # goals in one task
FIRST_BAND = 256  # openers that are searched in order of promise
BAND_GROWTH = 8  # each later band ends this many times further down that order


class Dealer:
    """For the open guesses of the first position. `openers` are the most promising first."""

    def __init__(self, openers: list[Choice], proof: OpenGuesses) -> None:
        self.proof = proof
        self._opener = {choice.guess: choice for choice in openers}
        self._by_kind = _sorted_by_kind(openers)
        self._in_turn = _in_bands(openers, max(FIRST_BAND, BAND_GROWTH * proof.keep))
        self._unscreened: list[Choice] | None = None  # in reverse. None: to be worked out again
        self._searched: set[Choice] = set()
        self._most_goals = MOST_GOALS
        self._goals_out = 0  # with jobs

    @property
    def share_done(self) -> float:
        """A hopeful guess at how much of the work that this began with is done."""
        return share_done(self.proof, len(self._searched - self.proof.open.keys()))

    def deal(self, jobs: int) -> list[Assignment]:
        """Some goals that no job has, leaving some for the others."""
        proof, leaders = self.proof, self._leaders()
        if leaders and any(proof.assignments(leaders)):
            count, most = sum(choice.goal_count() for choice in leaders), self._most_goals
            ready = proof.assignments(leaders)
        elif unscreened := self._to_screen():
            count, most, ready = len(unscreened), MOST_SCREENED, self._screening(unscreened)
        else:
            count, most = proof.goal_count() - self._goals_out, self._most_goals
            ready = proof.assignments(self._still_in_turn())
        share = -(-count // (2 * jobs - 1))
        assignments = list(islice(ready, max(1, min(share, most))))
        if assignments and assignments[0].goal.shallow:  # a sieve is quickest on many at once
            assignments += islice(ready, max(0, min(share, MOST_SCREENED) - len(assignments)))
        for assignment in assignments:
            assignment.owner.busy = True
        self._goals_out += len(assignments)
        return assignments

    def report(self, assignments: list[Assignment], outcomes: list[Outcome]) -> None:
        """There may be outcomes for only the first few."""
        self._goals_out -= len(assignments)
        for assignment in assignments:
            assignment.owner.busy = False
        for assignment, outcome in zip(assignments, outcomes, strict=False):
            assignment.record(outcome)
            if not assignment.goal.shallow:
                self._searched.add(assignment.trail[0][1])
        if any(isinstance(a.owner, Choice) and not a.owner.screened for a in assignments):
            self._unscreened = None
        # Goals that a job does not reach cost time to hand out, and no other job can have them.
        if len(outcomes) >= self._most_goals:
            self._most_goals = min(MOST_GOALS, 4 * self._most_goals)
        elif 4 * len(outcomes) < min(len(assignments), self._most_goals):
            self._most_goals = max(FEWEST_GOALS, self._most_goals // 2)

    def put_lowest_first(self) -> None:
        """Search the guesses in the order of their bounds, which raises the position's soonest."""
        self._in_turn.sort(key=lambda choice: choice.bound)

    def _still_in_turn(self) -> Iterator[Choice]:
        """The proof's open guesses, in the order in which to search them."""
        is_open = self.proof.open.__contains__
        if len(self._in_turn) > len(self.proof.open) + MOST_GOALS:
            self._in_turn = list(filter(is_open, self._in_turn))
        return filter(is_open, self._in_turn)

    def _leaders(self) -> list[Choice]:
        """The openers of the best trees. Solved first, they give the rest the lowest cutoff."""
        # A floor that is resumed knows only its open guesses.
        choices = (self._opener.get(found.node.guess) for found in sorted(self.proof.best.values()))
        return [choice for choice in choices if choice and choice in self.proof.open]

    def _to_screen(self) -> list[Choice]:
        """Once there is a cutoff, every opener gets a quick bound, with others of its kind."""
        proof = self.proof
        if len(proof.best) < proof.keep and proof.beta == INFINITE:
            return []
        if self._unscreened is None:
            self._by_kind = [c for c in self._by_kind if not c.screened and c in proof.open]
            self._unscreened = [choice for choice in reversed(self._by_kind) if not choice.busy]
        while self._unscreened and not self._needs_screening(self._unscreened[-1]):
            self._unscreened.pop()
        return self._unscreened

    def _needs_screening(self, choice: Choice) -> bool:
        return not choice.screened and not choice.busy and choice in self.proof.open

    def _screening(self, choices: list[Choice]) -> Iterator[Assignment]:
        for choice in filter(self._needs_screening, reversed(choices)):
            yield choice.assignment(((self.proof, choice),), (), self.proof.cutoff(choice))


def _sorted_by_kind(openers: list[Choice]) -> list[Choice]:
    return sorted(openers, key=lambda choice: -choice.kind)


def _in_bands(openers: list[Choice], first: int) -> list[Choice]:
    """The `first` most promising openers, and then the rest in ever wider bands, each by kind.

    The promising ones lower the cutoff. After them it matters more that an opener finds what the
    last one left in the memo, the store of cores and the processor's caches.
    """
    ordered = openers[:first]
    while len(ordered) < len(openers):
        ordered += _sorted_by_kind(openers[len(ordered) : BAND_GROWTH * len(ordered)])
    return ordered
