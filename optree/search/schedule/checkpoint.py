"""Saves and loads the open bounds and best trees of a search, so that it can resume.

docs/reference/formats.md describes the format.
"""

import gzip
import hashlib
import json
import os
import time
import warnings
import zlib
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pkgutil import resolve_name
from typing import Any, NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath, read_bytes, replacing, require_writable
from optree.io.numbers import Cost
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.search.schedule.schedule import Schedule
from optree.search.schedule.schedule_record import schedule_from, schedule_record, upgraded
from optree.stored import nested_json
from optree.stored.problem_record import problem_record
from optree.stored.records import records_for

FORMAT = "optree-checkpoint"
VERSION = 3
INTERVAL = 2.0  # seconds between saves, at least
SAVING_SHARE = 0.01  # of the time, at most, in which a save keeps new tasks waiting
LARGEST = 2**29  # bytes, unpacked


class HeadStart(NamedTuple):
    """What is still of use from a search that had other weights."""

    bounds: Mapping[str, Cost]  # by opener
    trees: Sequence[Tree]


class Checkpoint:
    """A save that fails gives a warning, and leaves the last one as it was."""

    def __init__(self, path: FilePath, problem: Problem, top: int | None) -> None:
        require_writable(path)
        self._path, self._subject = path, _subject(problem, top)
        self._problem, self._top = problem, top
        self._due_at = time.monotonic() + INTERVAL
        self._writer = ThreadPoolExecutor(1)  # a slow disk must not keep the jobs waiting
        self._writing: Future[None] | None = None
        self._failing = False
        self.head_start = HeadStart({}, [])

    def load(self) -> Schedule | None:
        """None if there is no file yet, or if all that it gives is a `head_start`."""
        if not os.path.isfile(self._path):
            return None
        packed = read_bytes(self._path, LARGEST)
        try:
            unpacker = zlib.decompressobj(wbits=31)
            record = nested_json.loads(unpacker.decompress(packed, LARGEST).decode())
            if not unpacker.eof or record["format"] != FORMAT:  # at eof the checksum has matched
                raise ValueError
            if earlier := records_for(self._problem.game).earlier_form(self._problem):
                problem, mended = earlier
                if record["subject"] == _subject(problem, self._top):
                    record = mended(record) | {"subject": self._subject}
            if (mismatch := self._mismatch(record)) is None:
                return schedule_from(upgraded(record))
            if head_start := self._carried_over(record):
                self.head_start = head_start
                return None
        except InputError as error:
            raise InputError(f"{self._path}: {error}") from None
        except (zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{self._path} is damaged, or is not a checkpoint") from None
        raise InputError(f"{self._path} {mismatch}")

    def _carried_over(self, record: dict[str, Any]) -> HeadStart | None:
        """Before version 3, named weights could stand for another vector."""
        if record["version"] >= 3 or not (carry := self._problem.game.parts.old_checkpoint):
            return None
        there, old = record["subject"], schedule_from(upgraded(record))
        differing = {name: there[name] for name in there if there[name] != self._subject[name]}
        head_start: HeadStart | None = resolve_name(carry)(old, self._problem, differing)
        return head_start

    def _mismatch(self, record: dict[str, Any]) -> str | None:
        """Why this run cannot resume from the record, or None."""
        if record["version"] > VERSION:
            return f"is version {record['version']}: it needs a newer optree"
        differences = [
            f"{name} {record['subject'][name] or 'none'} there, {here or 'none'} here"
            for name, here in self._subject.items()
            if record["subject"][name] != here
        ]
        return f"is for another problem: {'; '.join(differences)}" if differences else None

    def save_if_due(self, schedule: Schedule) -> None:
        if time.monotonic() < self._due_at or (self._writing and not self._writing.done()):
            return
        began = time.thread_time()
        self._writing = self._writer.submit(self._write, self._text(schedule))
        self._due_at = time.monotonic() + max(INTERVAL, (time.thread_time() - began) / SAVING_SHARE)

    def save(self, schedule: Schedule) -> None:
        """Save for the last time."""
        self._writer.shutdown()
        self._write(self._text(schedule))

    def _text(self, schedule: Schedule) -> str:
        header = {"format": FORMAT, "version": VERSION, "subject": self._subject}
        return nested_json.dumps({**header, "search": schedule_record(schedule)})

    def _write(self, text: str) -> None:
        try:
            with replacing(self._path) as file:
                file.write(gzip.compress(text.encode(), 1, mtime=0))
            self._failing = False
        except InputError as error:
            if not self._failing:
                warnings.warn(f"{error}; the checkpoint is not up to date", stacklevel=1)
            self._failing = True


def _subject(problem: Problem, top: int | None) -> dict[str, object]:
    """What the search is about, in parts that a message can name."""
    game, record = problem.game, problem_record(problem)
    return {
        "command": f"rank {top}" if top else "solve",
        "answers": _summary(game.answers),
        "guesses": _summary(game.guesses),
        "answer weights": game.answer_weights and _summary(game.answer_weights),
        "rules": game.rules_name if game.name else f"{game.rules_name} {_hash(record['game'])}",
        "mode": problem.mode,
        "weights": str(problem.weights),
        "guess-from": problem.guess_from,
        "start": ",".join(problem.start) or None,
        "openers": problem.openers and _summary(problem.openers),
        "after": " ".join(map(str, problem.after)) or None,
    }


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]


def _summary(items: tuple[object, ...]) -> str:
    return f"{len(items):,} ({_hash(items)})"
