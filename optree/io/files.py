"""Reading and writing users' files, so that nothing is lost and every failure is one line."""

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from optree.errors import InputError

FilePath = str | os.PathLike[str]
_TRIES, _PAUSE_SECONDS = 100, 0.02  # at replacing a file that is in use: two seconds in all
_LONGEST_NAME = 255  # on every common file system
_NOT_IN_NAMES = '<>:"|?*' if os.name == "nt" else ""  # a colon would name a hidden part of a file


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
                os.stat(path)  # fails if the name has too many bytes
            _remove_stale_drafts(path)
            with _draft_for(path) as draft:
                draft.touch(exist_ok=False)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and not before."""
    _require_file_name(path)
    if is_stream(path):
        with reporting_writes(path), open(path, "wb") as stream:
            yield stream
        return
    with reporting_writes(path), _draft_for(path) as draft:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, os.stat(path).st_mode)
        _replace(os.path.realpath(path), draft)


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path) as file:
        file.write(text.encode())


def is_stream(path: FilePath) -> bool:
    """Devices and pipes, such as /dev/null, are written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _require_file_name(path: FilePath) -> None:
    name = os.path.basename(path)
    if os.path.isdir(path) or not name:
        raise InputError(f"cannot write {os.fspath(path)!r}: it is a directory")
    if len(name) > _LONGEST_NAME:
        raise InputError(f"cannot write {path}: the name is too long")
    if mark := next((mark for mark in name if mark in _NOT_IN_NAMES), None):
        raise InputError(f"cannot write {path}: Windows allows no {mark} in a file's name")


def _draft_prefix(path: FilePath) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name[:50]}.")


@contextmanager
def _draft_for(path: FilePath) -> Iterator[Path]:
    """A new name beside `path`. It is locked, to show that its writer is alive."""
    draft = Path(f"{_draft_prefix(path)}{os.urandom(8).hex()}.tmp")
    os.stat(draft.parent)  # if the folder is missing, the lock would make it
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):  # some file systems have no locks
            stack.enter_context(_locked(draft))
        stack.callback(_remove, draft)
        yield draft


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """Raises OSError if it is locked already.

    The lock is a file of its own, since Windows does not rename a file that is open.
    """
    from filelock import FileLock  # slow to import

    lock = draft.with_suffix(".lock")
    with ExitStack() as afterwards, FileLock(lock, timeout=0):
        afterwards.callback(_remove, lock)
        yield


def _remove_stale_drafts(path: FilePath) -> None:
    prefix = _draft_prefix(path)
    is_draft = re.compile(re.escape(prefix.name) + r"[0-9a-f]+\.tmp").fullmatch
    with suppress(OSError):
        for name in filter(is_draft, os.listdir(prefix.parent)):
            with suppress(OSError, NotImplementedError), _locked(prefix.parent / name):
                os.unlink(prefix.parent / name)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows deletes no file that is read-only
    with suppress(OSError):
        path.unlink()


def _replace(path: FilePath, draft: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner briefly does."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(_PAUSE_SECONDS)
    return os.replace(draft, path)


@contextmanager
def reporting_writes(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
