"""Ranking the word that is played after the start words, whatever their replies.

The start words leave a fixed set of positions, and a word costs the sum of its costs in them. Each
word gets a bound from the sizes of its groups. They are then searched in the order of those
bounds, each only as far as it takes to pass the last word that is kept.
"""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from optree.errors import InputError
from optree.io.progress import Progress
from optree.io.running import Clock, Ending
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.result import Ranked, Ranking
from optree.model.tree import Node, Tree
from optree.search.extraction import Extractor
from optree.search.request import DEFAULT_TOP
from optree.search.scale import INFINITE, Scale
from optree.search.schedule.runner import Runner, Stopped
from optree.search.worker import Worker
from optree.words.game import Game

_BOUNDED_AT_ONCE = 512


class _Start(NamedTuple):
    """What the start words do."""

    words: tuple[str, ...]
    ended: int  # the cost of the answers that they win
    left: tuple[str, ...]  # an answer in each position that they leave, largest first


class _Costed(NamedTuple):
    cost: int
    word: str
    node: Node | None  # None if the cost is only a bound


class SecondWords:
    """One ranking: of `words`, or of the best `top` that may follow the problem's start words."""

    def __init__(self, problem: Problem, words: Iterable[str] | None, top: int | None) -> None:
        if top is not None and top < 1:
            raise InputError(f"top must be 1 or more, not {top}")
        self._problem, self._scale = problem, Scale(problem)
        positions = sorted(_positions(problem), key=lambda position: -len(position[1]))
        named = None if words is None else [words] if isinstance(words, str) else [*words]
        if named is None:
            self._words = _legal_everywhere(problem, [rows for rows, _ in positions])
        else:
            self._words = sorted({*map(problem.game.read_guess, named)})
        if not self._words:
            raise InputError("there are no words to rank")
        for word in self._words[: None if named else 1]:
            self._followed_by(word)  # which checks the mode and the limit on guesses
        self._top = top or (len(self._words) if named else DEFAULT_TOP)
        won = {*problem.start}.intersection(problem.candidates)
        ended = sum(self._scale.charge(problem.start.index(word), word) for word in won)
        self._start = _Start(problem.start, ended, tuple(group[0] for _, group in positions))
        self._kept: list[_Costed] = []
        self._nodes = 0
        # The workers' problem. It names the words, so that `guess_from` leaves none of them out.
        self.searched = problem.replace(start=(), openers=[*problem.start, *(named or ())])

    def rank(self, runner: Runner, clock: Clock, progress: bool) -> Ranking:
        complete, ending = False, Ending(clock)
        with ending, suppress(Stopped), Progress("ranking", None, "words", shown=progress) as bar:
            self._search(runner, bar)
            complete = True
        entries = tuple(Ranked(entry.word, self._tree(entry)) for entry in self._kept)
        ranking = Ranking(entries, complete, clock.seconds, self._nodes, clock.interrupted)
        return ending.deliver(ranking, began=bool(entries))

    def _search(self, runner: Runner, bar: Progress) -> None:
        words, step = self._words, _BOUNDED_AT_ONCE
        batches = [words[first : first + step] for first in range(0, len(words), step)]
        bounded = runner.map(_size_bounds, batches, self._start)
        order = sorted(
            pair for batch, bounds in bounded for pair in zip(bounds, batch, strict=True)
        )
        bar.total = len(order)
        for bound, word in order:
            while runner.running >= runner.jobs.count:
                runner.wait()
            cutoff = self._cutoff(word)
            if bound < cutoff:
                runner.start(partial(self._keep, cutoff), _cost, self._start, word, cutoff)
            else:
                self._keep(cutoff, (_Costed(cutoff, word, None), 0))
            bar.advance()
        while runner.running:
            runner.wait()

    def _cutoff(self, word: str) -> int:
        """The cost that a word must stay below to be kept. Ties go by the alphabet."""
        if len(self._kept) < self._top:
            return INFINITE
        last = self._kept[-1]
        return min(INFINITE, last.cost + (word < last.word))

    def _keep(self, cutoff: int, outcome: tuple[_Costed, int]) -> None:
        entry, nodes = outcome
        self._nodes += nodes
        if entry.node or cutoff == INFINITE:  # solved, or infeasible
            insort(self._kept, entry)
            del self._kept[self._top :]

    def _followed_by(self, word: str) -> Problem:
        return self._problem.replace(start=[*self._problem.start, word])

    def _tree(self, entry: _Costed) -> Tree | None:
        if entry.node is None:
            return None
        cost = self._scale.real(entry.cost)
        return Tree(self._followed_by(entry.word), entry.node, "optimal", cost)


def _positions(problem: Problem) -> Iterator[tuple[tuple[Row, ...], Sequence[str]]]:
    """The rows and the candidates of each position that the start words leave."""
    level: dict[tuple[Row, ...], Sequence[str]] = {problem.after: problem.candidates}
    for word in problem.start:
        level = {
            (*rows, Row(word, reply)): group
            for rows, candidates in level.items()
            for reply, group in Game.of(problem).groups(word, candidates).items()
        }
    return iter(level.items())


def _legal_everywhere(problem: Problem, positions: Sequence[Sequence[Row]]) -> list[str]:
    words = problem.at(problem.after).first_guesses()
    if problem.mode == "normal":
        return words
    words = [w for w in words if not any(problem.objection(w, rows) for rows in positions)]
    if {*words} <= {*problem.start}:
        start = problem.start[-1]
        raise InputError(
            f"in {problem.mode} mode no new word may follow every reply to {start}: "
            f"rank the words after one reply with --after {start}:REPLY"
        )
    return words


def _paths(worker: Worker, start: _Start) -> list[tuple[tuple[int, int], ...]]:
    guesses, answers = worker.encoding.guess_number, worker.encoding.answer_number
    return [tuple((guesses[w], answers[answer]) for w in start.words) for answer in start.left]


def _size_bounds(worker: Worker, words: Sequence[str], start: _Start) -> list[int]:
    search = worker.new_search(worker.scale.weights)
    guesses = [worker.encoding.guess_number[word] for word in words]
    bounds = [start.ended] * len(words)
    for path in _paths(worker, start):
        for place, guess in enumerate(guesses):
            bounds[place] += search.cost_of_guess(path, guess, 0, shallow=True)
    return bounds


def _cost(worker: Worker, start: _Start, word: str, cutoff: int) -> tuple[_Costed, int]:
    """The word's cost and its tree, if that is below the cutoff, and the nodes visited."""
    search, guess = worker.new_search(worker.scale.weights), worker.encoding.guess_number[word]
    paths = _paths(worker, start)
    costs = [search.cost_of_guess(path, guess, 0, shallow=True) for path in paths]
    total = start.ended + sum(costs)
    for shallow in (True, False):
        for place in reversed(range(len(paths))):  # small positions are settled soonest
            if total >= cutoff:
                break
            others = total - costs[place]
            beta = INFINITE if cutoff == INFINITE else cutoff - others
            found = search.cost_of_guess(paths[place], guess, beta, shallow=shallow)
            costs[place] = max(costs[place], found)
            total = others + costs[place]
    if total >= cutoff:
        return _Costed(cutoff, word, None), search.nodes

    problem = worker.problem
    extractor = Extractor(problem.game, worker.encoding, worker.scale, search)
    below = {
        answer: extractor.opening_with(guess, path, search.candidates(path), cost)
        for answer, path, cost in zip(start.left, paths, costs, strict=True)
    }
    if start.ended + sum(solved.cost for solved in below.values()) != total:
        raise AssertionError(f"the search proved {total}, but its tree has another cost")

    def joined(words: Sequence[str], candidates: Sequence[str]) -> Node:
        if not words:
            return below[candidates[0]].node
        groups = Game.of(problem).groups(words[0], candidates)
        return Node(words[0], {reply: joined(words[1:], group) for reply, group in groups.items()})

    root = worker.shorten(joined(start.words, problem.candidates), len(start.words) + 1)
    return _Costed(total, word, root), search.nodes
