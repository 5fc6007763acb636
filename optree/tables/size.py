"""Refusing a key that unknown cells would make too long to build or to use.

A row with k unknown cells may end in 2**k leaves, so a small table can have a vast key. Its steps
are estimated before any search, by growing a greedy key level by level. Where a level is wide, a
sample of its positions stands for them all.
"""

import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from optree.errors import InputError
from optree.io.text import quoted
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.tables.table import Table

MOST_STEPS = 50_000  # as many as a table may have rows, so only uncertain cells can pass it
_POSITIONS_SAMPLED = 24  # on a level: more would be more exact, and slower
_ROWS_SAMPLED = 200  # of a position, to choose its test by
_THRESHOLDS_SAMPLED = 8  # of a measure, likewise
_COLUMNS_NAMED = 5


class _Position(NamedTuple):
    rows: Sequence[str]
    path: tuple[Row, ...]
    stands_for: float


class _Estimate(NamedTuple):
    steps: float  # it stops soon after the limit
    copies: Counter[str]  # by column: how many rows it sent down further branches


def require_small_key(problem: Problem) -> None:
    table = Table.of(problem)
    if _most_leaves(table) > MOST_STEPS and _estimate(problem).steps > MOST_STEPS:
        raise too_many_steps(problem)


def too_many_steps(problem: Problem) -> InputError:
    worst = [quoted(name) for name, _ in _estimate(problem).copies.most_common(_COLUMNS_NAMED)]
    return InputError(
        f"a key for this table would pass the limit of {MOST_STEPS:,} steps, as a row follows "
        f"every branch that it could take. Most come from the unknown cells of {', '.join(worst)}: "
        "fill those in, or leave such columns out with --ignore"
    )


def _most_leaves(table: Table) -> float:
    """No row ends in more leaves than it has cases."""
    return 0 if table.is_certain else len(table.answers) * table.share_unit.denominator


@lru_cache(1)
def _estimate(problem: Problem) -> _Estimate:
    table, rng = Table.of(problem), random.Random(0)
    level = [] if problem.is_settled else [_Position(problem.candidates, problem.after, 1)]
    steps, copies = 0.0, Counter[str]()
    while level and len(level[0].path) < problem.weights.max_guesses:
        steps += sum(position.stands_for for position in level)
        if steps > MOST_STEPS:
            break
        below = []
        for rows, path, stands_for in _sampled(level, rng):
            test = _evenest_test(table, rows, path, rng)
            made = sum(map(len, table.by_outcome(test, rows, path).values())) - len(rows)
            if made:
                copies[table.tests[test].column] += round(made * stands_for)
            for outcome, group in table.split(test, rows, path)[1].items():
                below.append(_Position(group, (*path, Row(test, outcome)), stands_for))
        level = below
    return _Estimate(steps, copies)


def _sampled(level: list[_Position], rng: random.Random) -> list[_Position]:
    """Large positions hold the most steps, so they are the likeliest to be kept."""
    sizes = [position.stands_for * len(position.rows) for position in level]
    if len(level) <= _POSITIONS_SAMPLED:
        return level
    each = sum(sizes) / _POSITIONS_SAMPLED
    kept, passed = [], rng.random() * each
    for position, size in zip(level, sizes, strict=True):
        draws, passed = divmod(passed + size, each)
        if draws:
            kept.append(position._replace(stands_for=draws * each / len(position.rows)))
    return kept


def _evenest_test(
    table: Table, rows: Sequence[str], path: tuple[Row, ...], rng: random.Random
) -> str:
    """The one that leaves the fewest pairs of rows of different classes together."""
    some = rng.sample(rows, min(len(rows), _ROWS_SAMPLED))
    by_trait: dict[str, list[str]] = {}
    for name in table.askable(some, path) or table.askable(rows, path):
        by_trait.setdefault(table.tests[name].trait.name, []).append(name)

    def pairs_left(test: str) -> tuple[bool, int]:
        groups = table.by_outcome(test, some, path).values()
        classes = [Counter(map(table.class_of.__getitem__, group)) for group in groups]
        pairs = sum(each.total() ** 2 - sum(n * n for n in each.values()) for each in classes)
        return len(groups) == 1, pairs

    tried = []
    for tests in by_trait.values():
        if len(tests) > _THRESHOLDS_SAMPLED:
            tests = _splitting(table, tests, some, path)
        tried += tests[:: max(1, len(tests) // _THRESHOLDS_SAMPLED)]
    return min(tried, key=pairs_left)


def _splitting(
    table: Table, tests: list[str], rows: Sequence[str], path: tuple[Row, ...]
) -> list[str]:
    """Of a trait's tests, which follow its values, those at the edge of some row's cell."""
    trait = table.tests[tests[0]].trait
    cells = table.values_left(trait, rows, path)
    if trait.is_measure:
        edges = {cell.bit_length() - 1 for cell in cells}
        return [tests[value] for value in sorted(edges)[:-1]] or tests
    return [test for value, test in enumerate(tests) if any(cell >> value & 1 for cell in cells)]
