"""Find the shortest win against an adversary, and prove that none is shorter.

As in Absurdle, the adversary hides no answer: after each guess it keeps the largest group. There
is no limit on guesses unless --max-guesses sets one.
"""

import json
from argparse import ArgumentParser, Namespace

from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.running import searching
from optree.io import signals
from optree.model.problem import Problem
from optree.model.scope import scope
from optree.model.weights import MOST_GUESSES
from optree.study.absurdle.shortest_win import ShortestWin, shortest_win


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--time-limit", type=float, metavar="SECONDS", help="stop with the shortest win so far")
    add("--json", action="store_true", help="print one JSON object")
    add_problem_options(parser, weights=False)
    parser.set_defaults(max_guesses=MOST_GUESSES)


def run(args: Namespace) -> int:
    problem = problem_from(args, "average")
    with searching(lambda: shortest_win(problem, time_limit=args.time_limit)) as (win, _):
        _print(win, problem, args)
    return signals.INTERRUPTED if win.interrupted else 0 if win.rows else 1


def _print(win: ShortestWin, problem: Problem, args: Namespace) -> None:
    rows, left = [], list(problem.game.answers)
    for row in win.rows or ():
        left = problem.game.fitting([row], left)
        rows.append({"guess": row.guess, "reply": row.reply, "candidates": len(left)})
    if args.json:
        record = {
            "status": win.status,
            "guesses": len(rows) or None,
            "rows": rows or None,
            "seconds": round(win.seconds, 3),
            "nodes": win.nodes,
        }
        print(json.dumps(record))
    else:
        for turn, shown in enumerate(rows, 1):
            outcome = "won" if turn == len(rows) else f"{shown['candidates']:,} left"
            print(f"{turn}  {shown['guess']}  {shown['reply']}  {outcome}")
        print(_verdict(problem, win))


def _verdict(problem: Problem, win: ShortestWin) -> str:
    if win.status == "unknown":
        return "Stopped before any win was found."
    if win.rows is None:
        return f"No win by guess {problem.weights.max_guesses}: proven ({scope(problem)})."
    if win.status == "feasible":
        return f"Won on guess {len(win.rows)}. The search was stopped, so a shorter win may exist."
    return f"Won on guess {len(win.rows)}. No shorter win exists: proven ({scope(problem)})."
