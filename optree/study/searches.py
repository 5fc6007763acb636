"""The searches of a study, which share one game's tables and all that they learn of it."""

from optree.errors import InputError
from optree.search.api import Running, Searches
from optree.search.report import Report
from optree.search.request import Request


def many_searches(running: Running, *, for_a_player: bool = False) -> Searches:
    if running.get("checkpoint") is not None:
        raise InputError("a checkpoint holds one search, and this runs many")
    return Searches(for_a_player=for_a_player, **running)


def report_of(searches: Searches, request: Request) -> Report:
    """What the search found, unless an error ended it."""
    report = searches.search(request)
    if report.failure:
        raise report.failure
    return report
