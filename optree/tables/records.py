"""A table as JSON, whole: its rows, their targets and priors, and every test."""

import re
from base64 import b64encode
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import Any

from optree.check.replay import NotAStrategy, replayed
from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json, parse_cost
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.stored.records import Record, compact
from optree.stored.strict_json import base64_field, cost_field, field, list_field, naming
from optree.tables.reading.columns import Columns
from optree.tables.reading.limits import require_codes
from optree.tables.reading.notation import Notation
from optree.tables.reading.roles import Roles
from optree.tables.replay import TableReplay
from optree.tables.spelling import NO, YES, visible
from optree.tables.steps import parse_steps, step_record, steps_of
from optree.tables.table import Table, table_of
from optree.tables.trait import Trait

_DECIMAL = re.compile(r"-?[0-9]{1,1000}(\.[0-9]{1,1000})?")
_DEEPEST_TEXT = 8  # no text in a table's file is nested further


class TableRecords:
    def game_record(self, game: Table) -> Record:
        return table_record(game)

    def game_from(self, record: Record, file: Record) -> Table:
        return table_from_record(record, file)

    def migrated(self, file: Record) -> Record:
        return dict(with_visible_text(file))

    def earlier_form(self, problem: Problem) -> None:
        return None

    def tree_version(self, game: Table) -> int:
        return 3 if game.has_sets_or_measures else 2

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
        "tests": [_trait_record(trait) for trait in table.traits.values()],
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


def table_from_record(record: dict[str, Any], file: Record) -> Table:
    names, targets = list_field(record, "rows", str), list_field(record, "targets", str)
    if not names or len(targets) != len(names):
        raise InputError('"rows" and "targets" must each have one item for every row')
    priors = None
    if field(record, "priors", list, None) is not None:
        with naming('"priors"'):
            priors = [parse_cost(prior) for prior in list_field(record, "priors", int, str)]
        if len(priors) != len(names) or INF in priors:
            raise InputError('"priors" must hold a finite number for each row')
    traits, roles, notation = [], None, Notation()
    for number, test in enumerate(list_field(record, "tests", dict), 1):
        with naming(f"test {number}"):
            traits.append(_trait_from_record(test, len(names)))
    if "columns" in file:
        with naming('"columns"'):
            roles = _roles_from_record(field(file, "columns", dict))
    if "notation" in file:
        with naming('"notation"'):
            notation = _notation_from_record(field(file, "notation", dict))
    target = field(record, "target", str)
    return table_of(Columns(names, traits, target, targets, priors, roles, notation))


def _roles_from_record(record: dict[str, Any]) -> Roles:
    return Roles(
        field(record, "names", str, None),
        field(record, "target", str),
        field(record, "prior", str, None),
        *(tuple(list_field(record, role, str)) for role in ("measures", "categories", "ignored")),
    )


def _notation_from_record(record: dict[str, Any]) -> Notation:
    unknown, either = list_field(record, "unknown", str), field(record, "either", str, None)
    return Notation(tuple(unknown), either, field(record, "cost_unit", str))


def _trait_record(trait: Trait) -> dict[str, Any]:
    record = {"name": trait.name, "cost": cost_to_json(trait.cost), "outcomes": list(trait.values)}
    record["codes"] = b64encode(trait.codes.encode(trait.encoding)).decode()
    if_any = {
        "tick": trait.tick,
        "asks": list(trait.asks or ()),
        "sets": [*map(list, trait.sets)],
        "thresholds": list(trait.thresholds),
        "unit": trait.unit,
        "yes_no": trait.one_at_a_time,
    }
    return record | {key: value for key, value in if_any.items() if value}


def _trait_from_record(record: dict[str, Any], rows: int) -> Trait:
    name, cost = field(record, "name", str), cost_field(record, "cost", int, str)
    values = tuple(list_field(record, "outcomes", str))
    if not name or cost in (None, INF) or len({*values} - {""}) < len(values):
        raise InputError("it needs a name, a finite cost, and outcomes that differ")
    record = {"sets": [], "thresholds": [], "unit": "", "yes_no": False} | record
    asks = list_field(record, "asks", str) if "asks" in record else None
    if asks is not None and len(asks) != 2:
        raise InputError('"asks" must be a column and a value')
    tick = field(record, "tick", str) if "tick" in record else None
    if tick and {*values} != {YES, NO}:
        raise InputError('a test with a "tick" has the outcomes yes and no')
    trait = Trait(
        name,
        values,
        "",
        cost or 0,
        _sets_from(list_field(record, "sets", list), len(values)),
        _thresholds_from(list_field(record, "thresholds", str), values),
        field(record, "unit", str),
        field(record, "yes_no", bool),
        (asks[0], asks[1]) if asks else None,
        tick,
    )
    require_codes(count := len(values) + len(trait.sets), name)
    codes = base64_field(record, "codes").decode(trait.encoding, "replace")
    if len(codes) != rows or ord(max(codes)) >= count:
        raise InputError('"codes" must name one of its outcomes for each row')
    return replace(trait, codes=codes)


def _sets_from(sets: list[list[Any]], values: int) -> tuple[tuple[int, ...], ...]:
    for places in sets:
        is_whole = len(places) > 1 and all(type(place) is int for place in places)
        if not (is_whole and all(low < high for low, high in pairwise([-1, *places, values]))):
            raise InputError('each of the "sets" must list two of its outcomes or more, in order')
    return tuple(map(tuple, sets))


def _thresholds_from(thresholds: list[str], values: tuple[str, ...]) -> tuple[str, ...]:
    if thresholds:
        woven = [text for pair in zip_longest(values, thresholds, fillvalue="") for text in pair]
        are_decimals = not woven.pop() and all(map(_DECIMAL.fullmatch, woven))
        if not (are_decimals and all(a < b for a, b in pairwise(map(Fraction, woven)))):
            raise InputError('"thresholds" must hold a decimal between each outcome and the next')
    return tuple(thresholds)
