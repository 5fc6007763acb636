"""What a user can say about a table."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from optree.io.files import FilePath
from optree.io.numbers import Cost

Costs = Mapping[str, Cost | str] | FilePath


class Options(TypedDict, total=False):
    """They mean what the command-line options of the same names mean."""

    target: str | None
    names: str | None
    no_names: bool
    prior: str | None
    ignore: str | Iterable[str]
    categories: str | Iterable[str]
    measure: str | Iterable[str]
    unknown: str | Iterable[str] | None
    either: str | None
    as_written: bool
    costs: Costs | None
    yes_no: bool
    allow_empty: bool


def checked(options: Options) -> Options:
    """The same options, with their columns in lists so that they can be read more than once."""
    if mistyped := sorted(options.keys() - Options.__annotations__.keys()):
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"a table has no option {mistyped[0]!r}: it has {known}")
    return {
        **options,
        "ignore": listed(options.get("ignore")),
        "categories": listed(options.get("categories")),
        "measure": listed(options.get("measure")),
        "unknown": None if (marks := options.get("unknown")) is None else listed(marks),
    }


def listed(columns: str | Iterable[str] | None) -> list[str]:
    if columns is None:
        return []
    return (
        [columns] if isinstance(columns, str) or not isinstance(columns, Iterable) else [*columns]
    )
