"""What every kind of list becomes: records of cells, each with its place in the file."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.io.rows import Row
from optree.words.spelling import as_syllables, normalise


class Source(NamedTuple):
    path: FilePath
    unit: str  # what the number of a record counts: a line or an item
    lines: Sequence[str] = ()

    def text(self, record: Row) -> str:
        return self.lines[record.line - 1].strip() if self.lines else " ".join(record.cells)

    def place(self, record: Row) -> str:
        return f"{self.path}, {self.unit} {record.line}"


class Listing(NamedTuple):
    source: Source
    records: list[Row]
    # Whether the file says what its cells are: each record is a word, or a word and its weight.
    labelled: bool = False
    doubt: str | None = None  # why a further column may change the answers or their weights


def is_pair(record: Row) -> bool:
    """Whether `record` is one word and one number."""
    return len(record.cells) == 2 and looks_numeric(record.cells[1])


def length(cell: str) -> int:
    return len(as_syllables(normalise(cell)))


def usual_length(cells: Iterable[str]) -> int:
    return Counter(map(length, cells)).most_common(1)[0][0]


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def has_signs(cell: str) -> bool:
    """Whether `cell` has more than letters, their marks and digits."""
    return any(unicodedata.category(symbol)[0] not in "LMN" for symbol in normalise(cell))
