"""Find the best random play against a setter who knows your strategy and picks the worst word.

It proves a lower and an upper bound on the expected cost of one answer, and writes both sides:
the mix of trees, and the setter's weights.
"""

import json
import os
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from optree.cli.files import DefaultOutput, Output, add_output, written
from optree.cli.mixes import likeliest_text
from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.running import add_running_options, running_from, searching
from optree.cli.saving import Delivery, Merit
from optree.cli.summary import problem_text
from optree.io import signals
from optree.io.display import counted
from optree.io.files import is_stream
from optree.io.numbers import INF, cost_to_json
from optree.mixes.equilibrium.api import DEFAULT_GAP, equilibrium
from optree.mixes.equilibrium.checkpoint import search_path_for
from optree.mixes.equilibrium.result import Equilibrium, mix_text, outward, setter_text
from optree.model.problem import Problem


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--gap",
        type=float,
        default=DEFAULT_GAP,
        metavar="X",
        help=f"end when the bounds are this close (default {DEFAULT_GAP})",
    )
    add_output(parser, "the mix (default mix.json)", "mix.json")
    add(
        "--setter",
        type=written,
        metavar="FILE",
        help="the setter's list (default mix-setter.txt, named by -o)",
    )
    add("--json", action="store_true", help="print one JSON object")
    add_problem_options(parser)
    add_running_options(parser, checkpoint=True)


def name_files(args: Namespace) -> None:
    if args.setter is None:
        args.setter = DefaultOutput(_beside(args.output))
    if args.checkpoint is not None:
        args.search_checkpoint = Output(search_path_for(args.checkpoint))


def run(args: Namespace) -> int:
    problem = problem_from(args)
    search = partial(equilibrium, problem, gap=args.gap, **running_from(args))
    with searching(search) as (found, _), Delivery() as delivery:
        output = setter_path = None
        if found.mix:
            merit = Merit("mix", found.mix.problem, found.upper)
            output = delivery.save("mix", args.output, mix_text(found), merit)
            # If an earlier mix has stayed, so does the list that goes with it.
            beside = output != args.output and os.path.isfile(args.setter)
            setter_path = delivery.save("list", args.setter, setter_text(found), beside=beside)
        if args.json:
            print(json.dumps(_record(found, output, setter_path)), flush=True)
        else:
            print(*_lines(problem, found, output, setter_path), sep="\n", flush=True)
    return signals.INTERRUPTED if found.interrupted else int(found.mix is None)


def _beside(output: str) -> str:
    """The setter's list goes beside the mix, and nowhere if that goes to a device or a pipe."""
    if is_stream(output):
        return os.devnull
    return f"{os.path.splitext(output)[0]}-setter.txt"


def _record(found: Equilibrium, output: str | None, setter_path: str | None) -> dict[str, Any]:
    return {
        "status": found.status,
        "lower": None if found.lower == INF else outward(found.lower, -1),
        "upper": None if found.upper == INF else outward(found.upper, 1),
        "exact_lower": cost_to_json(found.lower),
        "exact_upper": cost_to_json(found.upper),
        "openers": found.mix and found.mix.openers,
        "mix_file": output,
        "setter_file": setter_path,
        "rounds": found.rounds,
        "seconds": round(found.seconds, 3),
    }


def _lines(
    problem: Problem, found: Equilibrium, output: str | None, setter_path: str | None
) -> list[str]:
    lines = [_verdict(found), f"problem  {problem_text(problem)}"]
    if found.mix:
        answers = {record["answer"]: record["chance"] for record in found.records()}
        lines.append(f"openers  {likeliest_text(found.mix.openers)}")
        lines.append(f"answers  {likeliest_text({a: p for a, p in answers.items() if p})}")
    lines.append(f"search   {found.seconds:.1f} s, {counted(found.rounds, 'round')}")
    files = {"mix": output, "setter": setter_path}
    return [*lines, *(f"{name:9}{path}" for name, path in files.items() if path)]


def _verdict(found: Equilibrium) -> str:
    if found.status == "infeasible":
        return "infeasible: every tree costs inf"
    caveats = {"open": "the gap is not closed; ", "unknown": "stopped with no tree; "}
    return f"{found.status}: {caveats.get(found.status, '')}the game's value is {found.interval}"
