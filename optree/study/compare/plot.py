"""A comparison as a picture: when each tree wins, its regrets, and the frontier."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median_low
from typing import TYPE_CHECKING

from optree.errors import InputError
from optree.io.display import percent
from optree.io.files import FilePath, replacing, require_writable
from optree.io.numbers import INF
from optree.model.cost_text import cost_text, gap_text
from optree.model.scope import scope
from optree.model.tree import guesses_shown
from optree.study.compare.comparison import Comparison, Objective, standing
from optree.study.compare.data import padded
from optree.study.compare.frontier import Frontier, Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, SubFigure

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
_COLOURS = {
    "optimal": "#2b6cb0",
    "feasible": "#718096",
    "heuristic": "#dd8a2f",
    "rescored": "#805ad5",
}
_LOST = "#c53030"
_PANELS_ACROSS = 3


def plot(result: Comparison | Frontier) -> Figure:
    """A matplotlib figure of a comparison or a frontier. It needs the extra `plot`."""
    if not isinstance(result, Comparison | Frontier):
        raise InputError(f"plot takes what compare or frontier returns, not {result!r:.40}")
    comparison = Comparison({}, [], frontier=result) if isinstance(result, Frontier) else result
    if not (comparison.trees or (comparison.frontier and comparison.frontier.corners)):
        raise InputError("there is no tree to plot")
    with _styled():
        return _draw(comparison)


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


def _draw(comparison: Comparison) -> Figure:
    from optree.study.compare.figure import NotebookFigure

    frontier = comparison.frontier
    objectives = comparison.objectives
    bands = [objectives[i : i + _PANELS_ACROSS] for i in range(0, len(objectives), _PANELS_ACROSS)]
    bars = 0.9 + 0.22 * len(comparison.trees)
    heights = [bars + 0.4, *[bars] * len(bands)] if comparison.trees else []
    heights += [4.0] if frontier and frontier.corners else []
    figure = NotebookFigure(figsize=(10, sum(heights)), layout="constrained")
    parts = list(figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat)
    if comparison.trees:
        _draw_wins(parts.pop(0), comparison)
    for band in bands:
        across = min(_PANELS_ACROSS, len(objectives))
        panels = parts.pop(0).subplots(1, across, sharey=True, squeeze=False)[0]
        _name_rows(panels[0], comparison)
        for axes, objective in zip(panels, band, strict=False):
            _draw_regrets(axes, comparison, objective)
        for spare in panels[len(band) :]:
            spare.set_axis_off()
    if frontier and frontier.corners:
        _draw_frontier(parts.pop(0).subplots(), comparison, frontier)
    return figure


def _name_rows(axes: Axes, comparison: Comparison) -> None:
    trees = comparison.trees
    mixed = len({scope(tree.problem) for tree in trees.values()}) > 1
    labels = [
        f"{name} ({standing(comparison, name)}{f', {scope(tree.problem)}' * mixed})"
        for name, tree in trees.items()
    ]
    axes.set_yticks(range(len(trees)), labels, parse_math=False)
    axes.set_ylim(len(trees) - 0.5, -0.5)


def _draw_wins(part: SubFigure, comparison: Comparison) -> None:
    """A table of counts, shaded by size: bars would hide the rare slow wins, which matter most."""
    from matplotlib.colors import PowerNorm

    trees = list(comparison.trees.values())
    last = guesses_shown(tree.distribution for tree in trees)
    weighted = any(tree.problem.game.answer_weights for tree in trees)
    table = [[*map(float, padded(tree.shares, last))] for tree in trees]
    most = max(map(max, table))
    axes = part.subplots()
    axes.imshow(table, cmap="Blues", norm=PowerNorm(0.5, 0, 1.4 * most), aspect="auto")
    for row, tree in enumerate(trees):
        cells = zip(padded(tree.distribution, last), table[row], strict=True)
        for column, (count, share) in enumerate(cells):
            colour = _LOST if column == last else "white" if share > most / 2 else "black"
            text = f"{percent(share)} ({count:,})" if weighted else f"{count:,}"
            axes.text(column, row, text if count else "", ha="center", va="center", c=colour)
        axes.text(last + 0.65, row, f"{float(tree.mean):.4f}   {tree.opener}", va="center")
    axes.text(last + 0.65, -0.6, "mean, opener", va="bottom")
    axes.set_xticks(range(last + 1), [*map(str, range(1, last + 1)), "lost"])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    say = trees[0].problem.game.terms
    counts = f"Chance (and {say.answer}s)" if weighted else f"{say.answer.title()}s"
    axes.set_title(f"{counts} {say.won} on each {say.guess}")
    _name_rows(axes, comparison)


def _draw_regrets(axes: Axes, comparison: Comparison, objective: Objective) -> None:
    regrets = [objective.regret(name) for name in comparison.trees]
    finite = [float(regret) for regret in regrets if regret and regret != INF]
    # Steep weights give regrets of very different sizes, which only a log scale can show.
    steep = bool(finite) and max(finite) > 50 * median_low(finite)
    steep |= bool(finite) and objective.weights.name == "minimax"
    if steep:
        axes.set_xscale("symlog", linthresh=min(finite), linscale=0.5)
    problem, weights = next(iter(comparison.trees.values())).problem, objective.weights
    for row, (name, regret) in enumerate(zip(comparison.trees, regrets, strict=True)):
        forbidden = regret is None or regret == INF
        length = 0.0 if regret is None or forbidden else float(regret)
        axes.barh(row, length, height=0.7, color=_COLOURS[standing(comparison, name)])
        if forbidden:
            lost = comparison.trees[name].distribution[-1]
            label = f"inf: {lost:,} lost" if lost else "inf"
        else:
            gap = gap_text(objective.costs[name], objective.best, problem, weights)
            label = f"+{gap}" if regret else "best"
        axes.annotate(
            label,
            (length, row),
            xytext=(3, 0),
            textcoords="offset points",
            va="center",
            color=_LOST if forbidden else "black",
        )
    axes.margins(x=0.4)
    axes.set_xlim(0, None if finite else 1)
    axes.set_xticks([])
    axes.minorticks_off()
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)
    best = "optimum" if objective.proven_by else "best shown"
    best += f" {cost_text(objective.best, problem, weights)}"
    title = f"Regret under {objective.name}\n{best}{', log scale' * steep}"
    axes.set_title(title, loc="left")


def _draw_frontier(axes: Axes, comparison: Comparison, frontier: Frontier) -> None:
    corners = frontier.corners
    label = "corners of the convex hull" if frontier.status == "complete" else "hull (incomplete)"
    places = [(float(point.tree.mean), float(point.late)) for point in corners]
    axes.plot(*zip(*places, strict=True), "o-", color=_COLOURS["optimal"], label=label)
    names = {place: [point.tree.opener] for place, point in zip(places, corners, strict=True)}
    for name, tree in comparison.trees.items():
        place = float(tree.mean), float(Point.of(tree, frontier.more_than).late)
        axes.plot(*place, "x", color=_COLOURS[standing(comparison, name)])
        names.setdefault(place, []).append(name)
    for place, here in names.items():
        axes.annotate(", ".join(here), place, xytext=(5, 4), textcoords="offset points")
    axes.margins(0.1)
    axes.ticklabel_format(useOffset=False)
    axes.set_xlabel(f"mean {frontier.problem.game.terms.guesses}")
    axes.set_ylabel(
        f"{frontier.problem.game.terms.answer}s that need more than {frontier.more_than}"
    )
    axes.set_title(f"The frontier ({scope(frontier.problem)})")
    axes.legend(frameon=False)
