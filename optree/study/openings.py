"""Fixed openings of one word or two, ranked by the share of the answers that they leave.

Single words can also be ranked by the entropy of their replies.

An opening splits the candidates into groups by its replies. The answer's own group is what is
left, so the expected share is the sum of each group's squared weight, over the squared total.

That sum is each candidate's squared weight, which no opening changes, plus twice the *overlap*:
the product of the weights, summed over every two candidates in one group. An overlap only grows
as candidates are counted, so a pair is given up once it passes that of the last pair kept. The
count uses weights rounded down, which can only understate it, and each pair that it lets through
is scored again exactly. So the ranking is that of scoring every pair in full.
"""

import bisect
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree.errors import InputError
from optree.io.progress import Progress
from optree.io.running import Clock, Ending, job_count
from optree.model.problem import Problem
from optree.model.tree import chances
from optree.search.replies import ReplyTable
from optree.words.game import Game

_FIRSTS_AT_ONCE = 32
_NO_LIMIT = 2**62
_ENTROPY_DIGITS = 12  # so that the last bit of a machine's logarithm breaks no tie


@dataclass(frozen=True)
class Opening:
    words: tuple[str, ...]
    share: Fraction  # of the candidates, expected to be left; one that was just won counts
    groups: int
    largest: int  # the candidates in the largest group
    entropy: float  # of the replies, in bits


@dataclass(frozen=True)
class Openings:
    """Best first. If it was stopped, `complete` is False and better ones may be missing."""

    entries: tuple[Opening, ...]
    complete: bool = True
    interrupted: bool = False  # by Ctrl-C


def best_openers(problem: Problem, top: int | None = None, by: str = "remaining") -> Openings:
    """The words that may open, by "remaining" or "entropy". Ties go to a candidate, then A to Z."""
    _check(problem, top, 1)
    splits = _Splits(problem, problem.first_guesses())
    return Openings(tuple(splits.opening(word) for word in splits.ranked(by)[:top]))


def best_pairs(
    problem: Problem,
    top: int = 10,
    *,
    jobs: int | None = None,
    time_limit: float | None = None,
    progress: bool = False,
) -> Openings:
    """The best pairs of a word that the problem may open with and one that it may guess.

    Each pair is listed once. Ties go to the pair whose words rank higher alone.
    """
    _check(problem, top, 2)
    threads, clock = min(job_count(jobs), job_count(None)), Clock(time_limit)
    if problem.mode != "normal":
        raise InputError(
            f"a fixed pair ignores the first reply, which {problem.mode} mode forbids: "
            "use normal mode"
        )
    if len(problem.start) == 2:
        return Openings((_Splits(problem, problem.start).opening(0, 1),))
    search = _PairSearch(problem, top)
    complete = False
    with Ending(clock) as ending:
        complete = search.run(threads, clock, progress)
    found = Openings(search.entries(), complete, clock.interrupted)
    return ending.deliver(found, began=bool(found.entries))


def _check(problem: Problem, top: int | None, words: int) -> None:
    if top is not None and top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    if len(problem.start) > words:
        kind = "single words" if words == 1 else "pairs"
        raise InputError(f"cannot rank {kind} with {len(problem.start)} start words")


class _Splits:
    """How each of some words, known by its index, splits a problem's candidates."""

    def __init__(self, problem: Problem, words: Sequence[str]) -> None:
        self.words = list(words)
        self.candidates = problem.candidates
        self.weights = list(chances(problem).values())
        self.total = sum(self.weights)
        self._chances = np.array([weight / self.total for weight in self.weights])
        # NumPy sums in floats, which are exact for 32 bits of each weight at a time.
        self._limbs = {
            shift: np.array([weight >> shift & 2**32 - 1 for weight in self.weights], np.float64)
            for shift in range(0, max(self.weights).bit_length(), 32)
        }
        rules = Game.of(problem, "ranking by groups").rules
        self.replies = ReplyTable(rules.table, self.candidates, self.words).labels

    def ranked(self, by: str = "remaining") -> list[int]:
        can_win = set(self.candidates)
        score = self.squares if by == "remaining" else lambda word: -self.entropy(word)
        keys = [(score(i), word not in can_win, word) for i, word in enumerate(self.words)]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def groups(self, first: int, second: int | None = None) -> NDArray[Any]:
        """A small number for each candidate, shared by those that stay together."""
        if second is None:
            return np.asarray(self.replies[first])
        both = self.replies[first].astype(np.int64) << 32 | self.replies[second]
        return np.unique(both, return_inverse=True)[1]

    def squares(self, *words: int) -> int:
        """The sum of the groups' squared weights."""
        groups = self.groups(*words)
        sums = np.array([np.bincount(groups, limb) for limb in self._limbs.values()])
        exact = sums[:, sums.any(axis=0)].astype(np.int64).astype(object)
        weights = sum(row << shift for shift, row in zip(self._limbs, exact, strict=True))
        return int(np.dot(weights, weights))

    def entropy(self, *words: int) -> float:
        shares = np.bincount(self.groups(*words), self._chances)
        shares = shares[shares > 0]
        return abs(round(math.fsum(shares * np.log2(shares)), _ENTROPY_DIGITS))

    def opening(self, *words: int) -> Opening:
        sizes = np.bincount(self.groups(*words))
        share = Fraction(self.squares(*words), self.total**2)
        spelled = tuple(self.words[word] for word in words)
        groups, largest = int(np.count_nonzero(sizes)), int(sizes.max())
        return Opening(spelled, share, groups, largest, self.entropy(*words))


class _Pair(NamedTuple):
    """These sort as the ranking does, and ties in the order in which the search meets them."""

    overlap: int
    word: int
    partner: int


class _PairSearch:
    """Pairs each opener with every allowed word that stands before it in one list.

    The list has the words that may only come second, then those that may take either place, then
    those that may only open, so that each pair is met once. Within each part the best come first:
    good pairs are found early, and the worse word's large groups pass the limit soon.
    """

    def __init__(self, problem: Problem, top: int) -> None:
        self.top = top
        self.kept: list[_Pair] = []
        self.firsts = set(problem.first_guesses())
        self.seconds = set(problem.at(problem.after).first_guesses())
        alone = _Splits(problem, sorted(self.firsts | self.seconds))
        words = [alone.words[word] for word in alone.ranked()]
        del alone  # its table may be large
        words.sort(key=lambda word: (word in self.firsts) + (word not in self.seconds))
        self.splits = splits = _Splits(problem, words)
        self.unavoidable = sum(weight**2 for weight in splits.weights)
        self.shift = max(0, splits.total.bit_length() - 31)
        self.rounded = np.array([weight >> self.shift for weight in splits.weights], np.uint32)
        self.codes = int(splits.replies.max()) + 1

    def run(self, threads: int, clock: Clock, progress: bool) -> bool:
        """Whether every pair was met in time."""
        from joblib import Parallel, delayed

        count = len(self.splits.words)
        todo = range(count - len(self.firsts), count)
        with (
            Parallel(threads, require="sharedmem") as parallel,
            Progress("counting", sum(todo), "pairs", shown=progress) as bar,
        ):
            for batch in _pieces(todo, threads * _FIRSTS_AT_ONCE):
                if self._limit() < 0:
                    break  # the kept pairs tell all the candidates apart
                if clock.is_up:
                    return False
                blocks = _pieces(batch, _FIRSTS_AT_ONCE)
                for found in parallel(delayed(self._count)(block) for block in blocks):
                    self._keep(found)
                bar.advance(sum(batch))
        return True

    def entries(self) -> tuple[Opening, ...]:
        """The better word is first, where either may be."""
        words = self.splits.words
        return tuple(
            self.splits.opening(partner, word)
            if words[partner] in self.firsts and words[word] in self.seconds
            else self.splits.opening(word, partner)
            for _, word, partner in self.kept
        )

    def _limit(self) -> int:
        """The largest rounded overlap with which a pair that is met later could still be kept."""
        if len(self.kept) < self.top:
            return _NO_LIMIT
        return self.kept[-1].overlap - 1 >> 2 * self.shift

    def _count(self, block: range) -> Iterator[_Pair]:
        """The pairs of these openers that are within the limit, by their least possible overlap."""
        from optree._pairs import overlaps

        members = np.empty((len(block), len(self.rounded)), np.uint16)
        sizes = np.zeros((len(block), len(self.rounded) + 1), np.uint16)
        for row, word in enumerate(block):
            groups = self.splits.groups(word)
            counts = np.bincount(groups)
            members[row] = np.lexsort((groups, -counts[groups]))
            shared = np.sort(counts[counts > 1])[::-1]
            sizes[row, : len(shared)] = shared
        limit = self._limit()
        counted = np.empty((len(block), min(block[-1], len(self.seconds))), np.int64)
        tally = np.zeros(self.codes, np.uint32)
        overlaps(self.splits.replies, self.rounded, members, sizes, limit, tally, counted)
        is_before = np.arange(counted.shape[1]) < np.array(block)[:, None]
        rows, partners = np.nonzero((counted <= limit) & is_before)
        least = counted[rows, partners]
        return (
            _Pair(int(least[i]) << 2 * self.shift, block[rows[i]], int(partners[i]))
            for i in least.argsort(kind="stable")
        )

    def _keep(self, found: Iterator[_Pair]) -> None:
        for pair in found:
            if len(self.kept) == self.top and pair > self.kept[-1]:
                return
            if self.shift:
                squares = self.splits.squares(pair.word, pair.partner)
                pair = pair._replace(overlap=(squares - self.unavoidable) // 2)
            bisect.insort(self.kept, pair)
            del self.kept[self.top :]


def _pieces(whole: range, size: int) -> list[range]:
    return [whole[start : start + size] for start in range(0, len(whole), size)]
