"""Raising the lower bound of a proof that will not finish.

The bound of a search is that of its lowest opener, so it gains nothing from finishing one. Instead
each pass proves that no opener is below a floor, a part of the way from the bound to the best tree.
That is a proof like any other, with a cutoff that is easier to meet. It takes the lowest openers
first, so the bound rises even if the pass is left unfinished.
"""

from optree.search.goals import Outcome
from optree.search.scale import INFINITE
from optree.search.schedule.dealer import Dealer
from optree.search.schedule.work_tree import Assignment, Choice, Found, OpenGuesses, Reply

FIRST_STEPS = 3  # a pass closes one part in this many of the gap, until one proves too slow
# A pass is too slow once it has taken so many tasks, and twice as many as came before it. Then its
# floor is halved, for it is better to raise many openers a little than a few of them far.
PATIENT_TASKS = 8


class Floor:
    """The pass that is under way, if any. It has copies of the proof's lowest openers."""

    def __init__(self, proof: OpenGuesses, guesses: OpenGuesses | None = None) -> None:
        self._proof, self._steps = proof, FIRST_STEPS
        self._tasks = self._patience = self._out = 0
        self._begin(guesses or OpenGuesses([]))

    def _begin(self, guesses: OpenGuesses) -> None:
        self.guesses, self._dealer = guesses, Dealer(list(guesses.open), guesses)
        self._dealer.put_lowest_first()
        self._original = {c.guess: c for c in self._proof.open} if guesses.open else {}
        self._patience = PATIENT_TASKS + 2 * self._tasks

    def deal(self, jobs: int) -> list[Assignment]:
        """Nothing, if there is no gap to close or it is infinite."""
        if not self.guesses.open and not self._out:
            low, high = self._proof.bound, self._ceiling
            if not low < high < INFINITE:
                return []
            floor = low - (low - high) // self._steps
            lowest = (c for c in self._proof.open if c.bound < floor)
            copies = [Choice(c.guess, c.place, c.bound, c.kind, c.screened) for c in lowest]
            self._begin(OpenGuesses(copies, floor))
        assignments = self._dealer.deal(jobs)
        self._out += bool(assignments)
        return assignments

    def report(self, assignments: list[Assignment], outcomes: list[Outcome]) -> None:
        self._dealer.report(assignments, outcomes)
        self._out, self._tasks = self._out - 1, self._tasks + 1
        if assignments[0].goal.screens_an_opener:
            self._dealer.put_lowest_first()
        else:
            self._patience -= 1
        if self._patience < 0 and self.guesses.open:
            self.guesses.beta -= (self.guesses.beta - self.guesses.bound) // 2
            self._steps, self._patience = 2 * self._steps, PATIENT_TASKS + self._tasks // 2

    def settle(self, reply: Reply) -> list[Found]:
        """Pass the new bounds on to the proof. Returns any trees that were below the floor."""
        if not self.guesses.open:
            return []
        self.guesses.beta = min(self.guesses.beta, self._ceiling)
        changed = [*self.guesses.changed, *self.guesses.split]
        found = self.guesses.settle(reply)
        for copy in changed:
            if (choice := self._original.get(copy.guess)) and copy.bound > choice.bound:
                choice.bound = copy.bound
                self._proof.changed[choice] = None
        return found

    @property
    def _ceiling(self) -> int:
        return min([self._proof.beta, *(found.cost for found in self._proof.best.values())])
