"""Ctrl-C, SIGTERM and SIGHUP: how they stop a run without losing what it has found.

A signal raises KeyboardInterrupt, except inside `deferred()`. There it only ends the time of every
`Clock`, so that the work stops where it next looks at its clock, and can then be saved.
"""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

INTERRUPTED = 128 + signal.SIGINT  # the exit status of a command that a signal stopped
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"  # Windows has Ctrl-Break in place of SIGHUP
_STOPPING = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
GRACE_SECONDS = 5.0  # after a deferred signal, in which more of them change nothing


@dataclass
class _State:
    deferring: bool = False
    pending_since: float | None = None
    last: int = signal.SIGINT


_state = _State()


@contextmanager
def deferred() -> Iterator[None]:
    """Put this around long work that watches a Clock, and around the saving of its result.

    Blocks may nest. A signal is pending until the outermost one ends, and is then forgotten.
    """
    if _state.deferring or not _on_main_thread():
        yield
        return
    with _handled(signal.SIGINT):
        _state.deferring = True
        try:
            yield
        finally:
            _state.deferring, _state.pending_since = False, None


@contextmanager
def immediate() -> Iterator[None]:
    """Inside `deferred()`, for a wait that watches no Clock and has nothing to lose."""
    if not _on_main_thread():
        yield
        return
    before, _state.deferring = _state.deferring, False
    try:
        if pending():
            raise KeyboardInterrupt
        yield
    finally:
        _state.deferring = before


def pending() -> bool:
    return _state.pending_since is not None


@contextmanager
def all_as_ctrl_c() -> Iterator[None]:
    """For a program's `main`: the other signals do what Ctrl-C does."""
    _state.last = signal.SIGINT
    with ExitStack() as stack:
        for number in _STOPPING:
            stack.enter_context(_handled(number))
        yield


@contextmanager
def hang_ups_blocked() -> Iterator[None]:
    """The processes that are started in this block never get SIGHUP. This one gets it later."""
    if not hasattr(signal, "SIGHUP"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def ignore_keys() -> None:
    """For a process that its parent ends: a terminal sends Ctrl-C and Ctrl-Break to both."""
    for number in signal.SIGINT, getattr(signal, "SIGBREAK", signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)


def ignore_all() -> None:
    """For a process that is about to exit, so that a repeated signal cannot change how."""
    for number in _STOPPING:
        signal.signal(number, signal.SIG_IGN)


def exit_status() -> int:
    """The status by which a shell knows the signal that came last."""
    return 128 + _state.last


@contextmanager
def _handled(number: int) -> Iterator[None]:
    """A signal that is ignored, as under nohup, or that the program handles itself stays so."""
    before = signal.getsignal(number)
    if before not in (signal.SIG_DFL, signal.default_int_handler) or not _on_main_thread():
        yield
        return
    signal.signal(number, _receive)
    try:
        yield
    finally:
        signal.signal(number, before)


def _receive(number: int, _frame: object) -> None:
    _state.last = number
    if _state.deferring and _state.pending_since is None:
        _state.pending_since = time.monotonic()
    elif _state.pending_since is None or time.monotonic() - _state.pending_since > GRACE_SECONDS:
        raise KeyboardInterrupt


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
