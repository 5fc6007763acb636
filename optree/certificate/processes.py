"""Spreading the sections of a certificate over processes."""

import multiprocessing
import os
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import TypeVar
from weakref import WeakSet

from joblib import Parallel, delayed

from optree.errors import InputError
from optree.io import signals
from optree.io.running import Clock

Value = TypeVar("Value")
_CLEAN_UP_SECONDS = 1.0  # it takes a few milliseconds, unless the machine is very busy

_threads_of_joblib: WeakSet[threading.Thread] = WeakSet()


@contextmanager
def in_processes(tasks: Iterable[Callable[[], Value]], count: int) -> Iterator[Iterator[Value]]:
    """What the tasks return, in order. Leaving the block before the last one kills the processes.

    They ignore Ctrl-C and SIGHUP, which a terminal sends to them too: ending them is this
    process's job. If it is killed before it can do that, they end by themselves.
    """
    start = {"initializer": _serve, "initargs": (_lifeline()[0],)}
    parallel = Parallel(count, return_as="generator", batch_size=1, **start)
    with ExitStack() as stack:
        if count > 1:  # one job runs in this process
            stack.callback(_wait_for_clean_up, set(threading.enumerate()))
        with signals.hang_ups_blocked():  # for joblib's resource tracker too
            results = parallel(delayed(task)() for task in tasks)
            stack.callback(_cancel, results)
        try:
            yield results
        except BrokenExecutor:
            raise InputError("a process was killed, perhaps for memory: try fewer --jobs") from None


@cache
def _lifeline() -> tuple[Connection, Connection]:
    """A pipe whose writing end stays in this process, so the system closes it when that ends."""
    return multiprocessing.Pipe(duplex=False)


def _serve(lifeline: Connection) -> None:
    """The first thing that each process does."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()  # nothing is ever sent
        os._exit(1)

    signals.ignore_keys()
    threading.Thread(target=end_with_parent, daemon=True).start()


def _cancel(results: Generator[object, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # that tasks were cancelled
        results.close()


def _wait_for_clean_up(earlier_threads: set[threading.Thread]) -> None:
    """Once the processes are killed, wait for the threads that came with them.

    They free joblib's semaphores, and if the program exits meanwhile, joblib warns of a leak.
    """
    _threads_of_joblib.update(set(threading.enumerate()) - earlier_threads)
    if not multiprocessing.active_children():  # if all went well, joblib keeps them for next time
        clock = Clock(_CLEAN_UP_SECONDS)
        while _threads_of_joblib:
            _threads_of_joblib.pop().join(clock.left)
