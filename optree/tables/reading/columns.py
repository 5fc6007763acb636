"""Turning a sheet into a table's content: names, targets, priors and traits."""

from collections.abc import Sequence
from typing import NamedTuple

from optree.errors import InputError
from optree.io.numbers import Cost, read_numbers
from optree.tables.reading import doubts
from optree.tables.reading.costs import costs_by_column
from optree.tables.reading.limits import require_size
from optree.tables.reading.notation import Notation
from optree.tables.reading.options import Options
from optree.tables.reading.roles import Roles, declared_categories, mostly_differs, roles_of
from optree.tables.reading.sheet import Column, Sheet
from optree.tables.reading.totals import without_totals
from optree.tables.reading.traits import CellReader, one_at_a_time
from optree.tables.spelling import tidy
from optree.tables.trait import Trait

_PLAIN = Notation(unknown=())  # a target is one value, whatever it holds


class Columns(NamedTuple):
    """A table's content. Names, targets and priors have an item for each row."""

    names: Sequence[str]
    traits: Sequence[Trait]
    target: str  # the heading of what is to be found out
    targets: Sequence[str]
    priors: Sequence[Cost] | None
    roles: Roles | None
    notation: Notation


def interpret(sheet: Sheet, options: Options) -> Columns:
    as_written = options.get("as_written", False)
    if options.get("target") is None:
        options = {**options, "target": sheet.usual_target}
    if not sheet.computed:
        named = [name for name in (options.get("names"), options.get("target")) if name is not None]
        labelled = [sheet.first.heading, *map(sheet.find, named)]
        sheet = without_totals(sheet, labelled, as_written=as_written)
    cost_of, cost_unit = costs_by_column(options.get("costs"), sheet)
    notation = Notation.of(options, cost_unit)
    roles = roles_of(sheet, options, notation, cost_of)
    rows, asked = len(sheet.first.cells), {*roles.measures, *roles.categories}
    require_size(rows, len(asked))
    if not as_written:
        _refuse_doubts(sheet, roles, notation, declared_categories(sheet, options))

    reader = CellReader(
        None if roles.names is None else sheet.columns[roles.names],
        notation,
        exact=as_written or sheet.computed,
        allow_empty=as_written or options.get("allow_empty", False),
    )
    names = [*map(tidy, reader.filled(reader.row_names))] if reader.row_names else []
    targets = _targets(sheet.columns[roles.target], reader)
    priors = None if roles.prior is None else _priors(sheet.columns[roles.prior], reader)
    read = dict.fromkeys(roles.measures, reader.measure)
    traits = [
        read.get(heading, reader.categories)(
            reader.with_missing_as_unknown(column), cost_of.get(heading, 1)
        )
        for heading, column in sheet.columns.items()
        if heading in asked
    ]
    if options.get("yes_no"):
        counts = (len(trait.values) for trait in traits if not trait.is_measure)
        require_size(rows, sum(count if count > 2 else 1 for count in counts))
        traits = [part for trait in traits for part in one_at_a_time(trait)]
    return Columns(names or targets, traits, roles.target, targets, priors, roles, notation)


def _targets(column: Column, reader: CellReader) -> list[str]:
    unknown = next(filter(reader.notation.is_unknown, column.meanings), None)
    if unknown is not None and not (unknown and _holds_names(column)):
        raise InputError(
            f"{column.about(unknown)} means that the row's target is not known, so a key can "
            "learn nothing from the row: fill it in, or delete the row"
        )
    goal = reader._replace(notation=_PLAIN).categories(column)
    return [goal.values[ord(code)] for code in goal.codes]


def _holds_names(target: Column) -> bool:
    """A target that differs in every row is a name, and a row may well be called "Unknown"."""
    return mostly_differs(target)


def _priors(column: Column, reader: CellReader) -> list[Cost]:
    cells = list(zip(column.places, reader.filled(column), strict=True))
    return read_numbers(cells, "prior", typed=column.typed)


def _refuse_doubts(sheet: Sheet, roles: Roles, notation: Notation, categories: set[str]) -> None:
    if sheet.computed:
        return
    target = sheet.columns[roles.target]
    tests = [notation.known_part(sheet.columns[h]) for h in (*roles.measures, *roles.categories)]
    for column in tests if _holds_names(target) else [notation.known_part(target), *tests]:
        if column.heading not in categories:
            doubts.refuse_like_unknown(column, notation.unknown)
    for column in tests[len(roles.measures) :]:
        # Whoever names the separator of lists has said that no other is one.
        if column.heading not in categories and not notation.either:
            doubts.refuse_lists(column)
        if column.heading not in categories:
            doubts.refuse_dates_among_numbers(column)
    for column in (target, *tests[len(roles.measures) :]):
        doubts.refuse_unclear_spellings(column)
