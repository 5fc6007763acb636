"""The standard streams: the same bytes on every system, and no failure that ends the work."""

import io
import os
import stat
import sys
from contextlib import suppress
from typing import Any, TextIO

from optree.errors import InputError
from optree.io.terminal import enable_colours


class _Descriptor(io.RawIOBase):
    """Notes the first write that fails, and drops all after it."""

    failure: OSError | None = None

    def __init__(self, number: int) -> None:
        # Unlike FileIO, `open` knows a Windows console, which takes letters and not bytes.
        self._raw = open(number, "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._is_pipe = stat.S_ISFIFO(os.fstat(number).st_mode)

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        if self.failure is None:
            try:
                return self._raw.write(data)
            except OSError as error:
                self.failure = error
                # The reader has left, as `head` does. Windows calls that an invalid argument.
                if (self._is_pipe or isinstance(error, BrokenPipeError)) and self.fileno() == 1:
                    raise BrokenPipeError from error
        return memoryview(data).nbytes


def guard_streams() -> None:
    """From now on, printing raises nothing but BrokenPipeError.

    Files and pipes carry UTF-8. Windows would give them a code page that lacks most letters.
    """
    # A stream that the caller has put in place is the caller's to look after.
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, 1)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, 2)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # the caller has begun to read it
            # PowerShell may begin a pipe with a byte-order mark.
            encoding = None if sys.stdin.isatty() else "utf-8-sig"
            sys.stdin.reconfigure(encoding=encoding, errors="replace")
    enable_colours()


def require_output_written() -> None:
    sys.stdout.flush()
    raw = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if isinstance(raw, _Descriptor) and raw.failure:
        raise InputError(f"cannot write to standard output: {raw.failure.strerror}")


def _guarded(stream: TextIO | None, number: int) -> TextIO:
    if stream is None:
        # It is closed, so the next file to be opened would take its number and its text.
        os.dup2(os.open(os.devnull, os.O_RDONLY), number)
        os.set_inheritable(number, True)
    else:
        stream.flush()
    unbuffered = getattr(stream, "write_through", False)  # as under `python -u`
    return io.TextIOWrapper(
        io.BufferedWriter(_Descriptor(number)),
        stream.encoding if stream and stream.isatty() else "utf-8",
        "backslashreplace",
        newline="\n",
        line_buffering=unbuffered or getattr(stream, "line_buffering", False),
    )
