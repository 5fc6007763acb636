"""Spreading the sections of a certificate over processes."""

import multiprocessing
import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from joblib import Parallel, delayed

from optree.errors import InputError

Value = TypeVar("Value")


@contextmanager
def in_processes(tasks: Iterable[Callable[[], Value]], count: int) -> Iterator[Iterator[Value]]:
    """What the tasks return, in order. Leaving the block before the last one kills the processes.

    They ignore Ctrl-C and SIGHUP, which a terminal sends to them too: ending them is this
    process's job.
    """
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    parallel = Parallel(count, return_as="generator", batch_size=1, **deaf)
    with ExitStack() as stack:
        if count > 1:  # one job runs in this process
            stack.callback(_wait_for_clean_up)
        # What is started here inherits the mask, joblib's resource tracker included.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        try:
            results = parallel(delayed(task)() for task in tasks)
            stack.callback(_cancel, results)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        try:
            yield results
        except BrokenExecutor:
            raise InputError("a process was killed, perhaps for memory: try fewer --jobs") from None


def _cancel(results: Generator[object, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # that tasks were cancelled
        results.close()


def _wait_for_clean_up() -> None:
    """Once the processes are killed, a daemon thread frees joblib's semaphores.

    If the program exits in the middle of that, joblib warns of a leak.
    """
    if not multiprocessing.active_children():  # joblib keeps them, and the thread, if all went well
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)
