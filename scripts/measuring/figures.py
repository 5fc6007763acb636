"""The table of today's figures, beside the peers, and the journal from which a run resumes."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from measuring.inputs import plain
from measuring.markdown import Cells, write_table
from measuring.peers import PEERS
from measuring.rows import Row
from measuring.runs import Runner, speed_ratio
from optree import InputError
from optree.io.files import write_text

HEADER = ("row", "`optree solve`", "cost", "time", "memory", "peer's time", "ratio")
HEADLINE = ("`optree solve`", "time", "peer's time", "ratio")


class Journal:
    """The rows that are done. It is saved after each, with what must not differ between them."""

    def __init__(self, path: Path, conditions: list[str], resume: bool) -> None:
        self._path, self._conditions = path, conditions
        self.done: dict[str, dict] = {}
        if resume and path.exists():
            saved = json.loads(path.read_text(encoding="utf-8"))
            if saved["conditions"] != conditions:
                raise InputError(f"{path} is from other code or another machine: drop --resume")
            self.done = saved["done"]

    def add(self, name: str, work: str, cells: Cells) -> None:
        self.done[name] = {"work": work, "cells": dict(zip(HEADER, cells, strict=True))}
        self._path.parent.mkdir(exist_ok=True)
        write_text(self._path, json.dumps({"conditions": self._conditions, "done": self.done}))

    def table(self, rows: Iterable[Row], columns: tuple[str, ...] = HEADER) -> list[Cells]:
        done = (self.done[row.name]["cells"] for row in rows if row.name in self.done)
        return [columns, *([cells[column] for column in columns] for cells in done)]


def measure(
    rows: Iterable[Row], runner: Runner, programs: Mapping[str, str], journal: Journal
) -> Iterator[Cells]:
    yield HEADER
    for row in rows:
        program = programs.get(row.peer.partition(" ")[0])
        work = repr((row, runner.limit, program))
        if journal.done.get(row.name, {}).get("work") != work:
            journal.add(row.name, work, _cells(row, runner, program))
        yield [*journal.done[row.name]["cells"].values()]


def _cells(row: Row, runner: Runner, program: str | None) -> Cells:
    ours = runner.optree(row)
    cells = row.name, f"`{plain(row.arguments)}`", ours.found, ours.time, ours.memory
    if not program:
        return *cells, "", ""
    name, _, arguments = row.peer.partition(" ")
    peers = PEERS[name](runner, program, arguments, row, ours)
    return *cells, f"{name}: {peers.time}", speed_ratio(row, ours, peers)


def publish(rows: Iterable[Row], journal: Journal, machine: str, root: Path) -> None:
    """The README gets its figures from the same run, so the two cannot disagree."""
    write_table(root / "docs/benchmark.md", f"On {machine}:", journal.table(rows))
    caption = f"Proofs on one core of {machine}, from [the benchmark](docs/benchmark.md):"
    headlines = journal.table((row for row in rows if row.headline), HEADLINE)
    write_table(root / "README.md", caption, headlines)
