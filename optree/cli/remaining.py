"""`optree rank --by remaining`: fixed openings, by the expected share of answers left."""

import json
import sys
from argparse import Namespace
from typing import Any

from optree.cli.running import running_from
from optree.errors import InputError
from optree.openings import Opening, best_openers, best_pairs
from optree.problem import Problem
from optree.spreadsheet import csv_text
from optree.weights import cost_to_json

_USUAL_TOP = 10


def run_remaining(args: Namespace, problem: Problem) -> int:
    if args.words:
        problem = _opening_with(args.words, problem)
    top = _USUAL_TOP if args.top is None else args.top
    if args.pairs:
        running = running_from(args)
        keywords = {key: running[key] for key in ("jobs", "time_limit", "progress")}
        ranking = best_pairs(problem, top, **keywords)
    else:
        ranking = best_openers(problem, args.top if args.words or problem.openers else top)
    records = [_record(opening, len(problem.candidates)) for opening in ranking.entries]
    if args.json:
        print(json.dumps({"by": "remaining", "complete": ranking.complete, "ranking": records}))
    elif args.csv:
        columns = ["guess", "share", "remaining", "groups", "largest"]
        rows = [[record[column] for column in columns] for record in records]
        sys.stdout.write(csv_text([columns, *rows]))
    elif records:
        print(_table(records))
    if not ranking.complete:
        print(
            "Stopped early: these are the best pairs met so far, and better ones may be missing.",
            file=sys.stderr if args.json or args.csv else sys.stdout,
        )
    return 130 if ranking.interrupted else 0 if records else 1


def _opening_with(words: list[str], problem: Problem) -> Problem:
    if problem.start or problem.openers is not None:
        raise InputError("give the words to rank, or --start, or --openers, but only one of them")
    for word in map(problem.game.read_guess, words):
        if reason := problem.objection(word, problem.after):
            raise InputError(f"{problem.mode} mode forbids {word}: {reason}")
    return problem.replace(openers=words)


def _record(opening: Opening, candidates: int) -> dict[str, Any]:
    return {
        "guess": ",".join(opening.words),  # as --start takes it
        "share": float(opening.share),
        "exact_share": cost_to_json(opening.share),
        "remaining": float(opening.share * candidates),
        "groups": opening.groups,
        "largest": opening.largest,
    }


def _table(records: list[dict[str, Any]]) -> str:
    width = max(len("opening"), *(len(record["guess"]) for record in records))
    lines = [f"rank  {'opening':<{width}}  share left  answers left  groups  largest"]
    for rank, record in enumerate(records, 1):
        lines.append(
            f"{rank:>4}  {record['guess']:<{width}}  {record['share']:>10.4%}  "
            f"{record['remaining']:>12.3f}  {record['groups']:>6}  {record['largest']:>7}"
        )
    return "\n".join(lines)
