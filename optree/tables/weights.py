"""Weights for a table: how deep its trees may be, and how the costs of tests come in."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.io.numbers import INF, Cost
from optree.model.kind import Row
from optree.model.weights import COST_BITS, DEEPEST, TooManyBits, Weights

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from optree.tables.table import Table


def named_weights(
    table: Table, name: str, limit: int | None, after: Sequence[Row], start: Sequence[str]
) -> Weights:
    """Without a `limit`, with room for any tree that does no idle test unless it is forced."""
    forced = [*(row.guess for row in after), *start]
    total = sum(table.whole_weight_of.values())
    depth = min(enough_tests(table, forced), DEEPEST) if limit is None else limit
    if not 1 <= depth <= DEEPEST:
        raise InputError(f"a tree for a table is 1 to {DEEPEST:,} tests deep, not {depth}")
    key, _, number = name.strip().lower().partition(":")
    if key == "minimax" and not number:
        return _minimax(table, total, depth, after, len(forced), padded=limit is not None)
    if key == "within" and limit is None and number.isdecimal():
        depth = max(depth, min(int(number[:9]), DEEPEST))
    return Weights.parse(name, answers=total, max_guesses=depth, most=DEEPEST)


def enough_tests(table: Table, forced: Sequence[str]) -> int:
    """A test that splits a position takes off a set of twins, and splits nothing again."""
    repeats = len(forced) - len(set(forced))
    return min(len(table.twins) - 1 + max(1, len(forced)), len(table.guesses) + repeats)


def even_rise(weights: Weights, table: Table) -> Cost:
    """What one more test adds to a row's weight. A test's cost is a multiple of that."""
    finite = list(takewhile(lambda weight: weight != INF, weights.values))
    rises = {late - early for early, late in pairwise(finite)} or {*finite} or {1}
    rise = min(rises)
    if len(rises) > 1 or rise <= 0 or not weights.rising:
        raise InputError(
            "costs for tests need weights that rise evenly, such as 1,2,3,inf, and "
            f"{weights.name or 'this list'} does not: a row then pays for each test that it "
            "meets, where these weights price only how many it meets"
        )
    if finite and finite[0] + rise * (min(test.cost for test in table.tests.values()) - 1) < 0:
        raise InputError("with these weights the cheapest test would cost less than nothing")
    return rise


def _minimax(
    table: Table, total: int, depth: int, after: Sequence[Row], forced: int, *, padded: bool
) -> Weights:
    """Each test outweighs all the rows on the test before, as far as 127 bits allow.

    If they do not reach, the weights end at a depth that some tree meets, and are 0 for depths at
    which no tree can have settled all the rows that count: those that are left and have a prior.
    """
    left = table.fitting(after) or table.answers  # a position with none is refused later
    weighty = [row for row in left if table.weight_of[row]] or left
    steep = 1
    while steep < depth and total * (total + 1) ** steep < 2**COST_BITS:
        steep += 1
    last = depth if steep == depth else min(depth, forced + _depth_of_a_tree(table, left))
    free = max(0, last - steep)
    if free and free >= len(after) + _least_depth(table, weighty):
        raise TooManyBits(
            "minimax for this table needs costs past 127 bits: look for the least --max-guesses "
            "that is feasible instead"
        )
    values = [0] * free + [(total + 1) ** power for power in range(last - free)]
    return Weights([*values, *[INF] * (depth - last if padded else 0), INF], "minimax")


def _depth_of_a_tree(table: Table, left: Sequence[str]) -> int:
    """The worst case when each test is chosen for the smallest largest group."""
    import numpy as np

    firsts = {twins[0] for twins in table.twins}
    rows = [row for row in left if row in firsts]
    codes = table.codes(rows, table.guesses)
    classes = np.array([table.class_of[row] for row in rows])
    deepest, stack = 1, [(np.arange(len(rows)), 1)]
    while stack:
        places, depth = stack.pop()
        if (classes[places] != classes[places[0]]).any():
            column = codes[places, _largest_groups(codes[places]).argmin()]
            stack += [(places[column == code], depth + 1) for code in np.unique(column)]
            deepest = max(deepest, depth)
    return deepest


def _least_depth(table: Table, among: Sequence[str]) -> int:
    """No tree is shallower: a test makes only so many groups, and takes only so many rows off."""
    rows = list({table.class_of[row]: row for row in among}.values())
    off = len(rows) - _largest_groups(table.codes(rows, table.guesses))
    sums = accumulate(sorted(off.tolist(), reverse=True))
    by_rows = 1 + sum(taken < len(rows) - 1 for taken in sums)
    most = max(2, *(len(test.outcomes) for test in table.tests.values()))
    return max(by_rows, next(depth for depth in range(len(rows) + 1) if most**depth >= len(rows)))


def _largest_groups(codes: NDArray[Any]) -> NDArray[Any]:
    """For each column, how often its commonest code occurs."""
    import numpy as np

    ordered = np.sort(codes, axis=0)
    places = np.arange(len(codes), dtype=np.int32)[:, None]
    begins = np.where(ordered != np.roll(ordered, 1, axis=0), places, 0)
    return np.asarray((places - np.maximum.accumulate(begins)).max(axis=0) + 1)
