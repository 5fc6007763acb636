"""The options that say how a search is run, and the one way in which commands run it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from optree.cli.files import written
from optree.io import signals

if TYPE_CHECKING:
    from optree.search.api import Running

T = TypeVar("T")


def add_running_options(parser: ArgumentParser, *, checkpoint: bool = False) -> None:
    """A checkpoint holds one search, so only a command that runs one may offer it."""
    add = parser.add_argument_group("running the search").add_argument
    add("--jobs", type=int, metavar="N", help="threads (default: one for each core)")
    add("--time-limit", type=float, metavar="SECONDS", help="stop, and keep the best so far")
    add("--memory", metavar="SIZE", help="a cap on the search's memory, such as 500M")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster of this scheduler")
    if checkpoint:
        add(
            "--checkpoint",
            type=written,
            metavar="FILE",
            help="save progress here, and resume from it",
        )


def running_from(args: Namespace) -> Running:
    return {
        "jobs": args.jobs,
        "time_limit": args.time_limit,
        "memory": args.memory,
        "scheduler": args.scheduler,
        "checkpoint": getattr(args, "checkpoint", None),
        "progress": True,
    }


@contextmanager
def searching(search: Callable[[], T]) -> Iterator[tuple[T, bool]]:
    """What a search found, and whether an error ended it, for a block that saves and prints it.

    The block runs however the search ends. A signal does not cut it short, and the error is
    raised after it.
    """
    with signals.deferred():
        failure = None
        try:
            found = search()
        except Exception as error:
            if getattr(error, "result", None) is None:
                raise
            found, failure = vars(error)["result"], error
        yield found, failure is not None
        if failure:
            raise failure
