"""A sheet from Weka's ARFF."""

import re
from collections.abc import Iterator
from dataclasses import replace

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.tables.reading.notation import UNKNOWN
from optree.tables.reading.roles import mostly_differs
from optree.tables.reading.sheet import Column, Sheet, cell_text, sheet_of
from optree.tables.spelling import folded, tidy, visible

_START = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)
_DECLARATION = re.compile(
    r"""\s*(@relation|@attribute)\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{.*\}|[^%]*)""", re.IGNORECASE
)
_VALUE = r"""\s*+(?:'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^\s,{}]*+)\s*+"""
# The library takes exponential time to find that a list of values is not of this form.
_LISTED = re.compile(rf"\{{{_VALUE}(?:,{_VALUE})*+\}}")


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def arff_sheet(text: str, path: FilePath) -> Sheet:
    """As in Weka, the target is the last column, unless another is called "class"."""
    try:
        import arff
    except ImportError:
        raise InputError(
            f"{path} is ARFF, which needs liac-arff: pip install 'optree-search[tables]'"
        ) from None

    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for line, each in enumerate(text.split("\n"), 1):
            yield _simplified(each, f"{path}, line {line}")

    places, rows = [], []
    try:
        file = arff.load(lines(), return_type=arff.DENSE_GEN)
        for row in file["data"]:
            places.append(f"{path}, line {line}")
            rows.append([UNKNOWN if value is None else cell_text(value) for value in row])
    except InputError:
        raise
    except (arff.ArffException, ValueError) as error:
        raise InputError(f"{path}, line {line} is not valid ARFF: {_reason(error)}") from None

    columns = []
    for (name, kind), cells in zip(file["attributes"], zip(*rows, strict=True), strict=bool(rows)):
        column = Column(tidy(name), cells, places, typed=kind == "NUMERIC")
        # Numbers that are listed as the possible values are codes, but they may still be ids.
        is_coded = isinstance(kind, list) and all(looks_numeric(value or "") for value in kind)
        columns.append(replace(column, categorical=is_coded and not mostly_differs(column)))
    sheet = sheet_of(str(path), columns)
    classes = [heading for heading in sheet.columns if folded(heading) == "class"]
    return replace(sheet, usual_target=(classes or [*sheet.columns])[-1])


def _simplified(line: str, place: str) -> str:
    """A declaration as the library takes it: with no tabs, comment, dates or whole numbers."""
    if not (declared := _DECLARATION.match(line)):
        return line
    keyword, name, kind = declared.groups()
    if kind.startswith("{") and not _LISTED.fullmatch(kind):
        raise InputError(f"{place} is not valid ARFF: the values must be like {{a, 'b c'}}")
    kind = re.sub(r"^date\b.*", "string", kind, flags=re.IGNORECASE)
    return f"{keyword} {name} " + re.sub(r"^(integer|real)\b.*", "numeric", kind, flags=re.I)


def _reason(error: Exception) -> str:
    """The library's messages are patterns for a line's number, and may quote a whole row."""
    pattern = getattr(error, "message", None) or str(error)
    return visible(re.sub(r",? (at|in) line %d\.?", "", pattern))[:100]
