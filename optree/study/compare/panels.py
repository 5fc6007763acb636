"""The panels of a comparison's picture. Each fills the axes that it is given."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from statistics import median_low
from typing import TYPE_CHECKING

from optree.io.display import percent
from optree.io.numbers import INF
from optree.model.scope import scope
from optree.model.tree import guesses_shown
from optree.study.compare.comparison import Comparison, scopes_go_without_saying, standing
from optree.study.compare.data import late_mass, padded
from optree.study.compare.frontier import Frontier
from optree.study.compare.mixed import Entry
from optree.study.compare.objectives import Objective
from optree.study.compare.text import column_letters, count_text, faster_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = {
    "optimal": "#2b6cb0",
    "feasible": "#718096",
    "heuristic": "#dd8a2f",
    "rescored": "#805ad5",
    "mix": "#2f855a",
}
_LOST = "#c53030"


def draw_wins(comparison: Comparison, axes: Axes) -> None:
    """A table of counts, shaded by size: bars would hide the rare slow wins, which matter most."""
    from matplotlib.colors import PowerNorm

    trees = list(comparison.trees.values())
    last = guesses_shown(tree.distribution for tree in trees)
    weighted = comparison.has_priors
    table = [[*map(float, padded(tree.shares, last))] for tree in trees]
    most = max(map(max, table))
    axes.imshow(table, cmap="Blues", norm=PowerNorm(0.5, 0, 1.4 * most), aspect="auto")
    for row, tree in enumerate(trees):
        cells = zip(padded(tree.distribution, last), table[row], strict=True)
        for column, (count, share) in enumerate(cells):
            colour = _LOST if column == last else "white" if share > most / 2 else "black"
            text = percent(share) if weighted else count_text(count)
            axes.text(column, row, text if count else "", ha="center", va="center", c=colour)
        axes.text(last + 0.65, row, f"{float(tree.mean):.4f}   {tree.opener}", va="center")
    axes.text(last + 0.65, -0.6, "mean, opener", va="bottom")
    axes.set_xticks(range(last + 1), [*map(str, range(1, last + 1)), "lost"])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    say = trees[0].problem.game.terms
    counts = f"Chance of {say.win}" if weighted else f"{say.answer.title()}s {say.won}"
    axes.set_title(f"{counts} on each {say.guess}")
    _name_rows(axes, comparison)


def draw_regrets(comparison: Comparison, objective: Objective, axes: Axes) -> None:
    regrets = [objective.regret(name) for name in comparison.trees]
    if comparison.has_priors:
        regrets = [*map(objective.per_game, regrets)]
    finite = [float(regret) for regret in regrets if regret and regret != INF]
    # Steep weights give regrets of very different sizes, which only a log scale can show.
    steep = bool(finite) and max(finite) > 50 * median_low(finite)
    steep |= bool(finite) and objective.weights.name == "minimax"
    if steep:
        axes.set_xscale("symlog", linthresh=min(finite), linscale=0.5)
    for row, (name, regret) in enumerate(zip(comparison.trees, regrets, strict=True)):
        forbidden = regret is None or regret == INF
        length = 0.0 if regret is None or forbidden else float(regret)
        axes.barh(row, length, height=0.7, color=COLOURS[standing(comparison, name)])
        if forbidden:
            lost = comparison.trees[name].distribution[-1]
            label = f"inf: {count_text(lost)} lost" if lost else "inf"
        else:
            gap = objective.gap_text(objective.costs[name], objective.best_for(name).cost)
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
    axes.spines[["bottom", "top", "right"]].set_visible(False)
    axes.tick_params(length=0)
    lines = [f"Regret under {objective.name}{', log scale' * steep}"]
    for mode, best in objective.best_by_mode.items():
        line = f"{'optimum' if best.proven_by else 'best shown'} {objective.cost_text(best.cost)}"
        lines.append(f"{mode}: {line}" if len(comparison.modes) > 1 else line)
    axes.set_title("\n".join(lines), loc="left")
    _name_rows(axes, comparison)


def draw_duels(comparison: Comparison, axes: Axes) -> None:
    """Blue where the row's tree beats the column's, and red where it is beaten."""
    names = list(comparison.trees)
    leads = [[0.0] * len(names) for _ in names]
    for (row, name), (column, other) in permutations(enumerate(names), 2):
        duel = comparison.duels[name, other]
        leads[row][column] = duel.faster_share - duel.slower_share
        axes.text(column, row, faster_text(comparison, name, other), ha="center", va="center")
    pale = 2 * max(map(max, leads)) or 1  # so that black text can be read on every cell
    axes.imshow(leads, cmap="RdBu", vmin=-pale, vmax=pale, aspect="auto")
    letters = column_letters(len(names))
    axes.set_xticks(range(len(names)), letters)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    answers = f"{comparison.trees[names[0]].problem.game.terms.answer}s"
    what = "the chance that" if comparison.has_priors else f"{answers} on which"
    axes.set_title(f"Head to head: {what} the row is faster\n(blue if it beats the column)")
    _name_rows(axes, comparison, letters)


def draw_frontier(comparison: Comparison, frontier: Frontier, axes: Axes) -> None:
    corners, has_priors = frontier.corners, bool(frontier.problem.game.answer_weights)
    label = "corners of the convex hull" if frontier.status == "complete" else "hull (incomplete)"

    def place_of(tree: Entry) -> tuple[float, float]:
        share = sum(tree.shares[min(frontier.more_than, len(tree.shares) - 1) :])
        late = 100 * share if has_priors else late_mass(tree, frontier.more_than)
        return float(tree.mean), float(late)

    places = [place_of(point.tree) for point in corners]
    axes.plot(*zip(*places, strict=True), "o-", color=COLOURS["optimal"], label=label)
    names = {place: [point.tree.opener] for place, point in zip(places, corners, strict=True)}
    for name, tree in comparison.trees.items():
        place = place_of(tree)
        axes.plot(*place, "x", color=COLOURS[standing(comparison, name)])
        names.setdefault(place, []).append(name)
    for place, here in names.items():
        axes.annotate(", ".join(here), place, xytext=(5, 4), textcoords="offset points")
    axes.margins(0.1)
    axes.ticklabel_format(useOffset=False)
    axes.set_xlabel(f"mean {frontier.problem.game.terms.guesses}")
    late = "% of games" if has_priors else f"{frontier.problem.game.terms.answer}s"
    axes.set_ylabel(f"{late} that need more than {frontier.more_than}")
    axes.set_title(f"The frontier ({scope(frontier.problem)})")
    axes.legend(frameon=False)


def _name_rows(axes: Axes, comparison: Comparison, letters: Sequence[str] = ()) -> None:
    trees, is_plain = comparison.trees, scopes_go_without_saying(comparison)
    labels = [
        f"{name}, {standing(comparison, name)}" + f", {scope(tree.problem)}" * (not is_plain)
        for name, tree in trees.items()
    ]
    if letters:
        labels = [f"{name}   {letter}" for name, letter in zip(trees, letters, strict=True)]
    axes.set_yticks(range(len(trees)), labels, parse_math=False)
    axes.set_ylim(len(trees) - 0.5, -0.5)
