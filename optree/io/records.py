"""Results for programs and notebooks: plain records, plain numbers and a short summary."""

import html
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from optree.io.display import aligned, counted
from optree.io.numbers import INF, Cost, cost_to_json, exact

Record = dict[str, Any]  # flat: its values are text, ints, floats, bools and None

_ROWS_SHOWN = 10


class Recorded(ABC):
    """A result that turns into records, and shows a heading and its first records in Jupyter."""

    @abstractmethod
    def records(self) -> list[Record]:
        """Plain dictionaries with the same keys, as `pandas.DataFrame` takes them."""

    @abstractmethod
    def _heading(self) -> str:
        """One line that says what this is, and whether it is proven."""

    def _preview(self) -> list[Record]:
        """What the summary tabulates."""
        return self.records()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        heading, records = self._heading(), self._preview()
        text, markup = [heading], [f"<p><b>{html.escape(heading)}</b></p>"]
        if records:
            rows = [[*map(_cell, record.values())] for record in records[:_ROWS_SHOWN]]
            text.append(aligned([[*records[0]], *rows]))
            lines = [_html_row("th", [*records[0]]), *(_html_row("td", row) for row in rows)]
            markup.append(f"<table>{''.join(lines)}</table>")
        if more := len(records[_ROWS_SHOWN:]):
            text.append(f"and {counted(more, 'more row')}")
            markup.append(f"<p>{text[-1]}</p>")
        return {"text/plain": "\n".join(text), "text/html": "".join(markup)}


def plain(cost: Cost | None) -> int | float | None:
    """A cost as a number that any tool can hold: an int if that is exact, and else a float."""
    if cost is None:
        return None
    cost = exact(cost)
    return cost if isinstance(cost, int) and abs(cost) < 2**53 else float(cost)


def plain_list(costs: Iterable[Cost] | None) -> list[int | float | None] | None:
    return None if costs is None else [*map(plain, costs)]


def cost_fields(**costs: Cost | None) -> dict[str, Any]:
    """For JSON and CSV: each cost exactly, then each as NAME_number, which is null for inf."""
    numbers = {f"{name}_number": json_number(cost) for name, cost in costs.items()}
    return {name: cost_to_json(cost) for name, cost in costs.items()} | numbers


def json_number(cost: Cost | None) -> int | float | None:
    return None if cost == INF else plain(cost)


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.7g}" if isinstance(value, float) else str(value)


def _html_row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"
