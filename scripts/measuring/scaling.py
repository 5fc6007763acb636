"""The sections that vary the cores, the number of answers and the objective."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from measuring.bench import Bench, Row, duration, judged, median, require_same, sample, times
from measuring.processes import CORES
from measuring.solvers import Work, run_ours
from optree import Game

SIZES = (300, 600, 1200, 1800, 2400)
OBJECTIVES = ("minimax", "within:2", "within:3", "within:4", "fewest-losses")
SLOWEST_OBJECTIVE = 20  # times the average's time, after which a run is stopped
BEST_PUBLISHED = 52_896  # Alex Selby's tree for all 12,972 words, which opens with lants


def cores(bench: Bench) -> Iterator[Row]:
    """All openers, on two cores against one. The control is what the machine itself allows:
    the speed of two independent one-core runs side by side, against that of one alone. The others
    are medians of three runs taken in turn, as the target is within the noise of a single run.
    """
    yield "mode", "nodes", "one core", "two", "ratio", "control", "target", "peak memory", "target"
    for mode in ("normal", "hard"):
        work = Work(bench.game, mode)
        turns = [(run_ours(work), run_ours(work, CORES[:2])) for _ in range(3)]
        one, two = map(median, zip(*turns, strict=True))
        require_same(f"{mode} mode, one core and two", one.costs, two.costs)
        with ThreadPoolExecutor(2) as pool:
            pair = list(pool.map(partial(run_ours, work), [CORES[:1], CORES[1:2]]))
        ratio, peak = one.seconds / two.seconds, max(one.megabytes, two.megabytes)
        yield (
            mode,
            f"{one.report['nodes']:,}",
            duration(one.seconds),
            duration(two.seconds),
            times(ratio),
            times(sum(one.seconds / run.seconds for run in pair)),
            judged("1.8x", ratio >= 1.8),
            f"{peak:,.0f} MB",
            judged("under 500 MB", peak < 500),
        )


def growth(bench: Bench) -> Iterator[Row]:
    """All openers in normal mode. Each list of answers is a random part of the next."""
    yield "answers", "guesses", "best", "nodes", "time", "peak memory"
    whole = bench.large or bench.game
    answers = sample(whole.answers, len(whole.answers))
    games = [Game.from_lists(answers[:n], whole.guesses) for n in SIZES if n < len(answers)]
    for game in (*games, whole):
        run = bench.ours(Work(game))
        yield (
            f"{len(game.answers):,}",
            f"{len(game.guesses):,}",
            f"{run.report['opener']} {run.report['cost']}",
            f"{run.report['nodes']:,}",
            duration(run.seconds),
            f"{run.megabytes:,.0f} MB",
        )


def objectives(bench: Bench) -> Iterator[Row]:
    """All openers under each named objective, against the time for the average."""
    yield "mode", "objective", "opener", "nodes", "time", "ratio", "target"
    for mode in ("normal", "hard"):
        average = bench.ours(Work(bench.game, mode)).seconds
        for name in OBJECTIVES:
            run = run_ours(Work(bench.game, mode, weights=name), limit=SLOWEST_OBJECTIVE * average)
            if run is None:
                facts = "not proven", "", "stopped", f"more than {SLOWEST_OBJECTIVE}x"
            else:
                opener, nodes = run.report["opener"], f"{run.report['nodes']:,}"
                facts = opener, nodes, duration(run.seconds), times(run.seconds / average)
            yield mode, name, *facts, judged("under 10x", bool(run) and run.seconds < 10 * average)


def all_words(bench: Bench) -> Iterator[Row]:
    """Every allowed word as an answer, with `--time-limit 600` on two cores."""
    yield "status", "tree", "bound", "against 52,896", "target", "time", "peak memory", "target"
    run = run_ours(Work(Game.from_lists(bench.game.guesses)), CORES[:2], "--time-limit", "600")
    excess = run.costs["best"] / BEST_PUBLISHED - 1
    yield (
        run.report["status"],
        f"{run.report['opener']} {run.report['cost']}" if run.report["opener"] else "none",
        run.report["lower_bound"],
        f"{excess:+.2%}",
        judged("within 0.5%", excess <= 0.005),
        duration(run.seconds),
        f"{run.megabytes:,.0f} MB",
        judged("under 2 GB", run.megabytes < 2048),
    )
