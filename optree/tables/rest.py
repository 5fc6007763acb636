"""What is left of a table once some things are known about a case, as a table of its own."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from optree.io.numbers import exact
from optree.tables.table import Table
from optree.tables.tests import tests_of
from optree.tables.trait import Trait, Values, ends_of


def rest_of(
    table: Table, rows: Sequence[str], possible: Values, without: Collection[str]
) -> Table | None:
    """Each row has its share of its prior. None if the traits that are not left out settle it.

    Rows and tests keep their names, and values their places, so its trees can be read by `table`.
    """
    places = [*map(table.place_of.__getitem__, rows)]
    kept = (trait for name, trait in table.traits.items() if name not in without)
    traits = [_narrowed(t, places, possible.get(t.name, t.every_value)) for t in kept]
    tests = {test.name: test for trait in traits for test in tests_of(trait)}
    if not tests:
        return None
    shares = table.shares_of(rows, possible)
    priors = tuple(exact(table.weight_of[row] * share) for row, share in shares.items())
    rest = replace(
        table,
        answers=tuple(rows),
        guesses=tuple(tests),
        tests=tests,
        answer_weights=priors if any(priors) else tuple(shares.values()),
        names=tuple(table.names[place] for place in places),
        targets=tuple(table.targets[place] for place in places),
    )
    return None if rest.is_settled(rows) else rest


def rows_in_range(table: Table, rows: Sequence[str], trait: Trait, values: int) -> list[str]:
    """The rows of the targets whose range of a measure holds one of the `values`.

    A new case seldom has the very number of a row, so it would be rash to keep only those that do.
    If the values lie between the ranges, the nearest targets on both sides are kept.
    """
    ranges: dict[str, int] = {}
    for row in rows:
        cell = trait.mask_of(trait.codes[table.place_of[row]])
        ranges[table.target_of[row]] = ranges.get(table.target_of[row], 0) | cell
    lowest, highest = ends_of(values)
    ends = {target: ends_of(cells) for target, cells in ranges.items()}
    kept = {target for target, (low, high) in ends.items() if low <= highest and lowest <= high}
    if not kept:
        below = max((high for _, high in ends.values() if high < lowest), default=None)
        above = min((low for low, _ in ends.values() if low > highest), default=None)
        kept = {target for target, (low, high) in ends.items() if high == below or low == above}
    return [row for row in rows if table.target_of[row] in kept]


def _narrowed(trait: Trait, places: Sequence[int], possible: int) -> Trait:
    codes, code_for = [trait.codes[place] for place in places], {}
    sets: dict[tuple[int, ...], int] = {}
    for code in dict.fromkeys(codes):
        left = tuple(value for value in trait.values_in(code) if possible >> value & 1)
        if len(left) > 1:
            sets.setdefault(left, len(trait.values) + len(sets))
        code_for[code] = chr(sets.get(left, left[0]))
    return replace(trait, codes="".join(map(code_for.__getitem__, codes)), sets=tuple(sets))
