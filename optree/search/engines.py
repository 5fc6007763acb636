"""Making the compiled engine for a problem, and keeping it for the next search of the same game."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from optree.model.problem import Problem
from optree.search.encoding import Encoding, encode
from optree.search.scale import Scale
from optree.search.settings import Settings

DEFAULT_MEMORY = 512 * 2**20  # bytes for the tables and what is learnt
LEAST_DEFAULT = 256 * 2**20  # for what is learnt, however large the tables are


class Prepared(NamedTuple):
    encoding: Encoding
    engine: Any  # of the encoding's kind
    room: int | None  # how many jobs the memory limit allows


class Engines:
    """Keeps the last engine, which serves any weights, start words and openers of its position.

    So searches of one game share its table and all that they learn.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._subject: object = None
        self._kept: Prepared | None = None

    def prepare(
        self, problem: Problem, settings: Settings, check: Callable[[], None] = lambda: None
    ) -> Prepared:
        """`check` is called now and then while a table is built, and may raise to give up."""
        if settings.memory is None:
            settings = replace(settings, jobs=1)  # without a limit, any number may share an engine
        subject = problem.game, problem.mode, problem.guess_from, problem.after, settings
        named = {*problem.start, *(problem.openers or ())}
        with self._lock:
            kept = self._kept
            if kept and subject == self._subject and named <= kept.encoding.guess_number.keys():
                return kept
            kept = self._kept = None  # its memory is free before the next takes any
            encoding = encode(problem, settings.memory, check)
            self._subject, self._kept = subject, _with_engine(encoding, problem, settings)
            return self._kept


def _with_engine(encoding: Encoding, problem: Problem, settings: Settings) -> Prepared:
    """Under a memory limit, the jobs get up to half of what the tables leave. One always runs."""
    engine = partial(encoding.engine, settings=settings)
    if settings.memory is None:
        memory = max(LEAST_DEFAULT, DEFAULT_MEMORY - encoding.size)
        return Prepared(encoding, engine(memory=memory), None)
    spare = max(0, settings.memory - encoding.size)
    scale = Scale(problem)
    each = encoding.search(engine(memory=0), scale, scale.weights).size
    for_jobs = min(spare // 2, settings.jobs * each)
    return Prepared(encoding, engine(memory=spare - for_jobs), max(1, for_jobs // each))


def rule_names(problem: Problem) -> list[str]:
    """The pruning rules of a kind of problem. Each technique declares its own, so ask a search."""
    (encoding, engine, _), scale = Engines().prepare(problem, Settings()), Scale(problem)
    return list(encoding.search(engine, scale, scale.weights).fired)
