"""Head to head: which of two strategies finds each answer sooner."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple

from optree.io.numbers import INF, Cost
from optree.io.records import plain
from optree.model.tree import Tree, chances
from optree.study.compare.mixed import Entry

_Meeting = tuple[str, int | None, int | None, Cost]  # an answer, two turns and their chance


class Duel(NamedTuple):
    """On how many answers `tree` is faster than `against`, and on what share of their weight.

    A loss is slower than any win. An answer that can go either way counts with its chances.
    """

    tree: str
    against: str
    faster: float
    equal: float
    slower: float
    faster_share: float
    equal_share: float
    slower_share: float

    def reversed(self) -> "Duel":
        counts = self.slower, self.equal, self.faster
        shares = self.slower_share, self.equal_share, self.faster_share
        return Duel(self.against, self.tree, *counts, *shares)


def duel(trees: Mapping[str, Entry], tree: str, against: str) -> Duel:
    priors = chances(trees[tree].problem)
    counts: list[Cost] = [0, 0, 0]
    masses: list[Cost] = [0, 0, 0]
    for word, ours, theirs, chance in _meetings(trees[tree], trees[against]):
        own, other = (INF if turn is None else turn for turn in (ours, theirs))
        outcome = (own >= other) + (own > other)
        counts[outcome] += chance
        masses[outcome] += chance * priors[word]
    shares = (float(Fraction(mass) / Fraction(sum(masses))) for mass in masses)
    return Duel(tree, against, *map(plain, counts), *shares)  # type: ignore[arg-type]


def find_cycle(duels: Iterable[Duel]) -> list[str] | None:
    """Trees of which each is likelier to be faster than slower than the next, in a circle."""
    beaten_by: TopologicalSorter[str] = TopologicalSorter()
    for tree, against, *_, faster, _, slower in duels:
        if faster != slower:
            beaten_by.add(*((against, tree) if faster > slower else (tree, against)))
    try:
        beaten_by.prepare()
    except CycleError as error:
        return list(error.args[1][:-1])
    return None


def _meetings(one: Entry, other: Entry) -> Iterator[_Meeting]:
    """Two mixes draw their trees independently."""
    if isinstance(one, Tree) and isinstance(other, Tree) and not one.problem.game.is_certain:
        yield from _on_each_case(one, other)
        return
    for word in one.problem.candidates:
        for (ours, own), (theirs, their) in product(_outcomes(one, word), _outcomes(other, word)):
            yield word, ours, theirs, own * their


def _on_each_case(one: Tree, other: Tree) -> Iterator[_Meeting]:
    """Where a cell has several possible values, a case shows the same one to both trees."""
    if one.root is None or other.root is None:  # no test is needed, whatever the case
        yield from ((word, 0, 0, 1) for word in one.problem.candidates)
        return
    game, first, second = one.problem.game, one.visit(), other.visit()
    for word in one.problem.candidates:
        for rows, ours in first.games(word):
            for more, theirs in second.games(word, rows):
                yield word, ours, theirs, game.shares([word], (*rows, *more))[word]


def _outcomes(entry: Entry, word: str) -> Iterable[tuple[int | None, Cost]]:
    return [(entry.turns[word], 1)] if isinstance(entry, Tree) else entry.outcomes[word].items()
