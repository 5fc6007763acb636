"""The optree-tree file. docs/reference/formats.md describes it."""

import json
from itertools import takewhile
from typing import Any, NamedTuple

from optree.check.replay import Rows, check_tree, position
from optree.errors import InputError
from optree.io.files import FilePath, write_text
from optree.io.numbers import Cost, cost_to_json
from optree.io.text import quoted
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node, Tree
from optree.model.weights import DEEPEST
from optree.stored.problem_record import problem_from_record, problem_record
from optree.stored.records import in_lines, records_for, records_in
from optree.stored.strict_json import TOO_DEEP, cost_field, field

FORMAT = "optree-tree"
VERSION = 3
_STATUSES = ("optimal", "feasible")


class TreeFile(NamedTuple):
    """What a file says, not yet checked."""

    tree: Tree
    cost: Cost | None = None  # None for other people's formats, which record no problem either

    def believed(self) -> Tree:
        """The tree, if a replay bears the file out. It may cost inf."""
        if fault := check_tree(self.tree, self.cost).fault:
            hint = "" if self.cost is not None else " (is the tree for another game or mode?)"
            raise InputError(fault + hint)
        return self.tree


def save(tree: Tree, path: FilePath) -> None:
    write_text(path, render(tree))


def claim(tree: Tree) -> str:
    """The status in words, with what it is relative to."""
    problem = tree.problem
    if tree.status != "optimal":
        return "heuristic, not proven optimal" if tree.heuristic else "not proven optimal"
    among = "among all trees for this problem"
    if problem.start:
        among = f"only among trees that start with {', '.join(problem.start)}"
    if problem.openers is not None:
        among = f"only among trees that open with one of {len(problem.openers):,} openers"
    return f"optimal {among}" + (", with its rounded weights" if problem.game.rounded_to else "")


def render(tree: Tree) -> str:
    """One line for each field, and one for each reply to the opener or each step for a table."""
    records = records_for(tree.problem.game)
    header = {
        "format": FORMAT,
        "version": records.tree_version(tree.problem.game),
        "status": tree.status,
        "claim": claim(tree),
        "heuristic": tree.heuristic,
        "cost": cost_to_json(tree.cost),
        "lower_bound": cost_to_json(tree.lower_bound),
        **tree.problem.game.roles_record(),
        **problem_record(tree.problem),
    }
    return in_lines(header, records.tree_text(tree))


def read_header(path: FilePath) -> dict[str, Any]:
    """The fields before the tree, unchecked. In the layout of `render`, the tree is not read."""
    with open(path, encoding="utf-8") as file:
        text = "".join(takewhile(lambda line: not line.startswith('"tree":'), file))
    return dict(json.loads(text[:-2] + "}" if text.endswith(",\n") else text))


def node_record(root: Node) -> dict[str, Any]:
    top: dict[str, Any] = {}
    stack = [(root, top)]
    while stack:
        node, record = stack.pop()
        record["guess"] = node.guess
        if node.next:
            record["next"] = {reply: {} for reply in sorted(node.next)}
            stack += [(node.next[reply], below) for reply, below in record["next"].items()]
    return top


def parse(record: object) -> TreeFile:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f'not a tree file: it lacks "format": "{FORMAT}"')
    version = field(record, "version", int)
    if not 1 <= version <= VERSION:
        advice = "upgrade optree" if version > VERSION else "the file is damaged"
        raise InputError(f"this optree reads versions 1 to {VERSION}, not {version}: {advice}")
    status = field(record, "status", str)
    if status not in _STATUSES:
        raise InputError(f'"status" must be {" or ".join(_STATUSES)}, not {quoted(status)}')
    record = records_in(field(record, "game", dict)).migrated(record)
    problem = problem_from_record(record)
    root = records_for(problem.game).root_from(record, problem)
    bound = cost_field(record, "lower_bound", int, str, None)
    tree = Tree(problem, root, status, bound, field(record, "heuristic", str, None))
    return TreeFile(tree, cost_field(record, "cost", int, str))


def node_from_record(record: object, rows: Rows = (), deepest: int = DEEPEST) -> Node:
    return unwind(_node_from(record, rows, deepest))


def _node_from(record: object, rows: Rows, deepest: int) -> Recursion[Node]:
    if len(rows) >= deepest:
        raise InputError(TOO_DEEP)
    try:
        if not isinstance(record, dict):
            raise InputError('a node must be an object with a "guess"')
        guess, branches = field(record, "guess", str), field(record, "next", dict, None) or {}
    except InputError as error:
        raise InputError(f"{position(rows)}: {error}") from None
    following = {}
    for reply, below in branches.items():
        following[reply] = yield _node_from(below, (*rows, (guess, reply)), deepest)
    return Node(guess, following)
