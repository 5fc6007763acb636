"""The options that say how a search is run."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from optree.search.api import Running


def add_running_options(parser: ArgumentParser, *, checkpoint: bool = False) -> None:
    """A checkpoint holds one search, so only a command that runs one may offer it."""
    add = parser.add_argument_group("running the search").add_argument
    add("--jobs", type=int, metavar="N", help="threads (default: one for each core)")
    add("--time-limit", type=float, metavar="SECONDS", help="stop, and keep the best so far")
    add("--memory", metavar="SIZE", help="a cap on the search's memory, such as 500M")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster of this scheduler")
    if checkpoint:
        add("--checkpoint", metavar="FILE", help="save progress here, and resume from it")


def running_from(args: Namespace) -> Running:
    return {
        "jobs": args.jobs,
        "time_limit": args.time_limit,
        "memory": args.memory,
        "scheduler": args.scheduler,
        "checkpoint": getattr(args, "checkpoint", None),
        "progress": True,
    }
