"""Runs optree on a row, as a whole process."""

import json
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from measuring.inputs import Inputs, plain
from measuring.markdown import duration, times
from measuring.processes import CORES, Failure, Timed, require_same, timed
from measuring.rows import Row


class Outcome(NamedTuple):
    proven: int | str | None  # The least cost, or "infeasible", if the run proved it.
    found: str  # What it found, in words.
    run: Timed
    depth: int | None = None
    extrapolated: bool = False

    @property
    def time(self) -> str:
        note = ", **extrapolated**" * self.extrapolated
        return "stopped at " * self.run.killed + duration(self.run.cpu_seconds) + note

    @property
    def memory(self) -> str:
        return f"{self.run.megabytes:,.0f} MB"


@dataclass
class Runner:
    inputs: Inputs
    limit: float | None = None  # This replaces the rows' own limits.
    finished: dict[tuple[str, ...], Timed] = field(default_factory=dict)

    def optree(
        self, row: Row, cores: Sequence[int] = CORES[:1], build: Path | None = None
    ) -> Outcome:
        """`build` is a folder with another optree, to run in place of this checkout's."""
        outcome = self._solve(row, cores, build)
        if not row.allowed or outcome.run.killed:
            return outcome
        arguments = f"{row.arguments} --time-limit {row.allowed * outcome.run.seconds:.1f}"
        limited = self._solve(row._replace(arguments=arguments), cores, build)
        ratio = limited.run.cpu_seconds / outcome.run.cpu_seconds
        return limited._replace(found=f"{limited.found}, in {ratio:.0%} of its time with no limit")

    def _solve(self, row: Row, cores: Sequence[int], build: Path | None) -> Outcome:
        program = [sys.executable, "-m", "optree", "solve", "--json", "--jobs", str(len(cores))]
        environment = {"PYTHONPATH": str(build)} if build else {}
        run = self.timed(program, row.arguments, row.limit, cores, environment)
        if run.killed:
            return Outcome(None, "", run)
        report = json.loads(run.output)
        status, cost = report["status"], report["cost"]
        if status == "infeasible":
            return Outcome(status, status, run)
        if status == "optimal":
            return Outcome(cost, str(cost), run, report["worst_case"])
        if "--time-limit" not in row.arguments:
            raise Failure(f"{row.name}: a run ended {status}")
        tree = cost if status == "feasible" else "no tree"
        return Outcome(None, f"{tree}, not proven: bound {report['lower_bound']}", run)

    def once(self, program: Sequence[str], arguments: str, limit: float) -> Timed:
        """Rows that ask a peer for the same work share one run of it."""
        key = (*program, arguments)
        if key not in self.finished:
            self.finished[key] = self.timed(program, arguments, limit)
        return self.finished[key]

    def timed(
        self,
        program: Sequence[str],
        arguments: str,
        limit: float,
        cores: Sequence[int] = CORES[:1],
        environment: Mapping[str, str] | None = None,
    ) -> Timed:
        """Each run has a new folder, so that it finds nothing that another left."""
        with tempfile.TemporaryDirectory() as folder:
            self.inputs.place(arguments, Path(folder))
            command = [*program, *plain(arguments).split()]
            return timed(command, Path(folder), cores, self.limit or limit, environment)


def speed_ratio(row: Row, ours: Outcome, other: Outcome) -> str:
    """The other's time over ours. A killed run gives only a bound, and two proofs must agree."""
    if None not in (ours.proven, other.proven):
        require_same(row.name, ours.proven, other.proven)
    if any(each.proven is None and not each.run.killed for each in (ours, other)):
        return ""
    if ours.run.killed and other.run.killed:
        return ""
    bound = "over " * other.run.killed + "under " * ours.run.killed
    return bound + times(other.run.cpu_seconds / ours.run.cpu_seconds)
