"""How the elapsed time falls as `--jobs` doubles."""

from collections.abc import Iterable, Iterator

from measuring.markdown import Cells, duration, times
from measuring.processes import CORES, require_same
from measuring.rows import Row
from measuring.runs import Runner


def scaling(rows: Iterable[Row], runner: Runner) -> Iterator[Cells]:
    yield "row", "jobs", "cost", "elapsed", "CPU time", "memory", "speed-up"
    counts = sorted({len(CORES), *(2**power for power in range(len(CORES).bit_length()))})
    for row in rows:
        alone = runner.optree(row)
        for jobs in counts:
            outcome = runner.optree(row, CORES[:jobs]) if jobs > 1 else alone
            speed_up = ""
            if None not in (alone.proven, outcome.proven):
                require_same(f"{row.name}, on 1 job and {jobs}", alone.proven, outcome.proven)
                speed_up = times(alone.run.seconds / outcome.run.seconds)
            elapsed = duration(outcome.run.seconds)
            yield row.name, jobs, outcome.found, elapsed, outcome.time, outcome.memory, speed_up
