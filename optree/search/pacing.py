"""How a search shares its time between the proof, better trees and a better bound.

While the proof may finish, it gets nearly all of the time. So a limit of twice what it needs costs
little. Once the proof seems too slow to meet the limit, the time goes to what a stopped search will
show. The forecast is rough, so the earlier that is, the slower the proof must seem.
"""

import math
from collections import Counter, defaultdict

from optree.io.running import Clock
from optree.search.greedy.trees import strategies_for
from optree.search.request import Request
from optree.search.schedule.schedule import Schedule, Task, Work

# Shares of a time limit. After each, more proofs are given up.
TRIAL_SHARE = 0.1  # those that seem to need HOPELESS times the limit
UNDISTURBED_SHARE = 0.6  # those that seem to need more than the limit
LAST_SHARE = 0.9  # all, so that there is time to raise the bound

HOPELESS = 2  # after the trial, a forecast is seldom too long by more than a half
TRIAL_TASKS = 6  # for each job. The first few only split up the work, and show no progress
STALLED = 0.001  # of a proof with no limit: until this is done, it may well be stopped

# The time for play-outs, as a multiple of that for the rest.
WITHOUT_A_LIMIT = 0.03
WITH_A_LIMIT = 0.1
WHILE_IN_DOUBT = 0.25  # there is no tree, or the proof has stalled
BEFORE_A_FIRST_TRY = 1.0  # there is no tree, and no opener has been played out
WHEN_STOPPING = 3.0

TASK_SECONDS = 1.0  # about the longest task. A short proof must not have to wait for one
SLOW_RULE = 5.0  # seconds. In so large a game, play-outs have a far better tree sooner
NEXT_EFFORT = 2  # the next effort of the play-outs takes about this many times all before it
GREEDY_SHARE = 0.02  # of one job's time, while the proof may finish
PATIENCE = 2.0  # seconds, after which a search with no good tree starts to look for one


class Pacing:
    """Make it once the tables are built."""

    def __init__(self, request: Request, clock: Clock) -> None:
        self._request, self._clock, self._began = request, clock, clock.seconds
        self._is_stopping = False
        self._seconds = defaultdict[Work, float](float)  # of tasks, since that last changed
        self._running = Counter[Work]()
        self._search_seconds = 0.0  # of the proof's tasks, but for the openers' quick bounds
        self._search_tasks = 0.0  # how many of those each job has done
        # Where an answer may give several replies, a poor rule's tree is vast, and slow to build.
        plays_rules = request.problem.game.is_certain and not request.plain
        self._rules = strategies_for(request.problem) if plays_rules else ()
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
            coming = min(TASK_SECONDS, NEXT_EFFORT * played) if schedule.best_tree else 0
            is_due = played + coming < allowed
            return (Work.PLAY_OUTS, Work.PROOF) if is_due else (Work.PROOF,)
        # A ranking shows exact costs, which only the proof gives.
        rest = (Work.PROOF,) if self._request.top else (Work.FLOOR, Work.PROOF)
        return (Work.PLAY_OUTS, *rest) if played <= allowed else (*rest, Work.PLAY_OUTS)

    def note_start(self, task: Task) -> None:
        self._running[task.work] += 1

    def note_end(self, task: Task, began: float) -> None:
        seconds = self._clock.seconds - began
        self._seconds[task.work] += seconds
        if task.work is Work.PROOF and not task.assignments[0].goal.screens_an_opener:
            self._search_seconds += seconds
            self._search_tasks += 1 / self._running.total()
        self._running[task.work] -= 1

    @property
    def spent(self) -> float:
        """The seconds since the tables were built."""
        return self._clock.seconds - self._began

    def _forecast(self, schedule: Schedule) -> float:
        """When the proof seems likely to end. The time for quick bounds will not come again."""
        done = schedule.dealer.share_done
        if not (done and self._search_seconds):
            return math.inf
        searched = self.spent * self._search_seconds / sum(self._seconds.values())
        return self._clock.seconds + searched * (1 - done) / done

    def _will_be_stopped(self, schedule: Schedule) -> bool:
        seconds, limit = self._clock.seconds, self._clock.limit
        if seconds > UNDISTURBED_SHARE * limit:
            return seconds > LAST_SHARE * limit or self._forecast(schedule) > limit
        if self.spent <= TRIAL_SHARE * limit or self._search_tasks < TRIAL_TASKS:
            return False
        # With no tree there is no cutoff, and the proof's pace says little about what is to come.
        return schedule.best_tree is not None and self._forecast(schedule) > HOPELESS * limit

    def _ratio(self, schedule: Schedule) -> float:
        if self._is_stopping:
            return WHEN_STOPPING
        if self.spent < min(PATIENCE, TRIAL_SHARE * self._clock.limit):
            return 0
        if schedule.best_tree is None:
            return WHILE_IN_DOUBT if schedule.openings.effort >= 0 else BEFORE_A_FIRST_TRY
        if self._clock.limit < math.inf:
            return WITH_A_LIMIT
        return WHILE_IN_DOUBT if schedule.dealer.share_done < STALLED else WITHOUT_A_LIMIT

    def greedy_rule(self, schedule: Schedule) -> str | None:
        """The rule to play now, if it is time for one."""
        played, seconds = schedule.greedy_rules, self.spent
        has_good_tree = schedule.proof.best or schedule.greedy
        if self._rule_seconds > SLOW_RULE and (has_good_tree or seconds < self._rule_seconds):
            return None
        is_due = (
            self._is_stopping
            or (len(played) + 1) * self._rule_seconds < GREEDY_SHARE * seconds
            or (seconds > PATIENCE and not has_good_tree)
        )
        return next((rule for rule in self._rules if rule not in played), None) if is_due else None
