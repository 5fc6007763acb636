"""A table's rules once more, from its cells alone. Nothing here uses its classes or its methods."""

from collections import Counter
from collections.abc import Sequence

from optree.io.numbers import INF, Cost
from optree.tables.table import Leaf, Table


class TableReferee:
    def __init__(self, table: Table, weights: Sequence[Cost]) -> None:
        self._table = table
        self._tests = table.tests
        self._place = {row: place for place, row in enumerate(table.answers)}
        # Rows that no test separates have the same number here.
        numbers: dict[str, int] = {}
        rows = map("".join, zip(*(test.codes for test in table.tests.values()), strict=True))
        self._kind = [numbers.setdefault(cells, len(numbers)) for cells in rows]
        self._rise = weights[0] if weights[1] == INF else weights[1] - weights[0]

    def outcome(self, test: str, row: str) -> str:
        column = self._tests[test]
        return column.outcomes[ord(column.codes[self._place[row]])]

    def is_settled(self, rows: Sequence[str]) -> bool:
        """Whether the rows share one target, or no test separates them."""
        places = [self._place[row] for row in rows]
        targets = {self._table.targets[place] for place in places}
        return len(targets) == 1 or len({self._kind[place] for place in places}) == 1

    def surcharge(self, tests: Sequence[str]) -> Cost:
        """What these tests cost beyond the 1 each that the weights charge."""
        beyond = sum(self._tests[test].cost for test in tests) - len(tests)
        return beyond and self._rise * beyond

    def agrees(self, leaf: Leaf, rows: Sequence[str]) -> bool:
        """Whether a leaf names these rows and their targets."""
        places = [self._place[row] for row in rows]
        names = Counter(self._table.names[place] for place in places)
        targets = {self._table.targets[place] for place in places}
        return Counter(leaf.rows) == names and sorted(leaf.targets) == sorted(targets)
