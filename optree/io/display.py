"""Counts, numbers and tables as people read them."""

import math
import sys
from collections.abc import Sequence
from decimal import Decimal

from optree.io.numbers import INF, Cost, exact

_DIGITS = 7  # significant ones, in a number that has to be rounded
_LONGEST = 10**12  # a whole number that can still be read at a glance
_GAP = 2


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 answer" and "2,315 answers"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def decimal(number: Cost) -> str:
    """Such as "7920", "2.5" and "~2.333333": a tilde marks a number that was rounded."""
    number = exact(number)
    if number == INF or (isinstance(number, int) and abs(number) < _LONGEST):
        return str(number)
    top, bottom = number.as_integer_ratio()
    value = Decimal(top) / bottom
    if 1e-5 <= abs(value) < _LONGEST:
        places = max(1, _DIGITS - 1 - value.adjusted())
        text = f"{value:.{places}f}".rstrip("0").removesuffix(".")
    else:
        digits, power = f"{value:.{_DIGITS - 1}e}".split("e")
        text = f"{digits.rstrip('0').removesuffix('.')}e{power}"
    return text if Decimal(text).as_integer_ratio() == (top, bottom) else f"~{text}"


def amount(count: Cost) -> str:
    """A count that may be made of shares, such as "12" and "3.25"."""
    if count % 1 == 0:
        return str(int(count))
    return f"{float(count):.2f}".replace("0.00", "<0.01") if count < 1 else f"{float(count):.2f}"


def bound_text(bound: Cost, side: int) -> str:
    """Six places of a finite bound, rounded down for side -1 and up for 1, so that it holds."""
    millionths = side * math.ceil(side * bound * 10**6)
    return f"{Decimal(f'{millionths}e-6'):f}".rstrip("0").removesuffix(".")


def percent(share: Cost) -> str:
    """Such as "4.7%". Only nothing is "0%", and only everything is "100%"."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    text = f"{float(share):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def aligned(
    rows: Sequence[Sequence[object]],
    sides: str = "<",
    width: float = math.inf,
    *,
    coloured: bool = False,
) -> str:
    """A table. `sides` has < or > for each of the first columns, and the rest go to the right.

    Columns that would pass `width` go on in another block, which repeats the first column. A cell
    may be a rich `Text`, whose styles are kept if `coloured`. No other cell is read as markup.
    """
    from rich.console import Console  # here, so that playing does not wait for rich
    from rich.table import Table
    from rich.text import Text

    # Each column is one cell of many lines, which rich lays out much faster than many cells.
    columns = []
    for place, column in enumerate(zip(*rows, strict=True)):
        cells = [c if isinstance(c, Text) else Text(_one_line(c)) for c in column]
        side = sides[place : place + 1]
        columns.append((Text("\n").join(cells), max(cell.cell_len for cell in cells), side))
    blocks = [columns[:1]]
    for each in columns[1:]:
        used = sum(size + _GAP for _, size, _ in blocks[-1])
        if len(blocks[-1]) > 1 and used + each[1] > width:
            blocks.append(columns[:1])
        blocks[-1].append(each)

    console = Console(
        width=sys.maxsize, height=1, color_system="auto" if coloured else None, force_jupyter=False
    )
    texts = []
    for block in blocks:
        table = Table.grid(padding=(0, _GAP, 0, 0))
        for _, _, side in block:
            table.add_column(justify="left" if side == "<" else "right", no_wrap=True)
        table.add_row(*(text for text, _, _ in block))
        with console.capture() as captured:
            console.print(table)
        texts.append("\n".join(line.rstrip(" ") for line in captured.get().split("\n")[:-1]))
    return "\n\n".join(texts)


def _one_line(cell: object) -> str:
    return " ".join(str(cell).replace("\t", " ").splitlines())
