"""Which goals to pursue next, and all that has been learnt from those before.

The proof settles every opener. Narrowed rounds search a few openers with a few guesses in each
position. They prove nothing, but their trees are real: they give the proof a cutoff, and a stopped
search something to save. Nothing here knows of threads or of time.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from optree.search.goals import Goal, Opener, Outcome, Solved
from optree.search.scale import INFINITE
from optree.search.schedule.work_tree import Assignment, Choice, Found, OpenGuesses, Reply

# For each narrowed round: the guesses tried in each position, and the openers tried.
ROUNDS = ((1, 1), (2, 8), (4, 32), (16, 8), (16, 64), (16, 256), (64, 8), (16, 2048), (256, 32))
QUICK_ROUNDS = 2  # these come before the proof, which gains more from their cutoff than they cost
MOST_STALE_ROUNDS = 3  # in a row that bring no better tree
MOST_GOALS, FEWEST_GOALS = 1024, 32  # the range of the limit on one task
MOST_SCREENED = 4096  # goals in one task
FIRST_BAND = 256  # openers that are searched in order of promise
BAND_GROWTH = 8  # each later band ends this many times further down that order


class Task(NamedTuple):
    """Goals for one job. It may come back with the outcomes of only the first few."""

    assignments: list[Assignment]
    narrowed: bool

    @property
    def goals(self) -> list[Goal]:
        return [assignment.goal for assignment in self.assignments]


@dataclass
class Schedule:
    """The state of a search. A checkpoint is a copy of it."""

    openers: list[Choice]  # all of them, open or not, most promising first
    proof: OpenGuesses  # it holds the best trees, wherever they were found
    narrowed: OpenGuesses | None = None  # the round that is under way
    rounds: int = 0  # that have ended
    stale_rounds: int = 0
    nodes: int = 0
    shortened: set[str] = field(default_factory=set)  # openers whose trees have their ties broken
    greedy_rules: set[str] = field(default_factory=set)  # that have been played
    greedy: Solved | None = None  # the best of their trees

    def __post_init__(self) -> None:
        self._opener = {choice.guess: choice for choice in self.openers}
        self._by_kind = _sorted_by_kind(self.openers)
        self._in_turn = _in_bands(self.openers, max(FIRST_BAND, BAND_GROWTH * self.proof.keep))
        self._unscreened: list[Choice] | None = None  # in reverse. None: to be worked out again
        self._most_goals = MOST_GOALS
        self._goals_out = {False: 0, True: 0}  # with jobs, by whether they are narrowed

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
        return cls(choices, OpenGuesses((c for c in choices if c.bound < cutoff), cutoff, keep))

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
    def proving(self) -> bool:
        """False while the proof waits for a narrowed round."""
        if self.proof.keep < len(self.openers):
            return self.rounds >= QUICK_ROUNDS
        # No cutoff is needed. But if a lone opener turns out slow, find some tree to save.
        return self.rounds > 0 or len(self.openers) > 1 or not self.openers[0].groups

    @property
    def worth_narrowing(self) -> bool:
        hopeful = self.stale_rounds < MOST_STALE_ROUNDS or not self.proof.best
        return hopeful and self.rounds < len(ROUNDS) and not self.finished

    @property
    def is_screened(self) -> bool:
        return all(choice.screened for choice in self.proof.open)

    def skip_rounds(self) -> None:
        self.rounds = len(ROUNDS)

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

    def settle(self, reply: Reply, narrow: bool = False) -> None:
        """Add up what has been reported. With `narrow`, go on to rounds beyond the quick ones."""
        while True:
            if self.narrowed:
                for cost, _, node in self.narrowed.settle(reply):
                    if self._offer(Solved(cost, node)):
                        self.stale_rounds = -1  # the end of this round makes it 0
                if not self.narrowed.open:
                    self.narrowed, self.rounds = None, self.rounds + 1
                    self.stale_rounds += 1
            if self.proving or self.proof.keep >= len(self.openers):
                self.proof.settle(reply)
            if self.narrowed or not self.worth_narrowing or (self.proving and not narrow):
                return
            self.narrowed = self._next_round()

    def _offer(self, tree: Solved) -> bool:
        """Give the proof a tree as a cutoff. True if it is better than one that it had."""
        choice, rival = self._opener.get(tree.node.guess), self.proof.best.get(tree.node.guess)
        if choice is None or not self.proof.offer(choice, *tree):
            return False
        choice.screened = True  # no quick bound can refute it
        return rival is None or tree.cost < rival.cost

    def _next_round(self) -> OpenGuesses:
        proof = self.proof
        count = ROUNDS[self.rounds][1] + 2 * (proof.keep - 1) * bool(self.rounds)
        chosen = [*(c for c in proof.open if c.guess in proof.best), *islice(proof.open, count)]
        choices = [Choice(c.guess, c.place, c.bound) for c in dict.fromkeys(chosen)]
        return OpenGuesses(choices, proof.beta, proof.keep, proof.best.values())

    def next_task(self, jobs: int, narrowed: bool = False) -> Task | None:
        """Some goals of the proof or of the round that no job has, leaving some for the others."""
        guesses = self.narrowed if narrowed else self.proof
        if guesses is None or not (narrowed or self.proving):
            return None
        leaders = [] if narrowed else self._leaders()
        if leaders and any(guesses.assignments(0, leaders)):
            count, most = sum(choice.goal_count() for choice in leaders), self._most_goals
            ready = guesses.assignments(0, leaders)
        elif not narrowed and (unscreened := self._to_screen()):
            count, most, ready = len(unscreened), MOST_SCREENED, self._screening(unscreened)
        else:
            count, most = guesses.goal_count() - self._goals_out[narrowed], self._most_goals
            if narrowed:
                ready = guesses.assignments(ROUNDS[self.rounds][0])
            else:
                ready = guesses.assignments(0, self._still_in_turn())
        share = -(-count // (2 * jobs - 1))
        assignments = list(islice(ready, max(1, min(share, most))))
        if assignments and assignments[0].goal.shallow:  # a sieve is quickest on many at once
            assignments += islice(ready, max(0, min(share, MOST_SCREENED) - len(assignments)))
        for assignment in assignments:
            assignment.owner.busy = True
        self._goals_out[narrowed] += len(assignments)
        return Task(assignments, narrowed) if assignments else None

    def _still_in_turn(self) -> Iterator[Choice]:
        """The proof's open guesses, in the order in which to search them."""
        is_open = self.proof.open.__contains__
        if len(self._in_turn) > len(self.proof.open) + MOST_GOALS:
            self._in_turn = list(filter(is_open, self._in_turn))
        return filter(is_open, self._in_turn)

    def _leaders(self) -> list[Choice]:
        """The openers of the best trees. Solved first, they give the rest the lowest cutoff."""
        choices = (self._opener[found.node.guess] for found in self.best)
        return [choice for choice in choices if choice in self.proof.open]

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
            yield choice.assignment(((self.proof, choice),), (), self.proof.cutoff(choice), 0)

    def report_greedy(self, rule: str, tree: Solved | None) -> None:
        self.greedy_rules.add(rule)
        if tree and tree.cost < (self.greedy.cost if self.greedy else self.proof.beta):
            self.greedy = tree
            if self.proof.keep < len(self.openers):
                self._offer(tree)  # in vain if symmetry has left out its opener

    def report(self, task: Task, outcomes: list[Outcome], nodes: int) -> None:
        self.nodes += nodes
        self._goals_out[task.narrowed] -= len(task.assignments)
        for assignment in task.assignments:
            assignment.owner.busy = False
        for assignment, outcome in zip(task.assignments, outcomes, strict=False):
            assignment.record(outcome)
        if any(isinstance(a.owner, Choice) and not a.owner.screened for a in task.assignments):
            self._unscreened = None
        # Goals that a job does not reach cost time to hand out, and no other job can have them.
        if len(outcomes) >= self._most_goals:
            self._most_goals = min(MOST_GOALS, 4 * self._most_goals)
        elif 4 * len(outcomes) < min(len(task.assignments), self._most_goals):
            self._most_goals = max(FEWEST_GOALS, self._most_goals // 2)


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
