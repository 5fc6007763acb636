"""The same rows on this checkout and on another build of optree."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring.markdown import Cells
from measuring.processes import CORES
from measuring.rows import Row
from measuring.runs import Runner, speed_ratio


def against(
    rows: Iterable[Row], runner: Runner, build: Path, side_by_side: bool
) -> Iterator[Cells]:
    yield "row", "cost", "time", "memory", "its cost", "its time", "its memory", "ratio"
    cores = CORES[:1], CORES[1:2] if side_by_side else CORES[:1]
    for row in rows:
        with ThreadPoolExecutor(2) as pool:
            each = pool.map if side_by_side else map
            both = [*each(runner.optree, (row, row), cores, (None, build))]
        figures = (
            cell for outcome in both for cell in (outcome.found, outcome.time, outcome.memory)
        )
        yield row.name, *figures, speed_ratio(row, *both)
