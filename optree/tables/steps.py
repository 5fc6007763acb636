"""A table's tree as numbered steps, as in a key. However deep the tree, the list is flat."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from optree.check.replay import Rows
from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json, parse_cost
from optree.io.text import quoted
from optree.model.kind import Row
from optree.model.tree import Node, Tree
from optree.model.walk import Visit
from optree.model.weights import DEEPEST
from optree.stored.strict_json import field, list_field, naming
from optree.tables.leaf import Leaf
from optree.tables.table import Table
from optree.tables.tests import Test


class Step(NamedTuple):
    """A test, and where each outcome leads: to a later step's number, from 1, or to a leaf.

    A table that is settled from the start has one step, whose test and outcome are empty.
    """

    test: str
    rows: Sequence[str]  # that are still possible
    outcomes: Mapping[str, int | Leaf]
    path: tuple[Row, ...]  # the tests and outcomes that lead here


def steps_of(tree: Tree, order: Callable[[Test], Sequence[str]] | None = None) -> list[Step]:
    """The steps depth first. Outcomes are by default in the order in which the table has them."""
    table, rows = Table.of(tree.problem, "a numbered key"), tree.problem.candidates
    if tree.root is None:
        return [Step("", rows, {"": table.leaf(rows)}, ())]
    steps: list[Step] = []
    stack: list[tuple[Visit, dict[str, int | Leaf]]] = [(tree.visit(), {})]
    while stack:
        visit, above = stack.pop()
        if steps:
            above[visit.rows[-1].reply] = len(steps) + 1
        test, path, following = table.tests[visit.guess], visit.rows, visit.next
        groups = table.by_outcome(test.name, visit.candidates, path)
        outcomes: dict[str, int | Leaf] = {}
        for outcome in filter(groups.__contains__, order(test) if order else test.outcomes):
            outcomes[outcome] = 0
            if outcome not in following:
                outcomes[outcome] = table.leaf(groups[outcome], (*path, Row(test.name, outcome)))
        steps.append(Step(test.name, visit.candidates, outcomes, path))
        stack += [(following[key], outcomes) for key in reversed(outcomes) if key in following]
    return steps


def step_record(step: Step) -> dict[str, Any]:
    def leaf_record(leaf: Leaf) -> dict[str, Any]:
        chances = {"chances": [*map(cost_to_json, leaf.chances)]} if leaf.targets[1:] else {}
        return {"verdict": leaf.targets, **chances, "rows": leaf.rows}

    outcomes = step.outcomes.items()
    return {
        "test": step.test,
        "outcomes": {key: to if isinstance(to, int) else leaf_record(to) for key, to in outcomes},
    }


def _leaf_from(record: dict[str, Any]) -> Leaf:
    targets, names = list_field(record, "verdict", str), list_field(record, "rows", str)
    written = list_field(record, "chances", int, str) if "chances" in record else []
    chances = [*map(parse_cost, written)]
    if INF in chances:
        raise InputError('"chances" must be finite')
    return Leaf(tuple(targets), tuple(names), tuple(Fraction(chance) for chance in chances))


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
                    leaves[path] = _leaf_from(to)
                elif number < to <= len(records) and to not in waiting:
                    waiting[to] = following, outcome, path
                else:
                    raise InputError(f"{quoted(outcome)} must lead to a later step of its own")
    if top[""] == Node("") and leaves.keys() == {(*after, ("", ""))}:
        return None, {after: leaves[*after, ("", "")]}
    return top[""], leaves
