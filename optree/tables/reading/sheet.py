"""A table's cells as text, wherever they came from, before any column has a meaning."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from optree.errors import InputError
from optree.io.text import quoted
from optree.tables.spelling import NO, YES, folded, meanings, tidy


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str] = field(repr=False)
    places: Sequence[str] = field(repr=False)  # of the rows, for messages
    typed: bool = False  # it held Python's numbers, so a point in it marks decimals
    categorical: bool = False  # its maker has declared that it holds categories
    has_missing: bool = False  # its empty cells were all Python's None or NaN

    @cached_property
    def meanings(self) -> dict[str, str]:
        """Its distinct cells in order, each with a key that its other spellings share."""
        return meanings(dict.fromkeys(self.cells))

    def about(self, cell: str) -> str:
        """The start of a message about a cell, with the first place that has it."""
        place = self.places[self.cells.index(cell)]
        return f"{place}: {quoted(cell)} in column {quoted(self.heading)}"


@dataclass(frozen=True)
class Sheet:
    source: str  # a file's name, or "the table"
    columns: dict[str, Column]  # by their headings
    computed: bool = False  # a function gave the cells, so none is a slip of the pen
    usual_target: str | None = None  # if its format has a custom, other than the first column

    @property
    def first(self) -> Column:
        return next(iter(self.columns.values()))

    def find(self, typed: object) -> str:
        """The heading that is meant."""
        name = tidy(cell_text(typed))
        if name in self.columns:
            return name
        return find_name(name, [*self.columns], "column", self.source)

    def without(self, row: int) -> "Sheet":
        def others(items: Sequence[str]) -> list[str]:
            return [*items[:row], *items[row + 1 :]]

        places = others(self.first.places)
        columns = {
            heading: replace(column, cells=others(column.cells), places=places)
            for heading, column in self.columns.items()
        }
        return replace(self, columns=columns)


def columns_of(
    header: Sequence[str], rows: Sequence[Sequence[str]], places: Sequence[str]
) -> list[Column]:
    if not rows:
        return []
    cells = zip(*rows, strict=True)
    return [Column(tidy(name), each, places) for name, each in zip(header, cells, strict=True)]


def sheet_of(source: str, columns: Sequence[Column]) -> Sheet:
    """The columns, once each is known to have a heading of its own. The first needs none."""
    if not columns:
        raise InputError(f"{source} needs a header row, and a row for each object")
    columns = [replace(columns[0], heading=columns[0].heading or "name"), *columns[1:]]
    for number, column in enumerate(columns, 1):
        if not column.heading:
            filled = (at for at, cell in zip(column.places, column.cells, strict=True) if cell)
            place = next(filled, source)
            raise InputError(f"{place}: column {number} has no name in the header row")
    name, count = Counter(column.heading for column in columns).most_common(1)[0]
    if count > 1:
        raise InputError(f"{source} has {count} columns called {quoted(name)}")
    return Sheet(source, {column.heading: column for column in columns})


def cell_text(value: object) -> str:
    """True and False are yes and no, 4.0 is 4, and None and NaN are empty."""
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's values
    if isinstance(value, bool):
        return YES if value else NO
    is_nan = isinstance(value, float) and value != value
    if value is None or is_nan or type(value).__name__ in ("NAType", "NaTType"):  # from pandas
        return ""
    return str(int(value) if isinstance(value, float) and value % 1 == 0 else value).strip()


def has_no_text(values: Iterable[object]) -> bool:
    return not any(issubclass(kind, str) for kind in set(map(type, values)))


def find_name(typed: str, names: Sequence[str], kind: str, source: str) -> str:
    """The one of `names` that is meant. Case and spaces matter only where two differ in them."""
    alike = [typed] if typed in names else [n for n in names if folded(n) == folded(typed)]
    if len(alike) == 1:
        return alike[0]
    from difflib import get_close_matches

    close = alike or get_close_matches(typed, names[:1000], 1)
    listed = ", ".join(names[:12]) + (", ..." if names[12:] else "")
    hint = f"did you mean {quoted(close[0])}?" if close else f"it has {listed}"
    raise InputError(f"{source} has no {kind} {quoted(typed)}: {hint}")
