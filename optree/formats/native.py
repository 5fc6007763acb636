"""The optree-tree file. docs/tree-format.md describes it."""

import json
from typing import Any

from optree.files import FilePath, read_bytes, write_text
from optree.formats.problem_record import problem_from_record, problem_record
from optree.tree import Node, Tree
from optree.weights import cost_to_json, parse_cost

FORMAT = "optree-tree"
VERSION = 1


def node_record(node: Node) -> dict[str, Any]:
    record: dict[str, Any] = {"guess": node.guess}
    if node.next:
        record["next"] = {reply: node_record(node.next[reply]) for reply in sorted(node.next)}
    return record


def node_from_record(record: dict[str, Any]) -> Node:
    following = record.get("next", {})
    return Node(record["guess"], {reply: node_from_record(n) for reply, n in following.items()})


def save(tree: Tree, path: FilePath) -> None:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "status": tree.status,
        "heuristic": tree.heuristic,
        "cost": cost_to_json(tree.cost),
        "lower_bound": cost_to_json(tree.lower_bound),
        **problem_record(tree.problem),
        "tree": node_record(tree.root),
    }
    write_text(path, json.dumps(record, ensure_ascii=False) + "\n")


def load(path: FilePath) -> Tree:
    record = json.loads(read_bytes(path, 2**27))
    bound = record["lower_bound"]
    return Tree(
        problem_from_record(record),
        node_from_record(record["tree"]),
        record["status"],
        None if bound is None else parse_cost(bound),
        record["heuristic"],
    )
