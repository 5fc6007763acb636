"""How to run each of the other solvers, and how to read what it prints."""

import re
from pathlib import Path

from measuring.processes import Failure, Timed
from measuring.rows import Row
from measuring.runs import Outcome, Runner

SELBYS_OPENER = re.compile(r"^First guess \S+ +(>?=) +(\S+) .* CPU = +(\S+)$", re.MULTILINE)


def selby(runner: Runner, program: str, arguments: str, row: Row, ours: Outcome) -> Outcome:
    """With `--of N`, which is not passed on, the time is extrapolated to N openers."""
    arguments, _, all_openers = arguments.partition(" --of ")
    run = runner.once([program], arguments, row.peer_limit)
    if run.killed:
        return Outcome(None, "", run)
    openers = SELBYS_OPENER.findall(run.output)
    # An opener that cannot beat the best so far gets only a bound.
    costs = [int(cost) for sign, cost, _ in openers if sign == "="]
    if not costs:
        raise Failure(f"{program} printed no cost")
    if all_openers:
        each = (float(openers[-1][2]) - float(openers[0][2])) / (len(openers) - 1)
        run = run._replace(cpu_seconds=run.cpu_seconds + each * (int(all_openers) - len(openers)))
    return Outcome(min(costs), "", run, extrapolated=bool(all_openers))


def mmstrat(runner: Runner, program: str, arguments: str, row: Row, ours: Outcome) -> Outcome:
    run = runner.once([program, "-s", "optimal", "-S", "-q"], arguments, row.peer_limit)
    return _read(program, run, r"^(\d+):")


def streed(runner: Runner, program: str, arguments: str, row: Row, ours: Outcome) -> Outcome:
    """It needs a limit on depth, so it is given the cost and the depth of optree's tree."""
    if ours.depth is None:
        raise Failure(f"{row.name}: optree proved no tree to take pystreed's limits from")
    fit = [program, str(Path(__file__).with_name("streed_fit.py"))]
    run = runner.once(fit, f"{arguments} {ours.proven} {ours.depth}", row.peer_limit)
    return _read(program, run, r"^proven (\d+)")


def _read(program: str, run: Timed, cost: str) -> Outcome:
    if run.killed:
        return Outcome(None, "", run)
    if not (found := re.search(cost, run.output, re.MULTILINE)):
        raise Failure(f"{program} printed no cost")
    return Outcome(int(found[1]), "", run)


PEERS = {"selby": selby, "mmstrat": mmstrat, "streed": streed}
