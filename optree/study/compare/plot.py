"""`plot`: a comparison, a frontier or an equilibrium as a figure, or one panel of that."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath, replacing, require_writable
from optree.mixes.equilibrium.result import Equilibrium
from optree.study.compare import equilibrium_panels, panels
from optree.study.compare.comparison import Comparison
from optree.study.compare.frontier import Frontier

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")

_NO_DATES = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_STYLE = {
    "text.parse_math": False,  # names are users' text
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "optree",
}
_PANELS_ACROSS = 3
_WIDTH, _MARGINS, _ROW, _CHART = 10, 0.9, 0.22, 3.5  # inches


class _Band(NamedTuple):
    """Panels that stand side by side, each by its name."""

    height: float
    panels: dict[str, Callable[[Axes], None]]
    across: int = 1
    share_rows: bool = False


def plot(
    result: Comparison | Frontier | Equilibrium, *, ax: Axes | None = None, panel: str | None = None
) -> Figure:
    """A matplotlib figure of what `compare`, `frontier` or `equilibrium` returns.

    With `ax` or `panel`, only one panel is drawn, by default the first. A comparison has "wins",
    the regrets under each objective by its name, "head-to-head" and "frontier". An equilibrium
    has "answers", "setter" and "openers". It needs the extra `plot`.
    """
    bands = _bands(result)
    if ax is None and panel is None:
        with _styled():
            return _draw(bands)
    name = next(iter(bands[0].panels)) if panel is None else panel
    if (band := next((band for band in bands if name in band.panels), None)) is None:
        names = ", ".join(name for band in bands for name in band.panels)
        raise InputError(f"there is no panel {panel!r}: choose from {names}")
    if ax is None:
        with _styled():
            return _draw([_Band(band.height, {name: band.panels[name]})])
    from matplotlib import rc_context

    with rc_context({"text.parse_math": False}):  # the rest of the style is the user's
        band.panels[name](ax)
    figure: Figure = ax.figure.figure  # the whole of it, if the axes are in a subfigure
    return figure


def check_plot(path: FilePath) -> str:
    """Fail now if the plot could not be written later. Returns its format."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(f"cannot plot to {path}: end the name with .{', .'.join(FORMATS)}")
    with _styled():
        require_writable(path)
    return kind


def save_plot(comparison: Comparison, path: FilePath) -> None:
    kind = check_plot(path)
    with _styled(), replacing(path) as file:
        plot(comparison).savefig(file, format=kind, dpi=120, metadata=_NO_DATES[kind])


def _styled() -> AbstractContextManager[None]:
    try:
        from matplotlib import style
    except ImportError:
        raise InputError("a plot needs matplotlib: pip install 'optree-search[plot]'") from None
    return style.context(["default", _STYLE])


def _bands(result: object) -> list[_Band]:
    if isinstance(result, Equilibrium):
        bands = _equilibrium_bands(result)
    elif isinstance(result, Frontier):
        bands = _comparison_bands(Comparison({}, [], frontier=result))
    elif isinstance(result, Comparison):
        bands = _comparison_bands(result)
    else:
        raise InputError(
            f"plot takes what compare, frontier or equilibrium returns, not {result!r:.40}"
        )
    if not bands:
        raise InputError("there is no tree to plot")
    return bands


def _comparison_bands(comparison: Comparison) -> list[_Band]:
    height, bands = _MARGINS + _ROW * len(comparison.trees), []
    if comparison.trees:
        bands.append(_Band(height, {"wins": partial(panels.draw_wins, comparison)}))
    objectives = comparison.objectives
    for first in range(0, len(objectives), _PANELS_ACROSS):
        regrets: dict[str, Callable[[Axes], None]] = {
            each.name: partial(panels.draw_regrets, comparison, each)
            for each in objectives[first : first + _PANELS_ACROSS]
        }
        bands.append(_Band(height, regrets, min(_PANELS_ACROSS, len(objectives)), True))
    if comparison.head_to_head:
        bands.append(_Band(height, {"head-to-head": partial(panels.draw_duels, comparison)}))
    if (frontier := comparison.frontier) and frontier.corners:
        draw = partial(panels.draw_frontier, comparison, frontier)
        bands.append(_Band(_CHART, {"frontier": draw}))
    return bands


def _equilibrium_bands(found: Equilibrium) -> list[_Band]:
    if found.mix is None:
        return []
    chances: dict[str, Callable[[Axes], None]] = {
        "setter": partial(equilibrium_panels.draw_setter, found),
        "openers": partial(equilibrium_panels.draw_openers, found.mix),
    }
    answers = partial(equilibrium_panels.draw_answers, found, found.mix)
    return [_Band(_CHART, {"answers": answers}), _Band(_CHART, chances, len(chances))]


def _draw(bands: Sequence[_Band]) -> Figure:
    from optree.study.compare.figure import NotebookFigure

    heights = [band.height for band in bands]
    figure = NotebookFigure(figsize=(_WIDTH, sum(heights)), layout="constrained")
    parts = figure.subfigures(len(bands), squeeze=False, height_ratios=heights).flat
    for part, band in zip(parts, bands, strict=True):
        row = part.subplots(1, band.across, sharey=band.share_rows, squeeze=False)[0]
        for axes, draw in zip(row, band.panels.values(), strict=False):
            draw(axes)
        for spare in row[len(band.panels) :]:
            spare.set_axis_off()
    return figure
