"""A table's tree as numbered steps, as in a key. However deep the tree, the list is flat."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from optree.check.replay import Rows
from optree.errors import InputError
from optree.io.text import quoted
from optree.model.tree import Node, Tree
from optree.model.walk import Visit
from optree.model.weights import DEEPEST
from optree.stored.strict_json import field, list_field, naming
from optree.tables.table import Leaf, Table


class Step(NamedTuple):
    """A test, and where each outcome leads: to a later step's number, from 1, or to a leaf.

    A table that is settled from the start has one step, whose test and outcome are empty.
    """

    test: str
    rows: Sequence[str]  # that are still possible
    outcomes: Mapping[str, int | Leaf]


def steps_of(tree: Tree) -> list[Step]:
    """The steps depth first. Outcomes keep the order in which the table first has them."""
    table, rows = Table.of(tree.problem, "a numbered key"), tree.problem.candidates
    if tree.root is None:
        return [Step("", rows, {"": table.leaf(rows)})]
    steps: list[Step] = []
    stack: list[tuple[Visit, dict[str, int | Leaf]]] = [(tree.visit(), {})]
    while stack:
        visit, above = stack.pop()
        if steps:
            above[visit.rows[-1].reply] = len(steps) + 1
        groups, following = table.by_outcome(visit.guess, visit.candidates), visit.next
        outcomes: dict[str, int | Leaf] = {
            outcome: 0 if outcome in following else table.leaf(groups[outcome])
            for outcome in table.tests[visit.guess].outcomes
            if outcome in groups
        }
        steps.append(Step(visit.guess, visit.candidates, outcomes))
        stack += [(following[key], outcomes) for key in reversed(outcomes) if key in following]
    return steps


def step_record(step: Step) -> dict[str, Any]:
    return {
        "test": step.test,
        "outcomes": {
            outcome: to if isinstance(to, int) else {"verdict": to.targets, "rows": to.rows}
            for outcome, to in step.outcomes.items()
        },
    }


def parse_steps(records: list[dict[str, Any]], after: Rows) -> tuple[Node | None, dict[Rows, Leaf]]:
    """The root, and the leaf that the file claims at the end of each path."""
    if not records:
        raise InputError('"steps" is empty')
    top: dict[str, Node] = {}
    leaves: dict[Rows, Leaf] = {}
    waiting = {1: (top, "", after)}  # by number: where the step hangs, and the path to it
    for number, record in enumerate(records, 1):
        with naming(f"step {number}"):
            if number not in waiting:
                raise InputError("no earlier step leads to it")
            above, key, rows = waiting.pop(number)
            if len(rows) >= DEEPEST:
                raise InputError(f"the tree is deeper than the limit of {DEEPEST:,} tests")
            following: dict[str, Node] = {}
            above[key] = Node(field(record, "test", str), following)
            for outcome in (outcomes := field(record, "outcomes", dict)):
                to, path = field(outcomes, outcome, int, dict), (*rows, (record["test"], outcome))
                if isinstance(to, dict):
                    targets, names = list_field(to, "verdict", str), list_field(to, "rows", str)
                    leaves[path] = Leaf(tuple(targets), tuple(names))
                elif number < to <= len(records) and to not in waiting:
                    waiting[to] = following, outcome, path
                else:
                    raise InputError(f"{quoted(outcome)} must lead to a later step of its own")
    if top[""] == Node("") and leaves.keys() == {(*after, ("", ""))}:
        return None, {after: leaves[*after, ("", "")]}
    return top[""], leaves
