"""Jonathan Olson's nested {"guess", "map"} JSON. Replies are 0 grey, 1 yellow and 2 green."""

import json
import re
from typing import Any

from optree.check.replay import Rows, position
from optree.errors import InputError
from optree.formats.paths import require_tiles
from optree.io.text import quoted
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.model.walk import Visit
from optree.model.weights import MOST_GUESSES
from optree.stored.strict_json import TOO_DEEP, field
from optree.words.game import Game

PREFIX = "export default "
_TO_COLOURS = str.maketrans("012", "BYG")
_TO_DIGITS = str.maketrans("BYG", "012")


def as_json(text: str) -> str:
    """The object in a JavaScript module, whose keys a formatter may have unquoted."""
    if not (prefix := re.match(r"\s*export\s+default\b", text)):
        return text
    body = re.sub(r"\S", " ", prefix[0]) + text[prefix.end() :].rstrip().removesuffix(";")
    return re.sub(r"([{,]\s*)(\w+)(?=\s*:)", r'\1"\2"', body)


def parse(record: object, problem: Problem, rows: Rows = ()) -> Node:
    require_tiles(problem, "Olson's format")
    if len(rows) >= MOST_GUESSES:
        raise InputError(TOO_DEEP)
    if isinstance(record, str):
        return Node(Game.of(problem).spell(record))
    try:
        if not isinstance(record, dict):
            raise InputError('a node must be a word, or an object with "guess" and "map"')
        guess = Game.of(problem).spell(field(record, "guess", str))
        branches = field(record, "map", dict, None) or {}
        for key in branches:
            if len(key) != len(guess) or key.strip("012"):
                raise InputError(f"{quoted(key)} is not {len(guess)} digits out of 0, 1 and 2")
    except InputError as error:
        raise InputError(f"{position(rows)}: {error}") from None
    replies = {key.translate(_TO_COLOURS): node for key, node in branches.items() if key.strip("2")}
    return Node(
        guess, {key: parse(node, problem, (*rows, (guess, key))) for key, node in replies.items()}
    )


def render(tree: Tree) -> str:
    require_tiles(tree.problem, "Olson's format")

    def record(visit: Visit) -> dict[str, Any]:
        branches: dict[str, Any] = {}
        for reply, child in visit.next.items():
            leaf = len(child.candidates) == len(child.won)
            branches[reply.translate(_TO_DIGITS)] = child.guess if leaf else record(child)
        if visit.won:
            branches["2" * len(visit.guess)] = visit.guess
        further = [won - visit.turn for won in visit.turns.values() if won]
        depth = max(further, default=0)
        return {
            "guess": visit.guess,
            "map": dict(sorted(branches.items())),
            "depth": depth,
            "ranking": {"counts": [further.count(n) for n in range(depth + 1)]},
        }

    return json.dumps(record(tree.visit()), ensure_ascii=False, separators=(",", ":")) + "\n"
