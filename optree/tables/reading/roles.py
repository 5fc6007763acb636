"""The role of each column: what the options say, and else what its cells leave no doubt about."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from optree.errors import InputError
from optree.io.numbers import Cost, readings
from optree.io.text import quoted
from optree.tables.measures import number_and_unit
from optree.tables.reading.doubts import may_be_unknown, option_for
from optree.tables.reading.notation import Notation
from optree.tables.reading.options import Options, listed
from optree.tables.reading.sheet import Column, Sheet
from optree.tables.spelling import folded

_MOST_NUMBERED_CATEGORIES = 12  # as many as there are months
_FEWEST_ROWS_FOR_AN_ID = 5  # in a smaller table, an ordinary test often differs in every row
_LONGEST_SYMBOL = 3  # of a unit, such as mm or lbs
_SHOWN = 8  # columns of one role, in a line for people


class Roles(NamedTuple):
    """The headings of a table's columns, by what each was taken for."""

    names: str | None
    target: str
    prior: str | None
    measures: tuple[str, ...]
    categories: tuple[str, ...]
    ignored: tuple[str, ...]

    def __str__(self) -> str:
        parts = []
        for role, given in self._asdict().items():
            headings = [given] if isinstance(given, str) else given or ()
            more = f" and {len(headings) - _SHOWN:,} more" if headings[_SHOWN:] else ""
            if headings or role == "names":
                parts.append(f"{role}: {', '.join(headings[:_SHOWN]) or '(none)'}{more}")
        return "; ".join(parts)


def roles_of(sheet: Sheet, options: Options, notation: Notation, costed: Collection[str]) -> Roles:
    """`costed` are the columns that were given a cost."""
    names, target, prior = (
        None if typed is None else sheet.find(typed)
        for typed in (options.get("names"), options.get("target"), options.get("prior"))
    )
    ignored = {*map(sheet.find, listed(options.get("ignore")))}
    categories = declared_categories(sheet, options)
    measured = {*map(sheet.find, listed(options.get("measure")))}
    if both := measured & {*map(sheet.find, listed(options.get("categories")))}:
        raise InputError(f"give {quoted(min(both))} to --measure or to --categories, not to both")
    declared, first = categories | measured, sheet.first
    if names is not None and options.get("no_names"):
        raise InputError("give --names or --no-names, not both")
    if target is None:
        _require_first_as_target(first, names, prior)
        target = first.heading
    if names is None and not options.get("no_names"):
        if first.heading in ignored:
            is_names = first.heading == target or (mostly_differs(first) and all(first.cells))
        else:
            is_names = first.heading == target or (
                first.heading not in (prior, *declared) and _names_the_rows(first, costed)
            )
        names = first.heading if is_names else None

    taken = {names, target, prior}
    if other := sorted(measured & taken):
        raise InputError(f"{quoted(other[0])} is the names, the target or the prior, not a measure")
    tests = [
        c for c in sheet.columns.values() if c.heading not in taken and c.heading not in ignored
    ]
    unsaid = [] if options.get("as_written") else [c for c in tests if c.heading not in declared]
    known = [notation.known_part(column) for column in unsaid]
    if not sheet.computed:
        ids = [part for whole, part in zip(unsaid, known, strict=True) if mostly_differs(whole)]
        _refuse_ids(ids, options)
    measured |= {column.heading for column in known if _is_measured(column, sheet)}
    return Roles(
        names,
        target,
        prior,
        tuple(column.heading for column in tests if column.heading in measured),
        tuple(column.heading for column in tests if column.heading not in measured),
        tuple(heading for heading in sheet.columns if heading in ignored and heading not in taken),
    )


def declared_categories(sheet: Sheet, options: Options) -> set[str]:
    declared = {heading for heading, column in sheet.columns.items() if column.categorical}
    return declared | {*map(sheet.find, listed(options.get("categories")))}


def mostly_differs(column: Column) -> bool:
    """Whether nine in ten of its values differ, as names do."""
    return 10 * _different(column) >= 9 * len(column.cells)


def _is_measured(column: Column, sheet: Sheet) -> bool:
    """Whether it holds numbers with decimals, or many numbers.

    A few cells such as "<0.1" leave it a measure, at which reading then stops. Taken for
    categories, it would give a key that asks for exact lengths.
    """
    if sheet.computed:
        return _has_decimals(_numbers(column))
    known = _known(column)
    numbers = [cell for cell in known if _values_of(cell)]
    many = len({column.meanings[cell] for cell in numbers}) > _MOST_NUMBERED_CATEGORIES
    return 2 * len(numbers) > len(known) and (many or _has_decimals(numbers))


def _different(column: Column) -> int:
    return len({*column.meanings.values()})


def _known(column: Column) -> list[str]:
    return [cell for cell in column.meanings if cell and not may_be_unknown(cell)]


def _values_of(cell: str) -> Sequence[Cost]:
    """What a number may mean, without its unit."""
    return readings(number_and_unit(cell)[0])


def _numbers(column: Column) -> list[str]:
    """Its distinct known cells, if they are all numbers."""
    known = _known(column)
    return known if all(map(_values_of, known)) else []


def _has_decimals(numbers: Sequence[str]) -> bool:
    """Before different words, as in "1.1 spur" and "2.2 spurs", numbers are only labels."""
    units = {folded(number_and_unit(cell)[1]) for cell in numbers} - {""}
    if len(units) > 1 and max(map(len, units)) > _LONGEST_SYMBOL:
        return False
    return any(value % 1 for cell in numbers for value in _values_of(cell))


def _require_first_as_target(first: Column, names: str | None, prior: str | None) -> None:
    if first.heading == prior:
        raise InputError("the first column is the prior, so name the target with --target")
    if names not in (None, first.heading) and not mostly_differs(first):
        raise InputError(
            "the target may be the first column or the names: give "
            f"{option_for('--target', first.heading)} or {option_for('--target', str(names))}"
        )


def _names_the_rows(first: Column, costed: Collection[str]) -> bool:
    """Whether the first column is names and not a test, when the target is another."""
    rows, different = len(first.cells), _different(first)
    if _has_decimals(_numbers(first)) or 2 * different <= rows:
        return False
    if mostly_differs(first) and first.heading not in costed:
        return True
    cost = ", and it has a cost" if first.heading in costed else ""
    raise InputError(
        f"{first.about(first.cells[0])} may name its row ({option_for('--names', first.heading)}) "
        f"or be the outcome of a test (--no-names): the column has {different:,} different "
        f"values in {rows:,} rows{cost}"
    )


def _refuse_ids(tests: Sequence[Column], options: Options) -> None:
    """A tree that asks for an id is done in one test, and is of no use."""
    for column in tests:
        rows, heading = len(column.cells), column.heading
        if rows < _FEWEST_ROWS_FOR_AN_ID or not mostly_differs(column):
            continue
        if not _has_decimals([cell for cell in _known(column) if _values_of(cell)]):
            meanings = [f"an id ({option_for('--ignore', heading)})"]
            if options.get("target") is None:
                meanings.append(f"the target ({option_for('--target', heading)})")
            if _numbers(column) and options.get("prior") is None:
                meanings.append(f"a prior ({option_for('--prior', heading)})")
            if _numbers(column):
                meanings.append(f"a measure ({option_for('--measure', heading)})")
            raise InputError(
                f"{column.about(column.cells[0])} is one of {_different(column):,} different "
                f"values in {rows:,} rows, so the column may be {', '.join(meanings)} "
                f"or a test ({option_for('--categories', heading)})"
            )
