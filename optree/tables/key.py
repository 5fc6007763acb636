"""A table's tree in people's words: numbered questions, and where each outcome leads.

The Markdown key, the drawing, the page and `optree play` all show this.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from optree.io.display import counted, decimal, percent
from optree.io.numbers import INF, Cost, readings
from optree.model.cost_text import cost_text
from optree.model.tree import Tree
from optree.stored.tree_file import claim
from optree.tables.leaf import Leaf
from optree.tables.measures import decimal_text
from optree.tables.spelling import NO, YES, outcome_meant
from optree.tables.steps import Step, steps_of
from optree.tables.table import Table
from optree.tables.tests import Test

_NAMES_SHOWN = 8
_LONGEST_SYMBOL = 3  # letters: the s of "ms" is no plural
_LEADING_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_READ_AS_WORDS = ({"1": YES, "0": NO}, {"y": YES, "n": NO})


class Ending(NamedTuple):
    verdict: str  # such as "cat", or "cat (67%) or dog (33%)"
    remark: str  # why there are several targets, or which rows have the one; often empty
    chances: Sequence[tuple[str, Fraction]]  # of each target, the likeliest first
    settled: bool = True


class Question(NamedTuple):
    test: str  # empty if the table needs none, as its one outcome then is
    text: str
    cost: str  # such as "cost 5" or "5 minutes", or empty if every test costs 1
    rows: Sequence[str]  # that are still possible
    outcomes: dict[str, int | Ending]  # a number is that of a later question, from 1
    column: str = ""  # the heading, which several tests may share
    threshold: Fraction | None = None  # of "at most t?", whose outcomes are yes and no
    labels: Mapping[str, str] = {}  # for outcomes that are not shown as the table spells them

    def label(self, outcome: str) -> str:
        return self.labels.get(outcome, outcome)


def key_of(tree: Tree) -> list[Question]:
    table = Table.of(tree.problem, "a numbered key")
    order = cache(lambda name: shown_order(table.tests[name]))
    return [_question(table, step) for step in steps_of(tree, lambda test: order(test.name))]


def key_title(table: Table) -> str:
    return f"Key: {table.target}"


def key_facts(tree: Tree) -> list[str]:
    """Sentences that say which rows a key is for, and how good it is."""
    problem = tree.problem
    given = "; ".join(f"{test} is {outcome}" for test, outcome in problem.after)
    return [
        f"For {counted(len(problem.candidates), 'row')}{given and ', where '}{given}.",
        f"Tests on average: {float(tree.mean):.2f}.",
        f"Total cost: {cost_text(tree.cost, problem)} ({claim(tree)}).",
    ]


def some_of(names: Sequence[str], most: int = _NAMES_SHOWN) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def shown_order(test: Test) -> Sequence[str]:
    """Yes comes before no, and numbers rise. Other outcomes keep the order of the table."""
    said = [outcome_meant(word, test.outcomes) for word in (YES, NO)]
    if len(test.outcomes) == 2 and all(said):
        return [str(outcome) for outcome in said]

    def first_number(outcome: str) -> Cost:
        start = _LEADING_NUMBER.match(outcome)
        return (readings(outcome) or (start and readings(start[0])) or [INF])[0]

    return sorted(test.outcomes, key=first_number)


def labels_of(test: Test) -> dict[str, str]:
    return next((labels for labels in _READ_AS_WORDS if {*test.outcomes} == labels.keys()), {})


def question_text(test: Test) -> str:
    subject = test.column.removesuffix("?")
    if test.threshold is not None:
        return f"{subject}: at most {decimal_text(test.threshold)}{test.trait.unit}?"
    if test.asks:
        return f"{subject}: is it {test.asks[1]}?"
    return test.name if test.name.endswith(("?", "\N{FULLWIDTH QUESTION MARK}")) else f"{subject}?"


def cost_with_unit(table: Table, cost: Cost) -> str:
    if not table.has_costs:
        return ""
    unit = table.notation.cost_unit
    if cost == 1 and len(unit) > _LONGEST_SYMBOL:
        unit = unit.removesuffix("s")
    return f"{decimal(cost)} {unit}" if unit else f"cost {decimal(cost)}"


def ending_of(leaf: Leaf, *, is_settled: bool = True) -> Ending:
    chances = [*zip(leaf.targets, leaf.chances, strict=True)]
    if not is_settled:
        remark = "not settled: the tests have run out"
        return Ending(" or ".join(with_chances(leaf)), remark, chances, settled=False)
    if len(leaf.targets) > 1:
        return Ending(" or ".join(with_chances(leaf)), "no test separates them", chances)
    return Ending(str(leaf), "" if {*leaf.rows} == {*leaf.targets} else some_of(leaf.rows), chances)


def with_chances(leaf: Leaf) -> list[str]:
    pairs = zip(leaf.targets, leaf.chances, strict=True)
    return [f"{target} ({percent(chance).replace('.0%', '%')})" for target, chance in pairs]


def _question(table: Table, step: Step) -> Question:
    if not step.test:
        outcomes: dict[str, int | Ending] = {"": ending_of(table.leaf(step.rows))}
        return Question("", "No test is needed.", "", step.rows, outcomes)
    test, outcomes = table.tests[step.test], {}
    unsettled = table.split(test.name, step.rows, step.path)[1]
    for outcome, to in step.outcomes.items():
        is_settled = outcome not in unsettled
        outcomes[outcome] = to if isinstance(to, int) else ending_of(to, is_settled=is_settled)
    return Question(
        test.name,
        question_text(test),
        cost_with_unit(table, test.cost),
        step.rows,
        outcomes,
        test.column,
        test.threshold,
        labels_of(test),
    )
