"""Replay every answer through a tree: check that each guess is legal, and work out the cost.

This checks the tree, and not the claim that none is cheaper. Exit status 1 means that it failed.
For that claim, add --optimal to search again, or give a certificate to `optree verify`.
"""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from optree.check.replay import NotAStrategy, Report, check_tree, position
from optree.cli.files import read
from optree.cli.mixes import run_check
from optree.cli.options.problem import add_problem_options
from optree.cli.options.running import add_running_options, running_from, searching
from optree.cli.options.trees import file_from
from optree.cli.summary import column_lines, opener_line, problem_text
from optree.io import signals
from optree.io.records import cost_fields, plain_list
from optree.mixes.mix_file import HoldsMix
from optree.model.cost_text import cost_text, gap_text
from optree.model.summary import summary_of
from optree.model.tree import Tree
from optree.stored.tree_file import claim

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
        "distribution": plain_list(report.distribution),
        "shares": [*map(float, tree.shares)] if report.distribution else None,
        "error": report.error,
        **(tree.problem.game.roles_record() if report.valid else {}),
    }
    if not report.valid:
        print(json.dumps(record) if args.json else f"invalid: {report.error}")
        if assumed:
            print(f"The file records no problem, so it was read as: {assumed}", file=sys.stderr)
        return 1
    if not args.json:
        print(*_summary(tree), sep="\n", flush=True)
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


def _summary(tree: Tree) -> list[str]:
    problem, summary = tree.problem, summary_of(tree.problem)
    return [
        f"valid: {summary.replayed()}",
        f"problem  {problem_text(problem)}",
        *column_lines(problem),
        opener_line(tree),
        f"cost     {cost_text(tree.cost, problem)}",
        *summary.outcome_lines(tree),
        *summary.taken_on_trust(),
    ]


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
