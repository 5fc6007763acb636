"""Find the best random play against a setter who knows your strategy and picks the worst word.

It proves a lower and an upper bound on the expected cost of one answer, and writes both sides:
the mix of trees, and the setter's weights.
"""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.running import add_running_options, running_from
from optree.cli.studying.mixes import likeliest_text
from optree.cli.summary import problem_text
from optree.io import signals
from optree.io.display import counted
from optree.io.files import require_distinct, require_writable
from optree.io.numbers import INF, cost_to_json
from optree.mixes.equilibrium.api import DEFAULT_GAP, equilibrium
from optree.mixes.equilibrium.checkpoint import search_path_for
from optree.mixes.equilibrium.result import Equilibrium, outward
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
    add("-o", "--output", default="mix.json", metavar="FILE", help="the mix (default mix.json)")
    add("--setter", metavar="FILE", help="the setter's list (default mix-setter.txt, named by -o)")
    add("--json", action="store_true", help="print one JSON object")
    add_problem_options(parser)
    add_running_options(parser, checkpoint=True)


def run(args: Namespace) -> int:
    problem = problem_from(args)
    require_writable(args.output)
    setter_path = _beside(args.output) if args.setter is None else args.setter
    require_writable(setter_path)
    written = [args.output, setter_path]
    if args.checkpoint is not None:
        written += [args.checkpoint, search_path_for(args.checkpoint)]
    read = [args.answers, args.guesses, args.openers, *(args.exclude or ())]
    require_distinct(written, [path for path in read if path])
    with signals.deferred():
        found = equilibrium(problem, gap=args.gap, **running_from(args))
        if found.mix:
            found.save(args.output)
            found.save_setter(setter_path)
        if args.json:
            print(json.dumps(_record(found, args.output, setter_path)), flush=True)
        else:
            print(*_lines(problem, found, args.output, setter_path), sep="\n", flush=True)
    return signals.INTERRUPTED if found.interrupted else int(found.mix is None)


def _beside(output: str) -> str:
    """The setter's list goes beside the mix, and nowhere if that goes to a device or a pipe."""
    if os.path.exists(output) and not os.path.isfile(output):
        return os.devnull
    return str(Path(output).with_name(f"{Path(output).stem}-setter.txt"))


def _record(found: Equilibrium, output: str, setter_path: str) -> dict[str, Any]:
    return {
        "status": found.status,
        "lower": None if found.lower == INF else outward(found.lower, -1),
        "upper": None if found.upper == INF else outward(found.upper, 1),
        "exact_lower": cost_to_json(found.lower),
        "exact_upper": cost_to_json(found.upper),
        "openers": found.mix and found.mix.openers,
        "mix_file": found.mix and output,
        "setter_file": found.mix and setter_path,
        "rounds": found.rounds,
        "seconds": round(found.seconds, 3),
    }


def _lines(problem: Problem, found: Equilibrium, output: str, setter_path: str) -> list[str]:
    lines = [_verdict(found), f"problem  {problem_text(problem)}"]
    if found.mix:
        answers = {record["answer"]: record["chance"] for record in found.records()}
        lines.append(f"openers  {likeliest_text(found.mix.openers)}")
        lines.append(f"answers  {likeliest_text({a: p for a, p in answers.items() if p})}")
    lines.append(f"search   {found.seconds:.1f} s, {counted(found.rounds, 'round')}")
    return [*lines, f"mix      {output}", f"setter   {setter_path}"] if found.mix else lines


def _verdict(found: Equilibrium) -> str:
    if found.status == "infeasible":
        return "infeasible: every tree costs inf"
    caveats = {"open": "the gap is not closed; ", "unknown": "stopped with no tree; "}
    return f"{found.status}: {caveats.get(found.status, '')}the game's value is {found.interval}"
