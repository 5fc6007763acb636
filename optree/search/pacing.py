"""How a search shares its time between the proof, better trees and a better bound.

While the proof may finish, it gets nearly all of the time. So a limit of twice what it needs costs
little. Once most of the limit has passed, or the proof is far too slow to meet it, the time goes to
what a stopped search will show.
"""

import math
from collections import Counter

from optree.io.running import Clock
from optree.search.greedy.trees import strategies_for
from optree.search.request import Request
from optree.search.schedule.schedule import Schedule, Work

UNDISTURBED_SHARE = 0.6  # of a time limit, in which a proof with any hope goes on
TRIAL_SHARE = 0.1  # of a time limit, that a proof gets before it may be given up
HOPELESS = 5  # time limits that it must seem to need. The forecast is rough
STALLED = 0.001  # of a proof with no limit: until this is done, it may well be stopped

# The time for play-outs, as a multiple of that for the rest.
WITHOUT_A_LIMIT = 0.03
WITH_A_LIMIT = 0.1
WHILE_IN_DOUBT = 0.25  # there is no tree, or the proof has stalled
BEFORE_A_FIRST_TRY = 1.0  # there is no tree, and no opener has been played out
WHEN_STOPPING = 3.0

TASK_SECONDS = 1.0  # about the longest task. A short proof must not have to wait for one
GREEDY_SHARE = 0.02  # of one job's time, while the proof may finish
PATIENCE = 2.0  # seconds, after which a search with no good tree starts to look for one


class Pacing:
    """Make it once the tables are built."""

    def __init__(self, request: Request, clock: Clock) -> None:
        self._request, self._clock, self._began = request, clock, clock.seconds
        self._is_stopping = False
        self._seconds = Counter[Work]()  # of tasks, since that last changed
        self._running = Counter[Work]()
        self._rules = () if request.plain else strategies_for(request.problem)
        answers, guesses = len(request.problem.candidates), len(request.problem.game.guesses)
        self._rule_seconds = 0.005 + answers * (5e-5 + 5e-9 * guesses)  # roughly

    def work_wanted(self, schedule: Schedule) -> tuple[Work, ...]:
        """What a free job is to do. If the first kind has no goal for it, try the next."""
        if not schedule.proving:
            return (Work.PLAY_OUTS,)
        if self._request.plain:
            return (Work.PROOF,)
        if not self._is_stopping and self._will_be_stopped(schedule):
            self._is_stopping = True
            self._seconds.clear()
        seconds = {w: self._seconds[w] + TASK_SECONDS * self._running[w] for w in Work}
        played = seconds[Work.PLAY_OUTS]
        allowed = self._ratio(schedule) * (seconds[Work.PROOF] + seconds[Work.FLOOR])
        if not self._is_stopping:
            is_due = played + TASK_SECONDS * bool(schedule.best_tree) < allowed
            return (Work.PLAY_OUTS, Work.PROOF) if is_due else (Work.PROOF,)
        # A ranking shows exact costs, and a proof that is nearly done gives the best bound of all.
        goes_on = self._request.top or self._forecast(schedule) < self._clock.limit
        rest = (Work.PROOF,) if goes_on else (Work.FLOOR, Work.PROOF)
        return (Work.PLAY_OUTS, *rest) if played <= allowed else (*rest, Work.PLAY_OUTS)

    def note_start(self, work: Work) -> None:
        self._running[work] += 1

    def note_end(self, work: Work, began: float) -> None:
        self._running[work] -= 1
        self._seconds[work] += self._clock.seconds - began

    @property
    def _spent(self) -> float:
        return self._clock.seconds - self._began

    def _forecast(self, schedule: Schedule) -> float:
        """The seconds that the whole proof seems to need."""
        done = schedule.dealer.share_done
        return self._spent / done if done else math.inf

    def _will_be_stopped(self, schedule: Schedule) -> bool:
        limit = self._clock.limit
        if self._clock.seconds > UNDISTURBED_SHARE * limit:
            return True
        # With no tree there is no cutoff, and the proof's pace says little about what is to come.
        has_had_its_trial = self._spent > max(PATIENCE, TRIAL_SHARE * limit) and schedule.best_tree
        return bool(has_had_its_trial) and self._forecast(schedule) > HOPELESS * limit

    def _ratio(self, schedule: Schedule) -> float:
        if self._is_stopping:
            return WHEN_STOPPING
        if self._spent < PATIENCE:
            return 0
        if schedule.best_tree is None:
            return WHILE_IN_DOUBT if schedule.openings.effort >= 0 else BEFORE_A_FIRST_TRY
        if self._clock.limit < math.inf:
            return WITH_A_LIMIT
        return WHILE_IN_DOUBT if schedule.dealer.share_done < STALLED else WITHOUT_A_LIMIT

    def greedy_rule(self, schedule: Schedule) -> str | None:
        """The rule to play now, if it is time for one."""
        played, seconds = schedule.greedy_rules, self._spent
        has_good_tree = schedule.proof.best or schedule.greedy
        is_due = (
            self._is_stopping
            or (len(played) + 1) * self._rule_seconds < GREEDY_SHARE * seconds
            or (seconds > PATIENCE and not has_good_tree)
        )
        return next((rule for rule in self._rules if rule not in played), None) if is_due else None
