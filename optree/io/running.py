"""The limits of any long computation: how long it may take, and on how many cores."""

import math
import time
from typing import NoReturn, Self, TypeVar

from optree.errors import InputError
from optree.io import signals

T = TypeVar("T")
MOST_JOBS = 4096


class Clock:
    """Times a run against its limit. None and inf are no limit, and 0 is up at once.

    Inside `signals.deferred()`, Ctrl-C ends the time too.
    """

    def __init__(self, time_limit: float | None = None) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"the time limit must be 0 or more seconds, not {time_limit}")
        self.limit = math.inf if time_limit is None else time_limit
        self._began, self._interrupted = time.monotonic(), False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def left(self) -> float:
        return 0.0 if self.interrupted else max(0.0, self.limit - self.seconds)

    @property
    def is_up(self) -> bool:
        return self.left == 0

    @property
    def interrupted(self) -> bool:
        if signals.pending():
            self._interrupted = True
        return self._interrupted

    def interrupt(self) -> None:
        """End the time as Ctrl-C does. Any thread may call this."""
        self._interrupted = True


class Ending:
    """Put this around a search. However that ends, the code after it can gather what was found.

    `deliver` then returns that, or raises the error that ended the search with it as `result`.
    """

    def __init__(self, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.failure: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, KeyboardInterrupt):
            self.clock.interrupt()
        elif isinstance(error, Exception):
            self.failure = error
        return isinstance(error, KeyboardInterrupt | Exception)

    def deliver(self, found: T, *, began: bool = True) -> T:
        """An error that came before the search `began` to find anything carries no result."""
        if self.failure:
            fail_with(self.failure, found if began else None)
        return found


def fail_with(failure: Exception, found: object) -> NoReturn:
    """Raise an error that ended a search, with what had been found as its `result`."""
    vars(failure)["result"] = found
    raise failure


def job_count(jobs: int | None) -> int:
    """The jobs that were asked for, or one for each core that this process may use."""
    if jobs is None:
        from joblib import cpu_count  # slow to import

        return int(cpu_count())
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"jobs must be from 1 to {MOST_JOBS}, not {jobs}")
    return jobs
