"""What `check` and `play` do with a file that holds a mix of trees."""

import json
from argparse import Namespace
from collections.abc import Mapping
from itertools import islice

from optree.cli.options.trees import require_agreement, tree_from
from optree.cli.summary import problem_text
from optree.errors import InputError
from optree.io.display import bound_text
from optree.io.files import FilePath
from optree.io.records import cost_fields
from optree.io.text import note
from optree.mixes.mix_file import HoldsMix, MixFile
from optree.mixes.replay import check_mix
from optree.model.summary import summary_of
from optree.model.tree import Tree
from optree.stored.strict_json import naming
from optree.stored.tree_file import TreeFile

_WORDS_SHOWN = 6


def tree_to_play(args: Namespace, path: FilePath) -> Tree:
    """The tree in `path`, or one drawn from its mix. Only that tree is replayed."""
    try:
        return tree_from(args, path)
    except HoldsMix as held:
        mix = held.file.mix
    require_agreement(args, path, mix.problem)
    with naming(path):
        tree = TreeFile(mix.draw()).believed()
    note(f"{path} is a mix, so this game's tree is drawn at random")
    return tree


def run_check(args: Namespace, file: MixFile) -> int:
    """`optree check`, and its exit status."""
    problem = file.mix.problem
    require_agreement(args, args.tree, problem)
    if args.optimal:
        raise InputError("--optimal is for one tree: optree equilibrium bounds the best mix")
    report = check_mix(*file)
    if args.json:
        costs = {answer: float(cost) for answer, cost in report.costs.items()}
        verdict = {"valid": report.error is None, **cost_fields(cost=report.upper)}
        print(json.dumps(verdict | {"answer_costs": costs, "error": report.error}))
    elif report.error:
        print(f"invalid: {report.error}")
    else:
        dearest = max(report.costs, key=report.costs.__getitem__)
        print(f"valid: {summary_of(problem).replayed()}")
        print(f"problem  {problem_text(problem)}")
        print(f"openers  {likeliest_text(file.mix.openers)}")
        print(f"cost     {bound_text(file.upper, 1)} on average for the dearest answer, {dearest}")
        for sentence in summary_of(problem).taken_on_trust():
            print(sentence)
        print("This checks a mix of trees and its upper bound, not whether another is better.")
    return int(report.error is not None)


def likeliest_text(chances: Mapping[str, float]) -> str:
    """The first few words with their chances, and how many others there are."""
    shown = [f"{word} {chance:.2%}" for word, chance in islice(chances.items(), _WORDS_SHOWN)]
    more = len(chances) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "")
