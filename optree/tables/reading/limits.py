"""How large a table may be, and refusing a larger file before it is read into memory."""

import os
import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.rows import read_rows, rough_rows
from optree.io.text import quoted
from optree.tables.reading.options import Options, listed
from optree.tables.reading.totals import is_label
from optree.tables.spelling import folded
from optree.tables.trait import Trait

MOST_ROWS = 50_000
_MOST_CODES = 55_000  # so that a code is a character below the surrogates
MOST_TESTS = 60_000
MOST_CELLS = 50_000_000
LARGEST_FILE = 2**28
LARGEST_WORKBOOK = 2**25  # it is compressed, and all of a sheet is unpacked before it can be sized
_ROWS_ABOVE = 100  # the most rows that are taken to be titles, while a file is only being sized
_SAMPLE = 2**18  # characters: enough to hold the titles and the header, and parsed at once


def require_size(rows: int, tests: int, about: str = "") -> None:
    """`about` is a phrase such as "at least ", for counts that are only lower bounds."""
    sizes = (rows, MOST_ROWS, "rows"), (tests, MOST_TESTS, "tests")
    for count, most, what in (*sizes, (rows * tests, MOST_CELLS, "cells")):
        if count > most:
            raise InputError(f"the table has {about}{count:,} {what}, and the limit is {most:,}")


def require_few_thresholds(rows: int, traits: Sequence[Trait]) -> None:
    """Each threshold of a measure is a test, so a small file may make many."""
    count = sum(len(trait.thresholds) for trait in traits)
    if count > (most := min(MOST_TESTS, MOST_CELLS // max(1, rows))):
        finest = max(traits, key=lambda trait: len(trait.thresholds))
        raise InputError(
            f"the measures make {count:,} thresholds, and the limit for {rows:,} rows is {most:,}: "
            f"round them, starting with the {len(finest.values):,} values of {quoted(finest.name)}"
        )


def require_codes(count: int, heading: str) -> None:
    """`count` is of a column's values, and of the sets of them that its cells list."""
    if count > _MOST_CODES:
        raise InputError(
            f"column {quoted(heading)} has {count:,} different values and lists of them, "
            f"and the limit is {_MOST_CODES:,}"
        )


def require_small_file(path: FilePath, options: Options) -> None:
    """Refuse a file that is surely past a limit. The exact sizes are checked once it is read."""
    if not os.path.isfile(path) or not _SAMPLE < os.path.getsize(path) <= LARGEST_FILE:
        return
    # Line breaks, quotes and separators are the same bytes in UTF-8 and in Windows' code pages.
    with suppress(OSError), open(path, encoding="latin-1") as file:
        sample = file.read(_SAMPLE) + file.readline()
        if "\0" not in sample:
            file.seek(0)
            numbered = enumerate(islice(rough_rows(file), MOST_ROWS + 2 * _ROWS_ABOVE), 1)
            for rows, last in deque(numbered, maxlen=1):
                above, tests = _header_in(sample, options)
                has_totals = any(map(is_label, {*re.split('[\t;,|"]', last)}))
                require_size(rows - above - has_totals, tests, "at least ")


def _header_in(sample: str, options: Options) -> tuple[int, int]:
    """How many rows come before the objects, and the fewest columns that are tests."""
    text = "".join(islice(rough_rows(sample.split("\n"), end="\n"), _ROWS_ABOVE))
    try:
        headings = [[*filter(None, row.cells)] for row in read_rows(text, "")]
    except InputError:
        headings = []  # the fault is reported, with its place, when the whole file is read
    if not headings:
        return _ROWS_ABOVE, 0
    header = max(headings, key=len)
    named = [options.get("target"), options.get("names"), options.get("prior")]
    others = {folded(str(name)) for name in (*named, *listed(options.get("ignore"))) if name}
    if not (options.get("no_names") and options.get("target")):
        others.add(folded(header[0].removeprefix("\xef\xbb\xbf")))
    return headings.index(header) + 1, len(header) - len(others)
