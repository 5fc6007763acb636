"""Times a whole process on chosen cores."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

CAN_PIN = hasattr(os, "sched_setaffinity")
CORES = sorted(os.sched_getaffinity(0)) if CAN_PIN else list(range(os.cpu_count() or 1))


class Failure(Exception):
    """A solver failed, or two disagree."""


def require_same(what: str, one: object, other: object) -> None:
    if one != other:
        raise Failure(f"{what}: the costs differ, {one} against {other}")


class Timed(NamedTuple):
    output: str
    seconds: float
    megabytes: float  # the peak of resident memory
    killed: bool  # for passing the time limit
    cpu_seconds: float


@contextmanager
def pinned(cores: Sequence[int]) -> Iterator[None]:
    """Keep this thread on `cores`, and with it the threads and processes that it starts."""
    if CAN_PIN:
        os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        if CAN_PIN:
            os.sched_setaffinity(0, CORES)


def timed(
    command: Sequence[str],
    folder: Path,
    cores: Sequence[int],
    limit: float | None = None,
    environment: Mapping[str, str] | None = None,
) -> Timed:
    env = {**os.environ, **(environment or {})}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        with pinned(cores):
            began = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=errors)
        alarm = threading.Timer(limit, process.kill)
        if limit:
            alarm.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)  # Popen.wait does not give the memory
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            alarm.cancel()
            process.kill()
        output.seek(0)
        errors.seek(0)
        text, killed = output.read(), bool(limit) and seconds >= limit and process.returncode < 0
        if not killed and (process.returncode not in (0, 1) or not text):  # 1: found no tree
            reason = errors.read().strip().rpartition("\n")[2]
            raise Failure(f"{' '.join(command)} ended with status {process.returncode}: {reason}")
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = usage.ru_maxrss * unit / 2**20
    return Timed(text, seconds, megabytes, killed, usage.ru_utime + usage.ru_stime)


def processor_name() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    return name[1] if name else platform.processor() or platform.machine()
