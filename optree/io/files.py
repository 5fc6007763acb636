"""Reading and writing users' files, so that nothing is lost and every failure is one line."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from optree.errors import InputError

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The whole file, which may hold at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 2**20} MB")
    return data


def require_writable(path: FilePath) -> None:
    """Fail now, before any long work, if `path` could not be written later.

    This also removes the drafts of it that a killed process has left.
    """
    _require_file_name(path)
    if not is_stream(path):
        with reporting_writes(path):
            with suppress(FileNotFoundError):
                os.stat(path)  # fails if the name is too long
            with _draft_for(path):
                _remove_stale_drafts(path)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and not before."""
    _require_file_name(path)
    if is_stream(path):
        with reporting_writes(path), open(path, "wb") as stream:
            yield stream
        return
    with reporting_writes(path), _draft_for(path) as draft:
        yield draft
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft.name, os.stat(path).st_mode)
        os.replace(draft.name, os.path.realpath(path))


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path) as file:
        file.write(text.encode())


def is_stream(path: FilePath) -> bool:
    """Devices and pipes, such as /dev/null, are written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _require_file_name(path: FilePath) -> None:
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError(f"cannot write {os.fspath(path)!r}: it is a directory")


def _draft_prefix(path: FilePath) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name[:50]}.")


@contextmanager
def _draft_for(path: FilePath) -> Iterator[BinaryIO]:
    """A new file beside `path`. It is locked, to show that its writer is alive."""
    while True:
        draft = Path(f"{_draft_prefix(path)}{os.urandom(8).hex()}.tmp")
        with open(draft, "xb") as file:
            try:
                with suppress(OSError):  # some file systems have no locks
                    fcntl.flock(file, fcntl.LOCK_EX)
                if draft.exists():  # or it was taken for stale before it was locked
                    yield file
                    return
            finally:
                draft.unlink(missing_ok=True)


def _remove_stale_drafts(path: FilePath) -> None:
    prefix = _draft_prefix(path)
    is_draft = re.compile(re.escape(prefix.name) + r"[0-9a-f]+\.tmp").fullmatch
    with suppress(OSError):
        for name in filter(is_draft, os.listdir(prefix.parent)):
            with suppress(OSError), open(prefix.parent / name, "r+b") as draft:
                fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
                os.unlink(draft.name)


@contextmanager
def reporting_writes(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
