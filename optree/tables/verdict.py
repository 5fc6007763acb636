"""Following a table's tree for one row, which need not be in the table."""

from collections.abc import Mapping

from optree.errors import InputError
from optree.io.text import quoted
from optree.model.tree import Tree
from optree.tables.reading.sheet import cell_text
from optree.tables.spelling import EMPTY, NO, YES, outcome_meant, tidy
from optree.tables.table import Table


def verdict_for(tree: Tree, row: str | Mapping[str, object]) -> str:
    table = Table.of(tree.problem)
    if isinstance(row, str):
        name = table.read_row(row)
    else:
        values = {tidy(cell_text(column)): value for column, value in row.items()}

    def outcome_of(test: str) -> str:
        return table.reply(test, name) if isinstance(row, str) else _read(table, test, values)

    for test, outcome in tree.problem.after:
        if outcome_of(test) != outcome:
            raise InputError(
                f"this tree is only for rows whose {quoted(test)} is {quoted(outcome)}"
            )
    if tree.root is None:
        return str(table.leaf(tree.problem.candidates))
    visit = tree.visit()
    while True:
        outcome = outcome_of(visit.guess)
        if outcome in visit.next:
            visit = visit.next[outcome]
        elif rows := table.by_outcome(visit.guess, visit.candidates).get(outcome):
            return str(table.leaf(rows))
        else:
            steps = "; ".join(f"{a} is {b}" for a, b in (*visit.rows, (visit.guess, outcome)))
            raise InputError(f"no row of the table fits: {steps}")


def _read(table: Table, name: str, values: Mapping[str, object]) -> str:
    test = table.tests[name]
    column = test.asks[0] if test.asks and test.name not in values else test.name
    if column not in values:
        raise InputError(f"the row has no value for {quoted(column)}")
    text = cell_text(values[column]) or EMPTY
    if test.asks and column != test.name:
        asked = [
            other.asks[1]
            for other in table.tests.values()
            if other.asks and other.asks[0] == column
        ]
        return YES if outcome_meant(text, asked) == test.asks[1] else NO
    return test.read_outcome(text)
