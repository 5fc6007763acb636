"""What each greedy rule makes of a table's tests: how far they lower what is left to find out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

CELLS_AT_ONCE = 2**21  # in one array, to keep the memory small

Numbers = NDArray[np.intp]
Term = Callable[[NDArray[Any]], NDArray[Any]]


class Weighed(NamedTuple):
    """The rows of a position."""

    weights: NDArray[Any]  # their mean is 1
    classes: Numbers  # numbered from 0, with no gaps
    class_count: int


class Outcomes(NamedTuple):
    """Those of some tests, one test after another."""

    sizes: NDArray[Any]  # the weight of each
    settled: NDArray[Any]  # the sum of a rule's term over the classes' weights in each
    firsts: Numbers  # by test: where its outcomes begin


def term_of(rule: str) -> Term:
    return (lambda x: x * np.log2(x + 1e-300)) if rule == "entropy" else np.square


def gains(rule: str, rows: Weighed, outcomes: Outcomes) -> NDArray[Any]:
    sizes, settled, firsts = outcomes
    if rule == "most-parts":
        return np.add.reduceat(sizes > 0, firsts, dtype=float) - 1
    # What a class would measure by itself is settled, and is taken off its group's measure.
    term, total = term_of(rule), rows.weights.sum()
    left = term(sizes) - settled
    if rule == "worst-bucket":
        unsettled = np.where(left > 1e-12 * term(sizes), sizes, 0)
        return np.asarray(total - np.maximum.reduceat(unsettled, firsts))
    whole = term(total) - term(np.bincount(rows.classes, rows.weights)).sum()
    return np.asarray(whole - np.add.reduceat(left, firsts))


def plain_outcomes(term: Term, rows: Weighed, codes: NDArray[Any], counts: Numbers) -> Outcomes:
    """For many tests at once, whose outcomes are the certain `codes`, [row, test]."""
    ends, tests = counts.cumsum(), len(counts)
    groups = (codes + (ends - counts)).ravel()  # a number for each outcome of each test
    spread = rows.weights.repeat(tests)
    if rows.class_count == len(codes):
        settled = np.bincount(groups, term(rows.weights).repeat(tests), ends[-1])
    else:
        cells = groups * rows.class_count + rows.classes.repeat(tests)
        cells, places = np.unique(cells, return_inverse=True)
        terms = term(np.bincount(places, spread))
        settled = np.bincount(cells // rows.class_count, terms, ends[-1])
    return Outcomes(np.bincount(groups, spread, ends[-1]), settled, ends - counts)


def trait_outcomes(
    term: Term,
    rows: Weighed,
    cells: NDArray[Any],
    members: NDArray[np.bool_],
    spans: Sequence[tuple[int, int]],
) -> Outcomes:
    """For the tests of one trait: those with these spans, or else the one that asks its value."""
    values = members.shape[1]
    shares = members.T / np.maximum(1, members.sum(axis=1))  # [value, set]
    lows, highs = np.array(spans, np.intp).reshape(-1, 2).T
    sizes, settled = np.zeros((2, 2 * len(spans) or values))
    step = max(1, CELLS_AT_ONCE // (values + len(members)))
    for first in range(0, rows.class_count, step):
        some = (rows.classes >= first) & (rows.classes < first + step)
        by_cell = np.zeros((values + len(members), min(step, rows.class_count - first)))
        np.add.at(by_cell, (cells[some], rows.classes[some] - first), rows.weights[some])
        weights = by_cell[:values] + shares @ by_cell[values:]  # [value, class]
        if spans:
            below = np.cumsum(np.vstack([np.zeros_like(weights[:1]), weights]), axis=0)
            inside, outside = below[highs + 1] - below[lows], below[-1] - below[highs + 1]
            weights = np.hstack([inside, outside + below[lows]]).reshape(len(sizes), -1)
        sizes += weights.sum(axis=1)
        settled += term(weights).sum(axis=1)
    return Outcomes(sizes, settled, np.arange(0, len(sizes), 2 if spans else values))
