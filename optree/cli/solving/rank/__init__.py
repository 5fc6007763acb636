"""Rank first guesses, or a table's first tests. The four kinds of ranking are listed below."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.running import add_running_options, running_from, searching
from optree.cli.summary import column_lines, mean_text, problem_text
from optree.errors import InputError
from optree.io import signals
from optree.io.display import aligned
from optree.io.numbers import Cost, cost_to_json
from optree.io.records import cost_fields
from optree.io.running import Clock
from optree.io.spreadsheet import csv_text
from optree.model.cost_text import cost_text, gap_text
from optree.model.problem import Problem
from optree.model.result import Ranked, Ranking, Unsettled
from optree.search.rounding import within_bits

_COLUMNS = ("guess", "cost", "mean", "worst_case", "gap")


def configure(parser: ArgumentParser) -> None:
    def job(title: str, description: str) -> Callable[..., object]:
        return parser.add_argument_group(title, description).add_argument

    add = job("1. the best openers, by exact cost", "optree rank; optree rank crane adieu")
    add("words", nargs="*", metavar="WORD", help="the openers to rank (default: all)")
    add("--top", type=int, metavar="N", help="only the best N (default 10, or every word named)")
    job(
        "2. the best fixed second word",
        "optree rank --start salet ranks the word that is played next, whatever the reply. "
        "It takes words and --top too.",
    )
    add = job("3. every opener, with a tree and a bound", "optree rank --all --csv")
    add("--all", action="store_true", help="stops after ten minutes, or at --time-limit")
    add = job("4. by the groups that a word makes, with no search", "optree rank --by entropy")
    add(
        "--by",
        choices=("cost", "remaining", "entropy"),
        default="cost",
        help="the expected share of answers left, or the information in the reply, "
        "in place of the cost of the best tree",
    )
    add("--pairs", action="store_true", help="with --by remaining: fixed pairs of guesses")
    output = parser.add_argument_group("output").add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print one JSON object")
    output("--csv", action="store_true", help="print CSV")
    add_problem_options(parser, tables=True)
    add_running_options(parser, checkpoint=True)


def run(args: Namespace) -> int:
    problem = problem_from(args)
    if args.all and (args.words or args.top is not None or args.pairs):
        raise InputError("--all ranks every opener, so it takes no words, --top or --pairs")
    if args.pairs and args.by != "remaining":
        raise InputError("--pairs goes with --by remaining; rank --start WORD ranks pairs by cost")
    if args.by != "cost":
        from optree.cli.solving.rank.by_groups import run_by_groups

        return run_by_groups(args, problem)
    if args.all:
        from optree.cli.solving.rank.every_opener import run_every_opener

        return run_every_opener(args, problem)
    return _run_exact(args, within_bits(problem))


def _run_exact(args: Namespace, problem: Problem) -> int:
    from optree.search.api import Searches

    searches, clock = Searches(**running_from(args)), Clock(args.time_limit)
    search = partial(searches.rank, problem, args.words or None, top=args.top)
    with searching(search) as (ranking, failed):
        _print(ranking, problem, args)
        lost = [entry.guess for entry in ranking.entries if entry.tree is None]
        if lost and not (args.json or args.csv or failed):
            from optree.cli.solving.infeasible import print_reasons

            starts = ([*problem.start, word] for word in lost)
            print_reasons((problem.replace(start=s, openers=None) for s in starts), clock.left)
        interrupted = ranking.interrupted or clock.interrupted
    rows: list[Ranked | Unsettled] = [*ranking.entries, *ranking.unsettled]
    return signals.INTERRUPTED if interrupted else int(not any(row.tree for row in rows))


def _print(ranking: Ranking, problem: Problem, args: Namespace) -> None:
    best = ranking.entries[0].cost if ranking.entries else None
    records = [_record(entry, best) for entry in ranking.entries]
    if args.json:
        unsettled = [
            {"guess": row.guess, **cost_fields(cost=row.cost, lower_bound=row.lower_bound)}
            for row in ranking.unsettled
        ]
        facts = {"complete": ranking.complete, "unsettled": unsettled}
        effort = {"seconds": round(ranking.seconds, 3), "nodes": ranking.nodes}
        print(json.dumps({"ranking": records, **facts, **effort, **problem.game.roles_record()}))
    elif args.csv:
        sys.stdout.write(csv_text([_COLUMNS, *(record.values() for record in records)]))
    elif records:
        start = f", starting with {','.join(problem.start)}" if problem.start else ""
        print(problem_text(problem) + start, *column_lines(problem), sep="\n")
        rows = [_cells(entry, best) for entry in ranking.entries]
        print(
            aligned([(problem.game.terms.guess, "cost", "mean", "worst", "gap"), *rows]), flush=True
        )
    if not ranking.complete:
        stream = sys.stderr if args.json or args.csv else sys.stdout
        print(*_stopped_lines(ranking, problem, args), sep="\n", file=stream)


def _stopped_lines(ranking: Ranking, problem: Problem, args: Namespace) -> Iterator[str]:
    if ranking.entries:
        guesses = problem.game.terms.guesses
        yield f"Stopped early: the costs shown are exact, but better {guesses} may be missing."
    else:
        yield "Stopped early, before any cost was exact."
    if ranking.unsettled and not args.json:
        rows = [
            (
                row.guess,
                "none" if row.cost is None else cost_text(row.cost, problem),
                cost_text(row.lower_bound, problem),
            )
            for row in ranking.unsettled
        ]
        yield aligned([("not settled", "best tree", "at least"), *rows])


def _record(entry: Ranked, best: Cost | None) -> dict[str, Any]:
    tree = entry.tree
    if tree is None or best is None:
        return dict.fromkeys(_COLUMNS) | {"guess": entry.guess}
    cost, gap = cost_to_json(tree.cost), cost_to_json(tree.cost - best)
    values = (entry.guess, cost, round(float(tree.mean), 4), tree.worst_case, gap)
    return dict(zip(_COLUMNS, values, strict=True))


def _cells(entry: Ranked, best: Cost | None) -> tuple[object, ...]:
    tree = entry.tree
    if tree is None or best is None:
        return entry.guess, "infeasible", "", "", ""
    cost, problem = tree.cost, tree.problem
    gap = f"+{gap_text(cost, best, problem)}" if cost > best else 0
    return entry.guess, cost_text(cost, problem), mean_text(tree), tree.worst_case or "loss", gap
