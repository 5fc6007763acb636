"""A table's tree in people's words: numbered questions, and where each outcome leads.

The Markdown key, the drawing, the page and `optree play` all show this.
"""

from collections.abc import Sequence
from typing import NamedTuple

from optree.io.display import counted, decimal
from optree.model.cost_text import cost_text
from optree.model.tree import Tree
from optree.stored.tree_file import claim
from optree.tables.steps import Step, steps_of
from optree.tables.table import Table

_NAMES_SHOWN = 8


class Ending(NamedTuple):
    verdict: str
    remark: str  # why there are several targets, or which rows have the one; often empty
    settled: bool = True


class Question(NamedTuple):
    test: str  # empty if the table needs none, as its one outcome then is
    text: str
    cost: str  # such as "cost 5", or empty if every test costs 1
    rows: Sequence[str]  # that are still possible
    outcomes: dict[str, int | Ending]  # a number is that of a later question, from 1


def key_of(tree: Tree) -> list[Question]:
    table = Table.of(tree.problem, "a numbered key")
    return [_question(table, step) for step in steps_of(tree)]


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


def _question(table: Table, step: Step) -> Question:
    if not step.test:
        return Question("", "No test is needed.", "", step.rows, {"": _ending(table, step.rows)})
    groups = table.by_outcome(step.test, step.rows)
    outcomes = {
        outcome: to if isinstance(to, int) else _ending(table, groups[outcome])
        for outcome, to in step.outcomes.items()
    }
    test = table.tests[step.test]
    text = (
        test.name if test.name.endswith(("?", "\N{FULLWIDTH QUESTION MARK}")) else f"{test.name}?"
    )
    if test.asks:
        text = f"{test.asks[0].removesuffix('?')}: is it {test.asks[1]}?"
    cost = f"cost {decimal(test.cost)}" if table.has_costs else ""
    return Question(test.name, text, cost, step.rows, outcomes)


def _ending(table: Table, rows: Sequence[str]) -> Ending:
    leaf = table.leaf(rows)
    if not table.is_settled(rows):
        return Ending(str(leaf), "not settled: the tests have run out", settled=False)
    if len(leaf.targets) > 1:
        return Ending(str(leaf), "no test separates them")
    return Ending(str(leaf), "" if {*leaf.rows} == {*leaf.targets} else some_of(leaf.rows))
