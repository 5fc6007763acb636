"""One run of the search from beginning to end, whichever way it ends."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from optree.io.files import FilePath
from optree.io.progress import Progress
from optree.io.running import Clock
from optree.model.cost_text import cost_text
from optree.search.goals import Outcome, Solved, reply_for
from optree.search.pacing import Pacing
from optree.search.request import Request
from optree.search.scale import Scale
from optree.search.schedule.jobs import Jobs
from optree.search.schedule.runner import Runner, Stopped
from optree.search.schedule.schedule import Schedule, Task, Work
from optree.search.worker import Worker

TREELESS_SECONDS = 0.5  # once the tables are built, most searches have a tree well before this


class Run:
    """Drives a Schedule: hands its tasks to the jobs, saves it, and shows how far it has got."""

    def __init__(
        self, request: Request, clock: Clock, checkpoint: FilePath | None, progress: bool
    ) -> None:
        self.request, self.clock, self.scale = request, clock, Scale(request.problem)
        self.schedule: Schedule | None = None  # until the tables are built
        self.failure: Exception | None = None
        self._reply = partial(reply_for, request.problem.game)
        self._bar = Progress(request.title or "searching", None, "openers", shown=progress)
        self._playing_greedy = self._has_asked_if_lost = False
        self._checkpoint = None
        if checkpoint is not None:
            from optree.search.schedule.checkpoint import Checkpoint

            self._checkpoint = Checkpoint(checkpoint, request.problem, request.top)
            self.schedule = self._checkpoint.load()

    def search(self, start_jobs: Callable[[], Jobs]) -> None:
        """An error that comes once there is something to lose is kept in `failure`."""
        try:
            with suppress(Stopped), self._bar, closing(start_jobs()) as jobs:
                self._search(Runner(jobs, self.clock, self._tick))
        except KeyboardInterrupt:
            self.clock.interrupt()
        except Exception as error:
            if self.schedule is None:
                raise
            self.failure = error
        if self._checkpoint and self.schedule:
            self._checkpoint.save(self.schedule)

    def _search(self, runner: Runner) -> None:
        request, whole = self.request, self.scale.whole
        if self.schedule is None:
            openers = runner.call(Worker.openers, request.top is None)
            bounds, trees = self._checkpoint.head_start if self._checkpoint else ({}, ())
            # Where shares are rounded down, a bound on a true cost is none on the engine's.
            bounds = {} if self.scale.rounds else {**bounds, **request.known}
            known = {word: whole(bound) for word, bound in bounds.items()}
            self.schedule = Schedule.begin(openers, request.top, known, whole(request.cutoff))
            self.schedule.proving |= request.quick
            for tree in sorted(trees, key=lambda tree: -tree.cost):  # only a better one is kept
                self.schedule.report_greedy("stored", Solved(whole(tree.cost), tree.visit().node))
        self._pursue_goals(runner, self.schedule)
        if self.schedule.finished and not request.plain:
            self._break_ties(runner, self.schedule)

    def _pursue_goals(self, runner: Runner, schedule: Schedule) -> None:
        pacing = Pacing(self.request, self.clock)
        while True:
            schedule.settle(self._reply)
            if schedule.finished:
                return
            if self.request.quick and schedule.is_screened:
                return
            runner.prepare()
            self._ask_if_lost(runner, schedule, pacing)
            jobs = runner.jobs.count
            # A rule does not wait for a free job, which might take a second.
            if not self._playing_greedy and (rule := pacing.greedy_rule(schedule)):
                runner.start(partial(self._report_greedy, schedule, rule), Worker.greedy, rule)
                self._playing_greedy = True
            while runner.running < jobs and (task := self._next_task(schedule, pacing, jobs)):
                report = partial(self._report, schedule, pacing, task, self.clock.seconds)
                method = Worker.play if task.work is Work.PLAY_OUTS else Worker.pursue
                runner.start(report, method, task.goals)
            runner.wait()

    def _next_task(self, schedule: Schedule, pacing: Pacing, jobs: int) -> Task | None:
        for work in pacing.work_wanted(schedule):
            if task := schedule.next_task(work, jobs, self._reply):
                pacing.note_start(task)
                return task
        return None

    def _ask_if_lost(self, runner: Runner, schedule: Schedule, pacing: Pacing) -> None:
        """A search that finds no tree for a while may have none, which can be quicker to show."""
        if self._has_asked_if_lost or schedule.best_tree or pacing.spent < TREELESS_SECONDS:
            return
        self._has_asked_if_lost = True
        runner.start(lambda lost: schedule.refute_all() if lost else None, Worker.is_surely_lost)

    def _report(
        self,
        schedule: Schedule,
        pacing: Pacing,
        task: Task,
        began: float,
        result: tuple[list[Outcome], int],
    ) -> None:
        schedule.report(task, *result)
        pacing.note_end(task, began)

    def _report_greedy(self, schedule: Schedule, rule: str, tree: Solved | None) -> None:
        schedule.report_greedy(rule, tree)
        self._playing_greedy = False

    def _break_ties(self, runner: Runner, schedule: Schedule) -> None:
        problem, best = self.request.problem, schedule.proof.best
        forced = max(len(problem.start), bool(self.request.top or problem.openers))
        roots = [
            found.node for found in schedule.best if found.node.guess not in schedule.shortened
        ]
        for root, shortened in runner.map(Worker.shorten, roots, forced):
            found = best.pop(root.guess)
            best[shortened.guess] = found._replace(node=shortened)
            schedule.shortened.add(shortened.guess)

    def _tick(self) -> None:
        if self._checkpoint and self.schedule:
            self._checkpoint.save_if_due(self.schedule)
        if self._bar.is_due:
            self._show_progress()

    def _show_progress(self) -> None:
        schedule, problem = self.schedule, self.request.problem
        if schedule is None:
            self._bar.show(0)
            return

        def text(cost: int) -> str:
            return cost_text(self.scale.real(cost), problem)

        best = schedule.best_tree
        facts = f"best {best.node.guess} {text(best.cost)}" if best else "no tree yet"
        facts += f", bound {text(schedule.proof.bound)}"
        facts += ", breaking ties" * schedule.finished
        title = self.request.title
        self._bar.total = len(schedule.openers)
        settled = len(schedule.openers) - len(schedule.proof.open)
        self._bar.show(settled, f"{title}: {facts}" if title else facts)
