"""A table as integers: twins as one row, rows in classes, and what tests cost beyond the least."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from optree.io.numbers import Cost
from optree.model.problem import Problem
from optree.tables.table import Table

_TOTAL_CHANCE = 2**30
_FREE = 1e-9  # of the dearest test's cost: the price of a test that costs nothing


class TableData(NamedTuple):
    """What the engine has for a table, and not for a word game."""

    classes: Sequence[int]  # by row. A position is over when its rows are of one class
    extras: Sequence[int]  # by test: see `extra_costs`
    # Only for choosing what to try first:
    chances: Sequence[int]  # by row: its mass, roughly, but never 0
    prices: Sequence[float]  # by test: its cost, roughly, but never 0
    log_curve: Sequence[int]  # x * log2(x) in units of 2**-24, for 257 values of x from 1 to 2


def table_data(table: Table, masses: Mapping[str, int], tests: Sequence[str]) -> TableData:
    """For the rows that `masses` has, in its order."""
    numbers: dict[int, int] = {}
    extras, _ = extra_costs(table)
    total = max(1, sum(masses.values()))
    dearest = max(test.cost for test in table.rules.tests) or 1
    return TableData(
        [numbers.setdefault(table.class_of[row], len(numbers)) for row in masses],
        [extras[test] for test in tests],
        [max(1, mass * _TOTAL_CHANCE // total) for mass in masses.values()],
        [max(_FREE, float(table.tests[test].cost / dearest)) for test in tests],
        [round(2**24 * x * math.log2(x)) for x in (1 + step / 256 for step in range(257))],
    )


def answer_masses(problem: Problem) -> dict[str, int]:
    """The candidates' whole weights. In a table, the first of some twins stands for them all."""
    weight_of = problem.game.whole_weight_of
    if not problem.table:
        return {word: weight_of[word] for word in problem.candidates}
    left = set(problem.candidates)
    twins = (rows for rows in problem.table.twins if rows[0] in left)
    return {rows[0]: sum(weight_of[row] for row in rows) for rows in twins}


def extra_costs(table: Table) -> tuple[dict[str, int], Fraction]:
    """What each test costs beyond the cheapest, as a whole number of a unit, and that unit."""
    costs = {test.cost for test in table.rules.tests}
    least = min(costs)
    unit = common_unit(cost - least for cost in costs)
    extra_of = {cost: int((cost - least) / unit) for cost in costs}
    return {test.name: extra_of[test.cost] for test in table.rules.tests}, unit


def common_unit(numbers: Iterable[Cost]) -> Fraction:
    """The largest number of which all of these are whole multiples."""
    exact = [Fraction(number) for number in numbers]
    return Fraction(
        math.gcd(*(number.numerator for number in exact)) or 1,
        math.lcm(*(number.denominator for number in exact)),
    )
