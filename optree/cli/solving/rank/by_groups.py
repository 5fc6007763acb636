"""`optree rank --by remaining` and `--by entropy`: fixed openings, by the groups they make."""

import json
import sys
from argparse import Namespace
from typing import Any

from optree.cli.options.running import searching
from optree.errors import InputError
from optree.io import signals
from optree.io.display import aligned
from optree.io.numbers import cost_to_json
from optree.io.spreadsheet import csv_text
from optree.model.problem import Problem
from optree.study.openings import Opening, Openings, best_openers, best_pairs

_USUAL_TOP = 10


def run_by_groups(args: Namespace, problem: Problem) -> int:
    for option in ("memory", "scheduler", "checkpoint"):
        if getattr(args, option) is not None:
            raise InputError(f"--{option} is for the search, and --by {args.by} runs none")
    if args.words:
        problem = _opening_with(args.words, problem)
    top = _USUAL_TOP if args.top is None else args.top

    def search() -> Openings:
        if args.pairs:
            limit = args.time_limit
            return best_pairs(problem, top, jobs=args.jobs, time_limit=limit, progress=True)
        with signals.immediate():  # this watches no clock
            return best_openers(problem, args.top if args.words or args.all else top, args.by)

    with searching(search) as (ranking, _):
        _print(ranking, problem, args)
    return signals.INTERRUPTED if ranking.interrupted else 0 if ranking.entries else 1


def _print(ranking: Openings, problem: Problem, args: Namespace) -> None:
    records = [_record(opening, len(problem.candidates)) for opening in ranking.entries]
    if args.json:
        print(json.dumps({"by": args.by, "complete": ranking.complete, "ranking": records}))
    elif args.csv:
        columns = ["guess", "share", "remaining", "groups", "largest"]
        columns += ["entropy"] * (args.by == "entropy")
        rows = [[record[column] for column in columns] for record in records]
        sys.stdout.write(csv_text([columns, *rows]))
    elif records:
        heading = ("guess", "share left", "answers left", "groups", "largest", "bits")
        shown = None if args.by == "entropy" else -1
        print(aligned([row[:shown] for row in (heading, *map(_cells, records))]))
    if not ranking.complete:
        print(
            "Stopped early: these are the best pairs met so far, and better ones may be missing.",
            file=sys.stderr if args.json or args.csv else sys.stdout,
        )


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
        "entropy": opening.entropy,
    }


def _cells(record: dict[str, Any]) -> tuple[object, ...]:
    share, remaining = f"{record['share']:.4%}", f"{record['remaining']:.3f}"
    bits = f"{record['entropy']:.4f}"
    return record["guess"], share, remaining, record["groups"], record["largest"], bits
