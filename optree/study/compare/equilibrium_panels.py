"""The panels of an equilibrium's picture: what each answer costs, and what each side plays."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING

from optree.io.display import bound_text, percent
from optree.mixes.equilibrium.result import Equilibrium
from optree.mixes.mix import Mix
from optree.mixes.replay import check_mix
from optree.study.compare.panels import COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WORDS_SHOWN = 12


def draw_answers(found: Equilibrium, mix: Mix, axes: Axes) -> None:
    """A good mix is level at the top: it leaves the setter no answer that is dearer."""
    costs = sorted(map(float, check_mix(mix).costs.values()), reverse=True)
    axes.stairs(costs, baseline=None, color=COLOURS["mix"], lw=2, label="against the mix")
    bounds = (found.upper, 1, "upper", ":"), (found.lower, -1, "lower", "--")
    for bound, side, name, style in bounds:
        label = f"{name} bound {bound_text(bound, side)}"
        axes.axhline(float(bound), color="black", ls=style, lw=0.8, label=label)
    low, high = min(costs[-1], float(found.lower)), float(found.upper)
    room = (high - low) / 4 or high / 100 or 1
    axes.set_ylim(low - room, high + room)
    axes.ticklabel_format(useOffset=False)
    axes.set_xlabel("answers, dearest first")
    axes.set_ylabel("average cost")
    axes.set_title(f"Value: {found.interval}")
    axes.legend(frameon=False)


def draw_setter(found: Equilibrium, axes: Axes) -> None:
    total = sum(found.setter.values())
    chances = {answer: weight / total for answer, weight in found.setter.items() if weight}
    _draw_chances(axes, chances, "The setter's answers", COLOURS["heuristic"])


def draw_openers(mix: Mix, axes: Axes) -> None:
    title = "The mix's openers" + ", before shuffling" * mix.shuffled
    _draw_chances(axes, mix.openers, title, COLOURS["mix"])


def _draw_chances(axes: Axes, chances: Mapping[str, float], title: str, colour: str) -> None:
    shown = dict(islice(chances.items(), _WORDS_SHOWN))
    bars = axes.barh(range(len(shown)), [*shown.values()], height=0.7, color=colour)
    axes.bar_label(bars, [*map(percent, shown.values())], padding=3)
    axes.set_yticks(range(len(shown)), shown, parse_math=False)
    axes.set_ylim(_WORDS_SHOWN - 0.5, -0.5)
    axes.margins(x=0.2)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)
    some = f": the likeliest {len(shown)} of {len(chances):,}" * (len(shown) < len(chances))
    axes.set_title(title + some, loc="left")
