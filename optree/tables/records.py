"""A table as JSON, whole: its rows, their targets and priors, and every test."""

from base64 import b64encode
from typing import Any

from optree.check.replay import NotAStrategy, replayed
from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json, parse_cost
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.stored.records import Record, compact
from optree.stored.strict_json import base64_field, cost_field, field, list_field, naming
from optree.tables.reading.columns import Columns
from optree.tables.reading.roles import Roles
from optree.tables.replay import TableReplay
from optree.tables.spelling import NO, YES, visible
from optree.tables.steps import parse_steps, step_record, steps_of
from optree.tables.table import Table, table_of
from optree.tables.tests import Test

_DEEPEST_TEXT = 8  # no text in a table's file is nested further


class TableRecords:
    def game_record(self, game: Table) -> Record:
        return table_record(game)

    def game_from(self, record: Record, file: Record) -> Table:
        columns = field(file, "columns", dict) if "columns" in file else None
        return table_from_record(record, columns)

    def migrated(self, file: Record) -> Record:
        return dict(with_visible_text(file))

    def earlier_form(self, problem: Problem) -> None:
        return None

    def tree_version(self, game: Table) -> int:
        return 2

    def tree_text(self, tree: Tree) -> str:
        """One line for each step."""
        lines = ",".join(f"\n  {compact(step_record(step))}" for step in steps_of(tree))
        return f'"steps": [{lines}\n]'

    def root_from(self, record: Record, problem: Problem) -> Node | None:
        """The leaves are not kept, so they are checked here."""
        root, leaves = parse_steps(list_field(record, "steps", dict), problem.after)
        if fault := replayed(TableReplay(problem, leaves), Tree(problem, root)).fault:
            raise NotAStrategy(fault)
        return root


def table_record(table: Table) -> dict[str, Any]:
    priors = table.answer_weights
    return {
        "rules": table.rules_name,
        "rows": list(table.names),
        "target": table.target,
        "targets": list(table.targets),
        "priors": priors and [cost_to_json(prior) for prior in priors],
        "tests": [_test_record(test) for test in table.tests.values()],
    }


def with_visible_text(value: Any, depth: int = _DEEPEST_TEXT) -> Any:
    """A table's file with its control characters spelled out, as they are when a table is read."""
    if isinstance(value, str):
        return visible(value)
    if depth and isinstance(value, list):
        return [with_visible_text(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {visible(key): with_visible_text(item, depth - 1) for key, item in value.items()}
    return value


def table_from_record(record: dict[str, Any], columns: dict[str, Any] | None = None) -> Table:
    names, targets = list_field(record, "rows", str), list_field(record, "targets", str)
    if not names or len(targets) != len(names):
        raise InputError('"rows" and "targets" must each have one item for every row')
    priors = None
    if field(record, "priors", list, None) is not None:
        with naming('"priors"'):
            priors = [parse_cost(prior) for prior in list_field(record, "priors", int, str)]
        if len(priors) != len(names) or INF in priors:
            raise InputError('"priors" must hold a finite number for each row')
    tests = []
    for number, test in enumerate(list_field(record, "tests", dict), 1):
        with naming(f"test {number}"):
            tests.append(_test_from_record(test, len(names)))
    with naming('"columns"'):
        roles = None if columns is None else _roles_from_record(columns)
    return table_of(Columns(names, tests, field(record, "target", str), targets, priors, roles))


def _roles_from_record(record: dict[str, Any]) -> Roles:
    return Roles(
        field(record, "names", str, None),
        field(record, "target", str),
        field(record, "prior", str, None),
        *(tuple(list_field(record, role, str)) for role in ("measures", "categories", "ignored")),
    )


def _test_record(test: Test) -> dict[str, Any]:
    record = {"name": test.name, "cost": cost_to_json(test.cost), "outcomes": list(test.outcomes)}
    record["codes"] = b64encode(test.codes.encode(test.encoding)).decode()
    if test.tick:
        record["tick"] = test.tick
    return record | ({"asks": list(test.asks)} if test.asks else {})


def _test_from_record(record: dict[str, Any], rows: int) -> Test:
    name, cost = field(record, "name", str), cost_field(record, "cost", int, str)
    outcomes = tuple(list_field(record, "outcomes", str))
    if not name or cost in (None, INF) or len({*outcomes} - {""}) < len(outcomes):
        raise InputError("it needs a name, a finite cost, and outcomes that differ")
    codes = base64_field(record, "codes").decode(Test(name, outcomes, "").encoding, "replace")
    if len(codes) != rows or ord(max(codes)) >= min(len(outcomes), rows + 1):
        raise InputError('"codes" must name one of its outcomes for each row')
    asks = list_field(record, "asks", str) if "asks" in record else None
    if asks is not None and len(asks) != 2:
        raise InputError('"asks" must be a column and a value')
    tick = field(record, "tick", str) if "tick" in record else None
    if tick and {*outcomes} != {YES, NO}:
        raise InputError('a test with a "tick" has the outcomes yes and no')
    return Test(name, outcomes, codes, cost or 0, (asks[0], asks[1]) if asks else None, tick)
