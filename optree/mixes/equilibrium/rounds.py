"""The rounds that bring the two bounds together: a linear program, then a search against it."""

import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from optree.io.numbers import INF, Cost, exact
from optree.io.progress import Progress
from optree.io.running import Clock
from optree.mixes.equilibrium.checkpoint import Checkpoint, State
from optree.mixes.equilibrium.program import Program, Solution
from optree.mixes.equilibrium.result import are_within
from optree.mixes.equilibrium.setter import Floats, Setter
from optree.mixes.mix import Mix
from optree.mixes.replay import check_mix
from optree.model.problem import Problem
from optree.search.api import Searches
from optree.search.report import Report
from optree.search.request import Request

ROUND_TOTAL = 720_720  # every number up to 16 divides it, so simple fractions come out exactly
LARGEST_TOTAL = ROUND_TOTAL * 10**6
# Many small rounds need fewer searches than a few large ones, as the setter moves in between.
OLD_OPENERS, NEW_OPENERS = 8, 4  # searched in a round: from the mix, and from outside it
MANY_OPENERS = 1024  # with fewer, the proof itself is as quick as a trial
TRIAL_TREES = 8  # a trial keeps the best tree of each of this many openers
# A trial's seconds: the least, and for each pair of an answer and an opener. Play-outs need about
# that long to race the openers, which is a small part of what a proof takes.
SHORTEST_TRIAL, TRIAL_PACE = 2.0, 1.5e-6
RETRY_ROUNDS = 50  # before an opener that the mix has no use for counts as new again
IDLE_ROUNDS = 8  # after which a large program forgets a guess
LEAST_STEP = 0.1
PROOF_SHARE = 0.4  # of a time limit, kept for a proof until one has been timed
HOPE = 0.75  # of the gap: a proof often finds a tree that the rounds have missed
STUCK_ROUNDS = 4  # in a row that change nothing
NOISE = 1e-9  # relative: floats this close are equal


class Rounds:
    def __init__(
        self,
        setter: Setter,
        gap: float,
        searches: Searches,
        clock: Clock,
        checkpoint: Checkpoint | None,
    ) -> None:
        self._setter, self._gap, self._searches, self._clock = setter, gap, searches, clock
        self._checkpoint = checkpoint
        self.state = (checkpoint and checkpoint.load(setter)) or State.begin(setter)
        self._upper = math.inf  # of the best mix, in floats
        self._trial_ended = 0.0  # on the clock
        self._replayed: tuple[Mix, Cost] | None = None
        self._proof_seconds = PROOF_SHARE * clock.limit if clock.limit < math.inf else 0
        # Rounding to this total moves a cost by much less than the gap.
        spread = max((w for w in setter.problem.weights.values if w != INF), default=0)
        wanted = spread * math.sqrt(len(setter.problem.candidates)) * 10 / max(gap, 1e-300)
        self._total = ROUND_TOTAL
        while self._total < min(wanted, LARGEST_TOTAL):
            self._total *= 10

    def run(self, bar: Progress) -> None:
        """Go on until the gap is closed, the time is up, or floats can do no more."""
        try:
            self._play_rounds(bar)
        except Exception:
            if self.state.known.root.guesses:  # the latest trees are not yet part of any mix
                program = Program(self.state.known, self._setter)
                self._improve_mix(program, self._choose_favourite(program, self.state.favourite))
            raise
        finally:
            self._save()

    def _play_rounds(self, bar: Progress) -> None:
        state, query, marks = self.state, self.state.favourite, []
        tried = None  # the weights of the last trial
        if state.is_proving:
            self._prove(bar)
        while state.known.root.guesses:
            began = self._clock.seconds
            # 1. Solve the game of the known trees. Its mix gives the upper bound.
            program = Program(state.known, self._setter)
            estimate = self._choose_favourite(program, query)
            solution = self._improve_mix(program, estimate)
            self._save(only_if_due=True)
            if self._clock.is_up or self._is_closed():
                break
            bounds = f"the value is about {float(state.lower):.4f} to {self._upper:.4f}"
            bar.show(state.rounds, f"{bounds} (a proof may show {estimate:.4f})")
            marks.append((state.known.additions, state.favourite, self._upper))
            is_stuck = marks[-STUCK_ROUNDS:].count(marks[-1]) == STUCK_ROUNDS

            # 2. Prove a lower bound, if it may close the gap or there is little time left.
            is_close = self._upper - estimate <= HOPE * self._gap + NOISE * self._upper
            is_late = self._clock.left <= self._proof_seconds + 4 * (self._clock.seconds - began)
            if (is_close or is_late or is_stuck) and estimate > state.lower and not state.is_proven:
                state.estimate, query = estimate * (1 + NOISE), state.favourite
                if is_late or is_stuck or tried == query or not self._needs_trial:
                    self._prove(bar)
                else:
                    self._try_out(tried := query, estimate)
            elif is_stuck:
                break
            elif self._is_trial_due and tried != state.favourite:
                self._try_out(tried := (query := state.favourite), estimate * (1 + NOISE))
            else:
                # 3. Otherwise find trees that do better against what the setter would now try.
                query = self._towards(solution.chances)
                self._search(query, program, solution)

    def best_mix(self) -> tuple[Mix, Cost] | None:
        """The best mix so far, and the exact cost of its dearest answer by the checker's replay."""
        if self._replayed is None and self.state.known.root.guesses:
            mix = self.state.known.mix(self._setter.is_symmetric)
            report = check_mix(mix)
            if report.upper is None or report.upper < self.state.lower:
                raise AssertionError(report.error or "the mix costs less than the lower bound")
            self._replayed = mix, report.upper
        return self._replayed

    def _is_closed(self) -> bool:
        if self._upper - self.state.lower > self._gap + NOISE * self._upper:
            return False
        best = self.best_mix()
        return best is not None and are_within(self.state.lower, best[1], self._gap)

    def _choose_favourite(self, program: Program, query: list[int]) -> float:
        """Keep the weights that the known trees do worst against, and return that cost."""
        state = self.state
        old, new = (program.reply(self._setter.chances(w)) for w in (state.favourite, query))
        if new > old * (1 + NOISE):
            state.favourite, state.is_proven = query, False
            state.step = min(1, state.step * 1.5)
        elif query != state.favourite:
            state.step = max(LEAST_STEP, state.step * 0.6)
        return new if query == state.favourite else old

    def _improve_mix(self, program: Program, estimate: float) -> Solution:
        if self._upper == math.inf and any(guess.weight for guess in program.guesses):
            saved = np.array([guess.weight for guess in program.guesses], np.float64)
            self._upper = program.upper(program.policy(saved))
        solution = program.solve(max(self._gap / 8, (self._upper - estimate) / 20), self._clock)
        weights = program.rounded(solution.policy, self._total)
        upper = program.upper(program.policy(weights.astype(np.float64)))
        is_better = upper < self._upper
        if is_better:
            self._upper, self._replayed = upper, None
        flows = program.flows(solution.policy)
        for guess, weight, flow in zip(program.guesses, weights.tolist(), flows, strict=True):
            guess.idle = 0 if weight and flow > NOISE else guess.idle + 1
            if is_better:
                guess.weight = weight
        return solution

    def _towards(self, chances: Floats) -> list[int]:
        """Weights part of the way from the favourite. The program's own swing too widely."""
        step, favourite = self.state.step, self._setter.chances(self.state.favourite)
        return self._setter.rounded(favourite + step * (chances - favourite), self._total)

    def _search(self, weights: list[int], program: Program, solution: Solution) -> None:
        """Add the best trees against `weights` for some of the openers."""
        state, problem = self.state, self._setter.weighted(weights)
        state.rounds += 1
        if problem.start:
            self._find(Request(problem))
        else:
            old, new = self._openers(weights, solution)
            state.searched_in |= dict.fromkeys(old + new, state.rounds)
            self._find(Request(problem.replace(openers=old), len(old)))
            if new:  # a poor opener is quick to refute, and slow to solve
                cutoff = math.ceil(self._upper * _total_weight(problem))
                self._find(Request(problem.replace(openers=new), len(new), cutoff=cutoff))
        if not program.is_small:
            state.known.forget(IDLE_ROUNDS)

    @property
    def _needs_trial(self) -> bool:
        return len(self._setter.openers) > MANY_OPENERS

    @property
    def _is_trial_due(self) -> bool:
        """Trials get up to half of the time, so that the setter cannot stray far between them."""
        return self._needs_trial and self._clock.seconds > self._trial_ended + self._trial_seconds

    @property
    def _trial_seconds(self) -> float:
        pairs = len(self._setter.problem.candidates) * len(self._setter.openers)
        return max(SHORTEST_TRIAL, TRIAL_PACE * pairs)

    def _try_out(self, weights: list[int], estimate: float) -> None:
        """Search all the openers for a short time. A far better tree spares a useless proof.

        The setter soon exploits the openers that the rounds try, and those that punish it for that
        may have little entropy. Play-outs find them.
        """
        problem = self._setter.weighted(weights).replace(openers=self._setter.openers)
        request = Request(problem, TRIAL_TREES, cutoff=math.ceil(estimate * _total_weight(problem)))
        self._find(request, Clock(min(self._trial_seconds, self._clock.left)))
        self._trial_ended = self._clock.seconds

    def _find(self, request: Request, clock: Clock | None = None) -> None:
        if failure := self._report_of(request, clock).failure:
            raise failure

    def _report_of(
        self,
        request: Request,
        clock: Clock | None = None,
        checkpoint: Path | None = None,
        shown: bool = False,
    ) -> Report:
        """Search, and add the trees to those known. Look at the report's `failure`.

        A search with a `clock` of its own expects to be stopped, and so works on its trees.
        """
        request, clock = replace(request, plain=clock is None), clock or self._clock
        report = self._searches.search(request, clock, checkpoint=checkpoint, progress=shown)
        for tree in report.trees.values():
            self.state.known.add(tree.visit().node)
        return report

    def _openers(self, weights: list[int], solution: Solution) -> tuple[list[str], list[str]]:
        """The openers of the mix that are most due, and the most promising of the others."""
        state = self.state

        def age(word: str) -> float:
            return state.rounds - state.searched_in.get(word, -RETRY_ROUNDS)

        chances = zip(state.known.root.guesses, solution.policy, strict=False)
        due = {word: chance * age(word) ** 2 for word, chance in chances if chance > NOISE}
        old = sorted(due, key=lambda word: -due[word])[:OLD_OPENERS]
        others = [word for word in self._setter.openers if word not in due]
        if len(others) < 2 * NEW_OPENERS:  # these would include the worst, so leave them to proofs
            return old, []
        others = self._setter.promising(weights, others)
        others.sort(key=lambda word: -min(age(word), RETRY_ROUNDS))
        return old, others[:NEW_OPENERS]

    def _prove(self, bar: Progress) -> None:
        """Search all the openers against the favourite weights, for a lower bound."""
        state, checkpoint, began = self.state, self._checkpoint, self._clock.seconds
        problem = self._setter.weighted(state.favourite)
        if self._setter.is_symmetric:
            problem = problem.replace(openers=self._setter.openers)
        if checkpoint and not (state.is_proving and checkpoint.exists):
            checkpoint.drop_search()
        state.is_proving = True
        self._save()
        total = _total_weight(problem)
        cutoff = INF if state.estimate is None else math.floor(state.estimate * total) + 1
        path = checkpoint.search_path if checkpoint else None
        request = Request(problem, cutoff=cutoff, title="proving")
        report = self._report_of(request, checkpoint=path, shown=bar.shown)
        bound = report.lower_bound
        lower = INF if bound == INF else exact(Fraction(bound) / total)
        if lower > state.lower:
            state.lower, state.weights = lower, state.favourite
        if report.failure:
            raise report.failure
        if report.finished:
            state.is_proving, state.is_proven = False, True
            if state.rounds:
                self._proof_seconds = 1.5 * (self._clock.seconds - began)
            if checkpoint:
                checkpoint.drop_search()

    def _save(self, *, only_if_due: bool = False) -> None:
        if self._checkpoint and (self._checkpoint.is_due or not only_if_due):
            self._checkpoint.save(self.state)


def _total_weight(problem: Problem) -> int:
    return sum(problem.game.whole_weight_of[word] for word in problem.candidates)
