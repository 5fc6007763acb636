"""Replay every answer through a tree: check that each guess is legal, and work out the cost.

This checks the tree, and not the claim that none is cheaper. Exit status 1 means that it failed.
"""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from optree.check.referee import SCORERS
from optree.check.replay import Report, check_tree, position
from optree.cli.files import read
from optree.cli.mixes import run_check
from optree.cli.options import add_problem_options
from optree.cli.running import add_running_options, running_from, searching
from optree.cli.summary import column_lines, opener_line, outcome_lines, problem_text
from optree.cli.trees import file_from
from optree.formats.mix import HoldsMix
from optree.formats.native import claim
from optree.formats.paths import NotAStrategy
from optree.formats.table_record import roles_record
from optree.io import signals
from optree.io.display import counted
from optree.io.records import cost_fields
from optree.model.cost_text import cost_text, gap_text
from optree.model.tree import Tree

if TYPE_CHECKING:
    from optree.study.regret import Regrets

_MISTAKES_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", type=read, metavar="TREE", help="a tree in any format, or a mix of trees")
    add("--optimal", action="store_true", help="also search for cheaper trees, and say where")
    add("--json", action="store_true", help="print one JSON object")
    add_problem_options(parser, tables=True)
    add_running_options(parser)


def run(args: Namespace) -> int:
    running = running_from(args)
    try:
        tree, recorded_cost = file_from(args, args.tree)
        report = check_tree(tree, recorded_cost)
        assumed = problem_text(tree.problem) if recorded_cost is None else None
    except HoldsMix as held:
        return run_check(args, held.file)
    except NotAStrategy as error:
        report, assumed = Report(None, None, str(error)), None
    record: dict[str, Any] = {
        "valid": report.valid,
        **cost_fields(cost=report.cost),
        "distribution": report.distribution,
        "shares": [*map(float, tree.shares)] if report.distribution else None,
        "error": report.error,
        **roles_record(tree.problem.table if report.valid else None),
    }
    if not report.valid:
        print(json.dumps(record) if args.json else f"invalid: {report.error}")
        if assumed:
            print(f"The file records no problem, so it was read as: {assumed}", file=sys.stderr)
        return 1
    if not args.json:
        print(*_summary(tree, report), sep="\n", flush=True)
    if not args.optimal:
        print(json.dumps(record) if args.json else _not_checked(tree))
        return 0

    from optree.study.regret import regrets

    with searching(lambda: regrets(tree, **running)) as (found, _):
        if found.mistakes and tree.status == "optimal":
            record |= {"valid": False, "error": "the tree is called optimal, but one is cheaper"}
        if args.json:
            print(json.dumps(record | _regrets_record(found)))
        else:
            print(*_regrets_lines(found), sep="\n")
            if not record["valid"]:
                print(f"invalid: {record['error']}")
    return signals.INTERRUPTED if found.interrupted else int(not record["valid"])


def _summary(tree: Tree, report: Report) -> list[str]:
    problem = tree.problem
    distribution = report.distribution or ()
    replayed = f"{sum(distribution):,} answers replayed, every guess legal"
    if problem.table:
        replayed = f"{counted(len(problem.candidates), 'row')} replayed, every verdict right"
    lines = [
        f"valid: {replayed}",
        f"problem  {problem_text(problem)}",
        *column_lines(problem),
        opener_line(tree),
        f"cost     {cost_text(tree.cost, problem)}",
        *outcome_lines(tree),
    ]
    if problem.game.rules.name not in SCORERS and not problem.table:
        lines.append("The replies come from the file's own table, which nothing can check.")
    return lines


def _not_checked(tree: Tree) -> str:
    recorded = f"The file says: {claim(tree)}. " if tree.status == "optimal" else ""
    return f"{recorded}This checks the tree, not whether it is optimal: see --optimal."


def _regrets_record(found: Regrets) -> dict[str, Any]:
    return {
        **cost_fields(optimum=found.optimum, regret=None if found.optimum is None else found.total),
        "mistakes": [
            {
                "after": mistake.rows,
                "candidates": mistake.candidates,
                "guess": mistake.guess,
                "better": mistake.better,
                **cost_fields(regret=mistake.regret),
            }
            for mistake in found.mistakes
        ],
    }


def _regrets_lines(found: Regrets) -> list[str]:
    tree, problem = found.tree, found.tree.problem
    gap = gap_text(tree.cost, tree.cost - found.total, problem)
    if found.optimum is None:
        verdict = "not known: the search was stopped"
        verdict += f". The tree is at least {gap} above it" if found.mistakes else ""
    else:
        outcome = f"{gap} above it" if found.mistakes else claim(replace(tree, status="optimal"))
        verdict = f"{cost_text(found.optimum, problem)}, so the tree is {outcome}"
    lines = [f"optimum  {verdict}"]
    for mistake in found.mistakes[:_MISTAKES_SHOWN]:
        regret = gap_text(mistake.least + mistake.regret, mistake.least, problem)
        lines.append(
            f"  +{regret} {position(mistake.rows)} ({mistake.candidates:,} left): "
            f"{mistake.better} is better than {mistake.guess}"
        )
    if more := len(found.mistakes[_MISTAKES_SHOWN:]):
        lines.append(f"  and {more:,} more, which --json lists")
    return lines
