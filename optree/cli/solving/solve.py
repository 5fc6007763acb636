"""Find the strategy of least cost, prove that none is better, and write it as a tree.

The problem is a word game, or with --table the cheapest way to tell a table's rows apart.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from optree.cli.files import add_output, written
from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.running import add_running_options, running_from, searching
from optree.cli.saving import Delivery, Merit
from optree.cli.summary import column_lines, mean_text, opener_line, outcome_lines, problem_text
from optree.errors import InputError
from optree.io import signals
from optree.io.numbers import INF, cost_to_json
from optree.io.records import cost_fields, plain_list
from optree.io.running import Clock
from optree.model.cost_text import cost_text
from optree.model.problem import Problem
from optree.model.result import Result
from optree.search.rounding import within_bits
from optree.stored.tree_file import render


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_output(parser, "default: solver.json", "solver.json")
    add("--json", action="store_true", help="print one JSON object")
    add(
        "--strategy",
        metavar="NAME",
        help="follow a greedy rule, and prove nothing: entropy, expected-size, worst-bucket, "
        "most-parts or letter-frequency",
    )
    add("--certificate", type=written, metavar="FILE", help="also write a proof, for optree verify")
    add_problem_options(parser, tables=True)
    add_running_options(parser, checkpoint=True)


def run(args: Namespace) -> int:
    problem = problem_from(args)
    _check_before_searching(args, problem)
    if args.strategy:
        result = _greedy(problem, args.strategy)
        with signals.deferred():
            _deliver(problem, result, args)
        return _exit_status(result)

    from optree.search.api import Searches

    problem = within_bits(problem)
    clock, searches = Clock(args.time_limit), Searches(**running_from(args))
    with searching(lambda: searches.solve(problem, clock)) as (result, failed):
        _deliver(problem, result, args, failed)
        if result.status == "infeasible" and not (args.json or failed):
            from optree.cli.solving.infeasible import print_reasons

            print_reasons([problem], clock.left)
        interrupted = clock.interrupted
    if args.certificate:
        _certify(problem, result, args, clock)
    return signals.INTERRUPTED if interrupted else _exit_status(result)


def _exit_status(result: Result) -> int:
    return int(result.status not in ("optimal", "feasible"))


def _deliver(problem: Problem, result: Result, args: Namespace, failed: bool = False) -> None:
    with Delivery() as delivery:
        saved_as = None
        if tree := result.tree:
            saved_as = delivery.save("tree", args.output, render(tree), Merit.of(tree))
        if args.json:
            print(json.dumps(_record(problem, result, saved_as)), flush=True)
        else:
            print(*_lines(problem, result, saved_as, failed), sep="\n", flush=True)


def _check_before_searching(args: Namespace, problem: Problem) -> None:
    for option in ("certificate", "checkpoint", "scheduler"):
        if args.strategy and getattr(args, option):
            raise InputError(f"--strategy runs no search, so it takes no --{option}")
    if args.certificate:
        from optree.certificate.write import require_certifiable

        require_certifiable(problem)


def _greedy(problem: Problem, strategy: str) -> Result:
    from optree.search.greedy.trees import greedy_tree

    clock = Clock()
    tree = greedy_tree(problem, strategy)
    return Result("feasible" if tree.cost < INF else "unknown", tree, 0, clock.seconds)


def _certify(problem: Problem, result: Result, args: Namespace, clock: Clock) -> None:
    from optree.certificate.write import write_certificate

    note = "No certificate was written, because the run was interrupted."
    try:
        if result.status not in ("optimal", "infeasible"):
            note = "No certificate was written, because the search did not finish."
        elif not clock.is_up and write_certificate(
            problem, result, args.certificate, jobs=args.jobs, progress=True, clock=clock
        ):
            note = f"Wrote the certificate to {args.certificate}."
        elif not clock.interrupted:
            note = "No certificate was written, because the time ran out."
    except KeyboardInterrupt:
        print(note, file=sys.stderr)
        raise
    print(note, file=sys.stderr)


def _record(problem: Problem, result: Result, saved_as: str | None) -> dict[str, Any]:
    tree = result.tree
    return {
        "status": result.status,
        **cost_fields(cost=result.cost, lower_bound=result.lower_bound),
        "opener": result.opener,
        "distribution": plain_list(result.distribution),
        "shares": tree and [float(share) for share in tree.shares],
        "mean": tree and float(tree.mean),
        "worst_case": tree and tree.worst_case,
        "weights": [cost_to_json(weight) for weight in problem.weights.values],
        "heuristic": tree and tree.heuristic,
        "tree_file": saved_as,
        "seconds": round(result.seconds, 3),
        "nodes": result.nodes,
        **problem.game.roles_record(),
    }


def _lines(problem: Problem, result: Result, saved_as: str | None, failed: bool) -> list[str]:
    tree = result.tree
    lines = [_verdict(problem, result, failed), f"problem  {problem_text(problem)}"]
    lines += column_lines(problem)
    if tree:
        mean = f"mean {mean_text(tree)} {problem.game.terms.guesses}"
        lines += [opener_line(tree), f"cost     {cost_text(tree.cost, problem)} ({mean})"]
        lines += outcome_lines(tree)
    if not (tree and tree.heuristic):
        lines.append(f"search   {result.seconds:.1f} s, {result.nodes:,} nodes")
    return [*lines, f"tree     {saved_as}"] if saved_as else lines


def _verdict(problem: Problem, result: Result, failed: bool) -> str:
    trees = "tree"
    if problem.start:
        trees = f"tree that starts with {','.join(problem.start)}"
    elif problem.openers:
        given = f"one of the {len(problem.openers):,} {problem.game.terms.guesses} given"
        trees = f"tree that opens with {given if problem.openers[1:] else problem.openers[0]}"
    stopped = "interrupted" if result.interrupted else "out of time"
    stopped = "ended by an error" if failed else stopped
    proven = f"every {trees} costs at least {cost_text(result.lower_bound, problem)}"
    if result.tree and result.tree.heuristic:
        outcome = "not proven best" if result.status == "feasible" else "the weights forbid it"
        return f"heuristic: built by the {result.tree.heuristic} rule, and {outcome}"
    if result.status == "optimal":
        return f"optimal: no {trees} costs less than {cost_text(result.lower_bound, problem)}"
    if result.status == "infeasible":
        return f"infeasible: every {trees} costs inf"
    if result.cost is None:
        return f"unknown: {stopped} with no tree; {proven}"
    gap = float((result.cost - result.lower_bound) / result.cost)
    return f"feasible: {stopped}, and not proven best; {proven} (gap {gap:.2%})"
