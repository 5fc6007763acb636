"""The files that the rows name: seeded ones that are made here, and those that the user has."""

import csv
import io
import random
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring.commits import ROOT
from measuring.sample_tables import sorting_records, yes_no_records
from optree import Game

SEED = 1
FILE = re.compile(r"\{(.*?)\}")
HEAVIEST = 10**6  # Weights up to this are whole, and small enough that no commit rounds them.


def salet_and(count: int) -> list[str]:
    """The best opener of Wordle, and then random ones."""
    others = sorted(Game.named("wordle").allowed - {"salet"})
    return ["salet", *random.Random(SEED).sample(others, count)]


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _in_eight_levels() -> str:
    rng = random.Random(SEED)
    return _lines(f"{word},{rng.randint(1, 8)}" for word in Game.named("wordle").answers)


def _by_zipfs_law() -> str:
    answers = sorted(Game.named("wordle").answers)
    order = random.Random(SEED).sample(answers, len(answers))
    return _lines(f"{word},{round(HEAVIEST / rank)}" for rank, word in enumerate(order, 1))


def _table(rows: int, tests: int, share: float) -> str:
    return _csv(yes_no_records(rows, tests, share, random.Random(0)))


def _csv(records: Sequence[dict[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, records[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


MADE: dict[str, Callable[[], str]] = {
    "wordle-answers.txt": lambda: _lines(Game.named("wordle").answers),
    "wordle-guesses.txt": lambda: _lines(Game.named("wordle").guesses),
    "salet.txt": lambda: _lines(salet_and(0)),
    "salet+20.txt": lambda: _lines(salet_and(20)),
    "salet+100.txt": lambda: _lines(salet_and(100)),
    "weights-1-to-8.txt": _in_eight_levels,
    "weights-zipf.txt": _by_zipfs_law,
    "random-24x14.csv": lambda: _table(24, 14, 0.5),
    "random-100x30.csv": lambda: _table(100, 30, 0.5),
    "random-5000x200.csv": lambda: _table(5000, 200, 0.5),
    "sparse-150x60.csv": lambda: _table(150, 60, 0.1),
    "sparse-300x100.csv": lambda: _table(300, 100, 0.05),
    "sorting-8.csv": lambda: _csv(sorting_records(8)),
}


def _made(name: str) -> bytes:
    return MADE[name]().encode()


def _made_apart(name: str) -> bytes:
    """In another process, since Linux counts this one's peak memory in that of its children."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(_made, name).result()


def plain(arguments: str) -> str:
    return FILE.sub(r"\1", arguments)


class Inputs:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = [*folders, ROOT / "examples"]

    def missing(self, arguments: str) -> list[str]:
        return [name for name in FILE.findall(arguments) if not (name in MADE or self._find(name))]

    def place(self, arguments: str, folder: Path) -> None:
        """Put the files that these arguments name in the folder where they will run."""
        for name in FILE.findall(arguments):
            content = _made_apart(name) if name in MADE else self._find(name).read_bytes()
            (folder / name).write_bytes(content)

    def _find(self, name: str) -> Path | None:
        return next((path for folder in self._folders for path in sorted(folder.rglob(name))), None)
