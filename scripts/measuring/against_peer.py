"""The sections that give optree and the peer the same work."""

from collections.abc import Iterator

import numpy as np

from measuring.bench import Bench, Row, among_random, duration, judged, require_same, sample, times
from measuring.solvers import Peers, Work
from optree import Game

HEADER = ("work", "cost", "nodes", "optree", "peer", "ratio", "target")
OURS_ALONE = 4  # the columns that need no peer
RANDOM_OPENERS = 100
GOOD_OPENERS = 3000


def normal(bench: Bench) -> Iterator[Row]:
    """Normal mode. The peer's time for all openers is extrapolated, not measured: its start-up
    and salet count once, and its mean time for a random opener counts for each of the others.
    """
    yield _header(bench)
    yield _row(bench, "`--start salet`", Work(bench.game, openers=("salet",)), 4)
    some = among_random(bench.game, "normal", "salet", RANDOM_OPENERS)
    yield _row(bench, f"best of salet and {RANDOM_OPENERS} random openers", some, 40)
    peers = bench.peer and extrapolated(bench.peers(some), RANDOM_OPENERS, len(bench.game.guesses))
    yield _row(bench, "all openers", Work(bench.game), 1000, peers)


def hard(bench: Bench) -> Iterator[Row]:
    """Hard mode."""
    yield _header(bench)
    yield _row(bench, "`--start salet`", Work(bench.game, "hard", ("salet",)), 4)
    some = among_random(bench.game, "hard", "salet", RANDOM_OPENERS)
    yield _row(bench, f"best of salet and {RANDOM_OPENERS} random openers", some, 50)


def large(bench: Bench) -> Iterator[Row]:
    """The larger list of answers, with the guesses of wordle-nyt."""
    yield _header(bench)
    title = f"{len(bench.large.answers):,} answers: best of tarse and 30 random openers"
    yield _row(bench, title, among_random(bench.large, "normal", "tarse", 30), 50)


def values(bench: Bench) -> Iterator[Row]:
    """The exact cost of each of 20 random good openers of wordle-nyt."""
    yield _header(bench)
    game = Game.named("wordle-nyt")
    for mode in ("normal", "hard"):
        ranking = bench.rankings.get(mode) or _by_groups(game)
        pool = "best" if bench.rankings else "with the most groups"
        work = Work(game, mode, sample(ranking[:GOOD_OPENERS], 20), each=True)
        yield _row(bench, f"{mode}: 20 of the {GOOD_OPENERS:,} {pool}", work, 10)


def extrapolated(run: Peers, sampled: int, openers: int) -> Peers:
    """The run on all openers, from one on the best opener followed by `sampled` others."""
    untried = openers - 1 - sampled
    return run._replace(seconds=run.seconds + run.later_seconds / sampled * untried)


def _by_groups(game: Game) -> list[str]:
    # In slices, to keep this process small: its size is the least that a child's peak can show.
    slices = (game.guesses[first : first + 256] for first in range(0, len(game.guesses), 256))
    columns = (column for part in slices for column in game.rules.table(game.answers, part).T)
    counts = np.array([np.count_nonzero(np.bincount(column)) for column in columns])
    return [game.guesses[guess] for guess in np.argsort(-counts, kind="stable")]


def _header(bench: Bench) -> Row:
    return HEADER if bench.peer else HEADER[:OURS_ALONE]


def _row(bench: Bench, title: str, work: Work, target: int, estimate: Peers | None = None) -> Row:
    ours = bench.ours(work)
    low, high = min(ours.costs.values()), max(ours.costs.values())
    cost = f"{low} to {high}" if work.each else low
    row = (title, cost, f"{ours.report['nodes']:,}", duration(ours.seconds))
    if not bench.peer:
        return row
    peers = estimate or bench.peers(work)
    ratio = peers.seconds / ours.seconds
    if peers.costs is None:
        peer_time = f"more than {duration(peers.seconds)} (stopped: costs not compared)"
        verdict = judged(f"{target}x", True) if ratio >= target else f"{target}x: not known"
        return *row, peer_time, f"more than {times(ratio)}", verdict
    require_same(f"{title}, optree and the peer", ours.costs, peers.costs)
    peer_time = duration(peers.seconds) + (" (extrapolated)" if estimate else "")
    return *row, peer_time, times(ratio), judged(f"{target}x", ratio >= target)
