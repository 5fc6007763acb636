"""The files of a command: it never writes over one that it reads, or two things to one file.

Every option that names a file has `type=read` or `type=written`, and `guard_files` sees them all
before the command runs. A command that works out further names sets them in its `name_files`.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

import optree
from optree.errors import InputError
from optree.io.files import is_stream, require_writable


class Input(str):
    """The path of a file that the command reads."""


class Output(str):
    """The path of a file that the command writes."""


class DefaultOutput(Output):
    """One that the user did not name, and so may not know to be there already."""


def read(path: str) -> Input:
    return Input(path)


def written(path: str) -> Output:
    return path if isinstance(path, Output) else Output(path)  # argparse passes defaults here too


def add_output(parser: ArgumentParser, text: str, default: str | None = None) -> None:
    unnamed = default and DefaultOutput(default)
    parser.add_argument("-o", "--output", default=unnamed, type=written, metavar="FILE", help=text)


def guard_files(args: Namespace) -> None:
    """Fail now, before any long work, if an output cannot be written or would destroy a file."""
    values = [value if isinstance(value, list) else [value] for value in vars(args).values()]
    paths = [path for value in values for path in value]
    uses = {_identity(path): f"it reads {path}" for path in paths if isinstance(path, Input)}
    for path in (path for path in paths if isinstance(path, Output)):
        require_writable(path)
        if is_stream(path):
            continue
        if use := uses.get(_identity(path)) or _standing_use(path):
            raise InputError(
                f"cannot write {path}: this command uses it for something else ({use})"
            )
        uses[_identity(path)] = f"it also writes {path}"


def _standing_use(path: str) -> str | None:
    """A use that no option names."""
    if Path(os.path.realpath(path)).is_relative_to(Path(optree.__file__).resolve().parent):
        return "it is among optree's own files"
    if not path.startswith(("/dev/", "/proc/")):  # `-o /dev/stdout` means just that
        with suppress(OSError):
            if os.path.samestat(os.stat(path), os.fstat(1)):
                return "standard output goes there"
    return None


def _identity(path: str) -> Hashable:
    """The same for every spelling of a path and every link to it, even before the file exists."""
    real = Path(os.path.realpath(path))
    for known, rest in (path, ""), (real.parent, os.path.normcase(real.name)):
        with suppress(OSError):
            status = os.stat(known)
            return status.st_dev, status.st_ino, rest
    return real
