"""The page of a table's tree: a key to tap through.

The page also holds the table's cells. From them it works out what is still possible, and finds a
way on for someone who cannot answer one of the key's questions.
"""

from collections.abc import Sequence
from fractions import Fraction

from optree.model.tree import Tree
from optree.pages.assemble import assemble
from optree.tables.key import (
    Ending,
    cost_with_unit,
    key_facts,
    key_of,
    key_title,
    labels_of,
    question_text,
    shown_order,
)
from optree.tables.measures import decimal_text
from optree.tables.table import Table
from optree.tables.tests import Test
from optree.tables.trait import Trait


def key_page(tree: Tree, title: str | None = None) -> str:
    key, table = key_of(tree), Table.of(tree.problem)
    candidates = set(tree.problem.candidates)
    rows = [place for place, row in enumerate(table.answers) if row in candidates]
    priors = [table.whole_weight_of[table.answers[row]] for row in rows]
    total = sum(priors) or 1
    data = {
        "target": table.target,
        "facts": " ".join(key_facts(tree)),
        "targets": [table.targets[row] for row in rows],
        "priors": [float(Fraction(prior, total)) for prior in priors],
        "traits": [_trait_record(trait, rows) for trait in table.traits.values()],
        "tests": [_test_record(table, test) for test in table.tests.values()],
        "after": tree.problem.after,
        # A table that needs no test starts at its ending.
        "start": 1 if key[0].test else _destination(key[0].outcomes[""]),
        "steps": [
            {"test": step.test, "next": [(o, _destination(to)) for o, to in step.outcomes.items()]}
            for step in key
        ],
    }
    return assemble("key", title or key_title(table), data)


def _trait_record(trait: Trait, rows: Sequence[int]) -> dict[str, object]:
    return {
        "name": trait.name,
        "values": trait.values,
        "sets": trait.sets,
        "cells": [ord(trait.codes[row]) for row in rows],
        "unit": trait.unit,
    }


def _test_record(table: Table, test: Test) -> dict[str, object]:
    labels, places = labels_of(test), {value: at for at, value in enumerate(test.outcomes)}
    return {
        "name": test.name,
        "text": question_text(test),
        "column": test.column,
        "trait": test.trait.name,
        "span": test.span,
        "threshold": None if test.threshold is None else decimal_text(test.threshold),
        "cost": float(test.cost),
        "costText": cost_with_unit(table, test.cost),
        "outcomes": [
            {"value": value, "label": labels.get(value, value), "place": places[value]}
            for value in shown_order(test)
        ],
    }


def _destination(to: int | Ending) -> object:
    return to if isinstance(to, int) else {"remark": to.remark}
