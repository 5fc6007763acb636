"""How every command saves its result, so that no earlier work is lost.

- A file that the user named is replaced, unless it holds a better tree or mix for the same problem.
  Then it stays, and the new one is saved beside it.
- A default file always gets the new result. What it held is kept beside it, unless that is the same
  text, or a tree or mix for the same problem that is no better.
"""

import os
import shutil
import sys
import warnings
from contextlib import suppress
from filecmp import cmp
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple, NoReturn

from optree.cli.files import DefaultOutput
from optree.errors import InputError
from optree.formats.reading import read_unchecked
from optree.io.files import replacing, reporting_writes, write_text
from optree.io.numbers import Cost
from optree.mixes.mix_file import HoldsMix
from optree.mixes.replay import check_mix
from optree.model.problem import Problem
from optree.model.tree import Tree


class Merit(NamedTuple):
    """How good a tree or a mix is."""

    kind: str  # "tree" or "mix", whose costs measure different things
    problem: Problem
    cost: Cost
    proven: Cost = 0  # a lower bound. Of two that cost the same, the one with more proof is better

    @classmethod
    def of(cls, tree: Tree) -> "Merit":
        return cls("tree", tree.problem, tree.cost, tree.lower_bound or 0)

    def competes_with(self, other: "Merit") -> bool:
        return (self.kind, self.problem) == (other.kind, other.problem)

    def beats(self, other: "Merit") -> bool:
        return (self.cost, -self.proven) < (other.cost, -other.proven)


def save(path: str, text: str, merit: Merit | None = None) -> str:
    """Returns the file that now holds `text`."""
    if os.path.isfile(path) and os.path.getsize(path) and not _holds(path, text):
        earlier, is_outdone = _merit_in(path) if merit else None, False
        if merit and earlier and earlier.competes_with(merit):
            is_outdone = not earlier.beats(merit)
            if not (is_outdone or isinstance(path, DefaultOutput)):
                beside = save_beside(path, text)
                _say(f"{path} holds a better {merit.kind}, and stays: this one is in {beside}")
                return beside
        if isinstance(path, DefaultOutput) and not is_outdone:
            with reporting_writes(path):
                _say(f"the earlier {path} is kept as {_copy_beside(path)}")
    write_text(path, text)
    return path


def save_beside(path: str, text: str) -> str:
    """Save under the first numbered name, such as solver.1.json, that holds nothing else."""
    names = (_numbered(path, number) for number in count(1))
    name = next(name for name in names if not os.path.lexists(name) or _holds(name, text))
    write_text(name, text)
    return name


class Delivery:
    """Saves what a search has found. What cannot be saved goes among the temporary files.

    The error waits for the end of the block, so that the result is printed first.
    """

    def __init__(self) -> None:
        self._errors: list[str] = []

    def __enter__(self) -> "Delivery":
        return self

    def __exit__(self, *_: object) -> None:
        if self._errors:
            raise InputError("; ".join(self._errors))

    def save(
        self, what: str, path: str, text: str, merit: Merit | None = None, beside: bool = False
    ) -> str | None:
        try:
            return save_beside(path, text) if beside else save(path, text, merit)
        except InputError as error:
            self._errors.append(str(error))
        with suppress(InputError, OSError):  # the temporary files may be on another disk
            rescue = os.path.join(gettempdir(), f"optree-{os.urandom(4).hex()}{Path(path).suffix}")
            write_text(rescue, text)
            self._errors.append(f"the {what} is in {rescue}")
            return rescue
        return None


def _merit_in(path: str) -> Merit | None:
    """None unless it is one of optree's own files, and a replay bears it out."""

    def unrecorded() -> NoReturn:
        raise InputError("the file does not record its problem")

    try:
        with warnings.catch_warnings(action="ignore"):  # the user did not ask to read it
            return Merit.of(read_unchecked(path, unrecorded).believed())
    except HoldsMix as held:
        mix, upper = held.file
        return None if check_mix(mix, upper).error else Merit("mix", mix.problem, upper)
    except InputError:
        return None


def _holds(path: str, text: str) -> bool:
    data = text.encode()
    with suppress(OSError):
        return os.path.getsize(path) == len(data) and Path(path).read_bytes() == data
    return False


def _copy_beside(path: str) -> str:
    for number in count(1):
        if not os.path.lexists(name := _numbered(path, number)):
            with open(path, "rb") as earlier, replacing(name) as copy:
                shutil.copyfileobj(earlier, copy)
            with suppress(OSError):  # some file systems have no modes
                shutil.copystat(path, name)
            break
        if os.path.isfile(name) and not os.path.samefile(path, name) and cmp(path, name, False):
            break
    return name


def _numbered(path: str, number: int) -> str:
    stem, ending = os.path.splitext(path)
    return f"{stem}.{number}{ending}"


def _say(message: str) -> None:
    print(f"optree: {message}", file=sys.stderr)
