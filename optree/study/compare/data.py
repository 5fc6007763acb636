"""A comparison for programs: as a JSON object, and as one CSV table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from optree.io.numbers import Cost, cost_to_json, exact
from optree.io.records import cost_fields, json_number, plain
from optree.io.spreadsheet import csv_text
from optree.model.scope import scope
from optree.study.compare.comparison import Comparison, standing, unreached
from optree.study.compare.duels import Duel
from optree.study.compare.frontier import Frontier
from optree.study.compare.mixed import Entry

_Number = TypeVar("_Number", bound=Cost)

WHAT_A_FRONTIER_IS = (
    "the corners of the convex hull of all trees that never lose; "
    "a tree between two corners may be undominated and is not listed"
)


def padded(outcomes: Sequence[_Number], last_guess: int) -> list[_Number | int]:
    """A distribution up to `last_guess`, which may be past the tree's own, and then the losses."""
    *wins, lost = outcomes
    return [*wins[:last_guess], *[0] * (last_guess - len(wins)), lost]


def late_mass(tree: Entry, more_than: int) -> Cost:
    """The weight of the answers that need more than so many guesses, or are lost."""
    *won, lost = tree.shares
    return exact((sum(won[more_than:]) + lost) * tree.problem.mass)


def as_json(comparison: Comparison) -> dict[str, Any]:
    objectives = comparison.objectives
    first = next(iter(comparison.trees.values()), None) or comparison.frontier
    return {
        **(first.problem.game.roles_record() if first else {}),
        "trees": [
            {
                "name": name,
                "status": tree.status,
                "heuristic": tree.heuristic,
                "scope": scope(tree.problem),
                "mode": tree.problem.mode,
                "weights": [*map(cost_to_json, tree.problem.weights.values)],
                **_shape(tree),
                "costs": {each.name: cost_to_json(each.costs[name]) for each in objectives},
                "regrets": {each.name: cost_to_json(each.regret(name)) for each in objectives},
                "costs_number": {each.name: json_number(each.costs[name]) for each in objectives},
                "regrets_number": {
                    each.name: json_number(each.regret(name)) for each in objectives
                },
                "costs_per_game": {
                    each.name: json_number(each.per_game(each.costs[name])) for each in objectives
                },
                "regrets_per_game": {
                    each.name: json_number(each.per_game(each.regret(name))) for each in objectives
                },
                "shipped": name in comparison.shipped,
                "rescored": name in comparison.rescored,
                "unreached": unreached(comparison, name),
            }
            for name, tree in comparison.trees.items()
        ],
        "objectives": [
            {
                "name": each.name,
                "weights": [*map(cost_to_json, each.weights.values)],
                **cost_fields(best=each.best),
                "proven_by": each.proven_by,
                "modes": {
                    mode: cost_fields(best=best.cost, price=each.price(mode))
                    | {"proven_by": best.proven_by}
                    for mode, best in each.best_by_mode.items()
                },
            }
            for each in objectives
        ],
        "unsolved": dict(comparison.unsolved),
        "head_to_head": [each._asdict() for each in comparison.head_to_head],
        "cycle": comparison.cycle,
        "frontier": comparison.frontier and _frontier_record(comparison.frontier),
    }


def _frontier_record(frontier: Frontier) -> dict[str, Any]:
    return {
        "more_than": frontier.more_than,
        "status": frontier.status,
        "scope": scope(frontier.problem),
        "gives": WHAT_A_FRONTIER_IS,
        "corners": [
            cost_fields(total=point.total, late=point.late) | _shape(point.tree)
            for point in frontier.corners
        ],
    }


def _shape(tree: Entry) -> dict[str, Any]:
    return {
        "opener": tree.opener,
        "mean": float(tree.mean),
        "worst_case": tree.worst_case,
        "losses": plain(tree.distribution[-1]),
        "distribution": [*map(plain, tree.distribution)],
        "shares": [*map(float, tree.shares)],
    }


def as_csv(comparison: Comparison) -> str:
    """One row for each tree, then one for each corner, whose comparisons are left empty."""
    frontier, trees = comparison.frontier, comparison.trees
    entries = [(name, standing(comparison, name), tree) for name, tree in trees.items()]
    if frontier:
        status = "hull corner" if frontier.status == "complete" else "on the hull (stopped)"
        corners = enumerate(frontier.corners, 1)
        entries += [(f"frontier {number}", status, point.tree) for number, point in corners]
    last = max((tree.problem.weights.max_guesses for _, _, tree in entries), default=0)
    outcomes = [*(f"won on {turn}" for turn in range(1, last + 1)), "lost"]

    rows = []
    for place, (name, status, tree) in enumerate(entries):
        compared = place < len(trees)
        cells: dict[str, object] = {
            "tree": name,
            "status": status,
            "scope": scope(tree.problem),
            "opener": tree.opener,
            "mean": float(tree.mean),
            "worst case": tree.worst_case,
            **dict(zip(outcomes, map(_cell, padded(tree.distribution, last)), strict=True)),
        }
        if frontier:
            late = late_mass(tree, frontier.more_than)
            cells[f"more than {frontier.more_than}"] = _cell(late)
        counts, shares = _duel_cells(comparison, name) if compared else ({}, {})
        cells |= (_cost_cells(comparison, name) if compared else {}) | counts
        if tree.problem.game.answer_weights:
            headings = (f"share {outcome}" for outcome in outcomes)
            cells |= (
                dict(zip(headings, map(float, padded(tree.shares, last)), strict=True)) | shares
            )
        if compared and comparison.rescored:
            cells["unreached"] = len(unreached(comparison, name))
        if compared and comparison.shipped:
            cells["shipped"] = name in comparison.shipped
        rows.append(cells)
    header = list(rows[0]) if rows else ["tree"]
    return csv_text([header, *(map(cells.get, header) for cells in rows)])


def _cost_cells(comparison: Comparison, name: str) -> dict[str, object]:
    cells: dict[str, object] = {}
    for each in comparison.objectives:
        best = "optimum" if all(b.proven_by for b in each.best_by_mode.values()) else "best shown"
        cells[f"cost under {each.name}"] = _cell(each.costs[name])
        cells[f"regret under {each.name} (against the {best})"] = _cell(each.regret(name))
        if comparison.has_priors:
            cells[f"regret per game under {each.name}"] = _cell(each.per_game(each.regret(name)))
        if len(comparison.modes) > 1:
            price = each.price(comparison.trees[name].problem.mode)
            cells[f"price of the mode under {each.name}"] = _cell(price)
    return cells


def _duel_cells(comparison: Comparison, name: str) -> tuple[dict[str, object], dict[str, object]]:
    """Head to head with every tree, in answers and in shares of their weight."""
    counts: dict[str, object] = {}
    shares: dict[str, object] = {}
    for other in comparison.trees:
        headings = f"faster than {other}", f"equal to {other}", f"slower than {other}"
        result = comparison.duels.get((name, other)) or _level(comparison.trees[name])
        counts.update(zip(headings, result[2:5], strict=True))
        shares.update(zip((f"share {text}" for text in headings), result[5:], strict=True))
    return counts, shares


def _level(tree: Entry) -> Duel:
    """A tree against itself."""
    return Duel("", "", 0, plain(sum(tree.distribution)) or 0, 0, 0.0, 1.0, 0.0)


def _cell(cost: Cost | None) -> Cost | None:
    """A spreadsheet would read 7/3 as a date, so fractions become decimals."""
    cost = None if cost is None else exact(cost)
    return float(cost) if isinstance(cost, Fraction) else cost
