"""Figures and tables as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from optree import InputError
from optree.io.files import write_text

Cells = Sequence[object]  # A table is its header and then its rows.

BEGIN, END = "<!-- made by scripts/benchmark -->", "<!-- end of what the script makes -->"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:,.0f} s"


def times(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio < 10 else f"{ratio:,.0f}x"


def table_lines(table: Iterable[Cells]) -> Iterator[str]:
    for number, cells in enumerate(table):
        yield f"| {' | '.join(map(str, cells))} |"
        if number == 0:
            yield f"|{'---|' * len(cells)}"


def print_table(table: Iterable[Cells]) -> None:
    for line in table_lines(table):
        print(line, flush=True)


def write_table(page: Path, caption: str, table: Iterable[Cells]) -> None:
    """Replace what stands between the page's two marks."""
    block = "\n".join([BEGIN, "", caption, "", *table_lines(table), "", END])
    text = page.read_text(encoding="utf-8")
    text, found = re.subn(f"{BEGIN}.*?{END}", lambda _: block, text, count=1, flags=re.DOTALL)
    if not found:
        raise InputError(f"{page} has no block from {BEGIN} to {END}")
    write_text(page, text)
