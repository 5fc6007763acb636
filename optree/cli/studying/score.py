"""Play a tree as it is against another list of answers, or cost it by another prior or weights.

What the options do not name stays as the tree's file records it. Answers that the tree never
reaches are counted and listed, and are no error.
"""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from typing import Any

from optree.cli.files import read
from optree.cli.options.problem import add_game_options, game_from
from optree.cli.options.table import add_table_options
from optree.cli.options.trees import tree_to_score
from optree.cli.summary import column_lines, opener_line, outcome_lines, problem_text
from optree.io.display import counted, percent
from optree.io.records import cost_fields, plain_list
from optree.io.spreadsheet import csv_text
from optree.model.cost_text import cost_text
from optree.model.problem import Problem
from optree.model.weights import MOST_GUESSES, NAMES, is_name
from optree.study.score import Score, score_tree
from optree.words.game import Game


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", type=read, metavar="TREE", help="a tree in any format")
    add("--weights", metavar="W", help=f"numbers, or one of {NAMES} (default: the tree's)")
    add("--max-guesses", type=int, metavar="N", help="the number of guesses for named weights")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print one JSON object")
    output("--csv", action="store_true", help="print a row for each answer")
    add_game_options(parser)
    add_table_options(parser)


def run(args: Namespace) -> int:
    # A file that records no problem is read whole, and then cut to the game's guesses.
    tree, recorded = tree_to_score(
        args.tree, lambda: Problem(game_from(args), max_guesses=MOST_GUESSES)
    )
    game, max_guesses = tree.problem.game, args.max_guesses
    if recorded:
        game = game_from(args, game)
    elif max_guesses is None and is_name(args.weights or "average"):
        max_guesses = Game.of(tree.problem).max_guesses
    score = score_tree(tree, game, weights=args.weights, max_guesses=max_guesses)
    if args.json:
        print(json.dumps(_record(score)))
    elif args.csv:
        records = score.records()
        print(csv_text([records[0], *(record.values() for record in records)]), end="")
    else:
        print(*_lines(score), sep="\n")
    return 0


def _record(score: Score) -> dict[str, Any]:
    tree, mean = score.tree, score.reached_mean
    return {
        "opener": tree.opener,
        **cost_fields(cost=tree.cost, reached_cost=score.reached_cost),
        "reached_mean": None if mean is None else float(mean),
        "distribution": plain_list(tree.distribution),
        "shares": [*map(float, tree.shares)],
        "unreached": score.unreached,
        "unreached_share": float(score.unreached_share),
        "unlisted": score.unlisted,
        **tree.problem.game.roles_record(),
    }


def _lines(score: Score) -> list[str]:
    tree, problem, mean = score.tree, score.tree.problem, score.reached_mean
    answers, unreached = len(problem.candidates), score.unreached
    cost = cost_text(score.reached_cost, problem)
    cost += "" if mean is None else f" (mean {float(mean):.4f} {problem.game.terms.guesses})"
    if unreached:
        cost += f" for the answers reached; {cost_text(tree.cost, problem)} with the others lost"
    everything = counted(answers, problem.game.terms.answer)
    lines = [
        f"scored: the tree reaches {answers - len(unreached):,} of {everything}",
        f"problem  {problem_text(problem)}",
        *column_lines(problem),
        opener_line(tree),
        f"cost     {cost}",
        *outcome_lines(tree),
    ]
    if unreached:
        order = ", the heaviest first" if problem.game.answer_weights else ""
        chance = f"a chance of {percent(score.unreached_share)}{order}"
        lines += _listing(
            f"It never reaches {counted(len(unreached), 'answer')} ({chance})", unreached
        )
    if words := score.unlisted:
        lines += _listing(f"It plays {counted(len(words), 'word')} that this game forbids", words)
    return lines


def _listing(title: str, words: tuple[str, ...]) -> list[str]:
    lines = textwrap.wrap(" ".join(words), 96, break_on_hyphens=False)
    return ["", f"{title}:", *(f"  {line}" for line in lines)]
