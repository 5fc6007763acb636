"""`optree rank --all`: every opener with the cost of a real tree and a proven bound."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from optree.cli.options.running import running_from, searching
from optree.cli.summary import column_lines, problem_text
from optree.io import signals
from optree.io.display import aligned, counted
from optree.io.numbers import INF
from optree.io.records import cost_fields
from optree.io.spreadsheet import csv_text
from optree.model.cost_text import cost_text
from optree.model.problem import Problem
from optree.study.opener_table import OpenerTable, opener_table


def run_every_opener(args: Namespace, problem: Problem) -> int:
    with searching(lambda: opener_table(problem, **running_from(args))) as (table, _):
        _print(table, args)
    return signals.INTERRUPTED if table.interrupted else int(table.entries[0].cost is None)


def _print(table: OpenerTable, args: Namespace) -> None:
    records = [
        record | cost_fields(cost=entry.cost, lower_bound=entry.lower_bound)
        for entry, record in zip(table.entries, table.records(), strict=True)
    ]
    if args.json:
        complete = all(entry.exact for entry in table.entries)
        seconds = round(table.seconds, 3)
        facts = {"complete": complete, "seconds": seconds, **table.problem.game.roles_record()}
        print(json.dumps({"ranking": records, **facts}))
    elif args.csv:
        sys.stdout.write(csv_text([records[0], *(record.values() for record in records)]))
    else:
        print(problem_text(table.problem), *column_lines(table.problem), sep="\n")
        print(aligned([("guess", "cost", "per answer", "at least"), *_cells(table)]))
    print(_summary(table), file=sys.stderr if args.json or args.csv else sys.stdout)


def _cells(table: OpenerTable) -> Iterator[tuple[str, ...]]:
    for entry, record in zip(table.entries, table.records(), strict=True):
        bound = "exact" if entry.exact else cost_text(entry.lower_bound, table.problem)
        if entry.cost is None:
            yield entry.guess, "infeasible" if entry.lower_bound == INF else "no tree", "", bound
        else:
            cost = cost_text(entry.cost, table.problem)
            yield entry.guess, cost, f"{record['per_answer']:#.5g}", bound


def _summary(table: OpenerTable) -> str:
    unproven = [entry for entry in table.entries if not entry.exact]
    if not unproven:
        return "Every cost is exact."
    exact, treeless = len(table.entries) - len(unproven), sum(e.cost is None for e in unproven)
    return (
        f"Exact for {exact:,} of {counted(len(table.entries), 'opener')}. "
        "For the others, the least cost lies between the bound and the tree's cost"
        + (f", and {treeless:,} have no tree yet" if treeless else "")
        + ". A longer --time-limit proves more."
    )
