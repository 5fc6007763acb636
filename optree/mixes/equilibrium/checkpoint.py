"""Saves and loads what the rounds have found, so that a stopped run resumes."""

import gzip
import io
import json
import os
import zlib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from optree.errors import InputError
from optree.io.files import FilePath, read_bytes, replacing, require_writable
from optree.io.numbers import Cost, cost_to_json, parse_cost
from optree.io.running import Clock
from optree.io.text import note
from optree.mixes.equilibrium.known import KnownTrees
from optree.mixes.equilibrium.setter import Setter
from optree.mixes.mix_file import mix_from_record, render_with, versioned
from optree.search.schedule.checkpoint import INTERVAL, LARGEST
from optree.stored.problem_record import problem_record
from optree.stored.strict_json import naming
from optree.words.final_sigma import as_it_was_spelled, respelled

FORMAT = "optree-equilibrium-checkpoint"
VERSION = 1


@dataclass
class State:
    """All that has been learnt so far. Weights are the setter's, one for each kind of answer."""

    known: KnownTrees
    lower: Cost
    weights: list[int]  # no tree costs less than `lower` against these
    favourite: list[int]  # the weights that look best
    is_proving: bool = True  # a search of all openers against the favourite has begun
    is_proven: bool = False  # that search has finished
    estimate: float | None = None  # when it began, a known tree cost less than this
    step: float = 0.3  # how far from the favourite the next weights lie
    rounds: int = 0
    searched_in: dict[str, int] = field(default_factory=dict)  # each opener's last round

    @classmethod
    def begin(cls, setter: Setter) -> "State":
        even = [1] * len(setter.sizes)
        return cls(KnownTrees(setter.problem), 0, even, even)


def search_path_for(path: FilePath) -> Path:
    """Where a search of all the openers keeps a checkpoint of its own, while it runs."""
    return Path(f"{os.fspath(path)}.search")


class Checkpoint:
    def __init__(self, path: FilePath) -> None:
        require_writable(path)
        self._path, self.search_path, self._saved = path, search_path_for(path), Clock(INTERVAL)

    @property
    def exists(self) -> bool:
        return os.path.isfile(self._path)

    @property
    def is_due(self) -> bool:
        return self._saved.is_up

    def drop_search(self) -> None:
        self.search_path.unlink(missing_ok=True)

    def save(self, state: State) -> None:
        plain = {name: value for name, value in vars(state).items() if name != "known"}
        plain["lower"] = cost_to_json(state.lower)
        header = {"format": FORMAT, "version": VERSION, "state": plain}
        text = render_with(header, state.known.mix(shuffled=False, everything=True))
        try:
            with replacing(self._path) as file:
                file.write(gzip.compress(text.encode(), 1, mtime=0))
        except InputError as error:  # the run may still end well
            note(f"{error}; the checkpoint is not up to date")
        self._saved = Clock(INTERVAL)

    def load(self, setter: Setter) -> State | None:
        """The saved state, or None if there is no file yet."""
        if not self.exists:
            return None
        packed = read_bytes(self._path, LARGEST)
        try:
            with gzip.open(io.BytesIO(packed)) as file:
                return self._state_from(json.loads(file.read(LARGEST)), setter)
        except InputError:
            raise
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"{self._path} is damaged, or is not a checkpoint") from None

    def _state_from(self, record: Any, setter: Setter) -> State:
        with naming(self._path):
            saved = mix_from_record(versioned(record, FORMAT, VERSION))
        if setter.problem != saved.problem == as_it_was_spelled(setter.problem):
            record = respelled(record) | problem_record(setter.problem)
            saved = mix_from_record(record)
        there, here = vars(saved.problem), vars(setter.problem)
        if differing := [f.name for f in fields(saved.problem) if there[f.name] != here[f.name]]:
            raise InputError(f"{self._path} is for another problem: see its {', '.join(differing)}")
        state = State(KnownTrees(setter.problem), **record["state"])
        state.lower = parse_cost(state.lower)
        state.known.restore(saved)
        return state
