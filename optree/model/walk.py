"""The one walk over a tree: each node, with the rows before it and the answers that reach it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from optree.io.numbers import INF, Cost, exact
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind

_Flat = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A guess, and the node that follows each reply but the winning one.

    In a table's tree the guess is a test, and no node follows an outcome that settles its rows.
    Such a tree may be 1,000 deep, which is too deep for the methods that a dataclass would write.
    """

    guess: str
    next: Mapping[str, "Node"] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._flat(sorted) == other._flat(sorted)

    def __hash__(self) -> int:
        return hash(self._flat(sorted))

    def __repr__(self) -> str:
        def text(node: Node) -> Recursion[str]:
            branches = []
            for reply, below in node.next.items():
                branches.append(f"{reply!r}: " + (yield text(below)))
            return f"Node(guess={node.guess!r}, next={{{', '.join(branches)}}})"

        return unwind(text(self))

    def __reduce__(self) -> tuple[object, ...]:
        return _from_flat, (self._flat(list),)

    def _flat(self, order: Callable[[Iterable[str]], list[str]]) -> _Flat:
        """The guess and the replies of every node, each before those below it."""
        flat, stack = [], [self]
        while stack:
            node = stack.pop()
            replies = tuple(order(node.next))
            flat.append((node.guess, replies))
            stack += (node.next[reply] for reply in reversed(replies))
        return tuple(flat)


def _from_flat(flat: _Flat) -> Node:
    built: list[Node] = []
    for guess, replies in reversed(flat):
        built.append(Node(guess, {reply: built.pop() for reply in replies}))
    return built.pop()


class Ending(NamedTuple):
    """One way in which an answer's game ends."""

    answer: str
    turn: int | None  # None is a loss
    share: Cost  # the chance of it, given the answer: 1 in a certain game


@dataclass(frozen=True, eq=False)
class Visit:
    """A node in its position. Nothing is worked out until it is asked for."""

    problem: Problem = field(repr=False)
    node: Node = field(repr=False)
    rows: tuple[Row, ...]  # from the first guess, so with the problem's `after` rows
    candidates: Sequence[str] = field(repr=False)

    @property
    def guess(self) -> str:
        return self.node.guess

    @property
    def turn(self) -> int:
        """The number of this guess, from 1."""
        return len(self.rows) + 1

    @property
    def won(self) -> Sequence[str]:
        """The candidates for which this guess ends the game."""
        return self._split[0]

    @property
    def lost(self) -> Sequence[str]:
        """The candidates for which no guess follows: the turns or the tree have run out."""
        following = self.next
        groups = self._split[1].items()
        lost = (word for reply, group in groups if reply not in following for word in group)
        return list(dict.fromkeys(lost))

    @cached_property
    def next(self) -> Mapping[str, "Visit"]:
        """What follows each reply that a candidate gives, in the replies' order."""
        problem, guess, nodes = self.problem, self.node.guess, self.node.next
        if not nodes or self.turn >= problem.weights.max_guesses:
            return {}
        return {
            reply: Visit(problem, nodes[reply], (*self.rows, Row(guess, reply)), group)
            for reply, group in sorted(self._split[1].items())
            if reply in nodes
        }

    def walk(self) -> Iterator["Visit"]:
        """This visit and all below it, depth first."""
        stack = [self]
        while stack:
            yield (visit := stack.pop())
            stack += reversed([*visit.next.values()])

    def games(
        self, answer: str, known: Sequence[Row] = ()
    ) -> Iterator[tuple[tuple[Row, ...], int | None]]:
        """The rows of each game that `answer` may give, and the turn of its win. None is a loss.

        Only games that agree with the `known` replies, which the same case gave to another tree.
        """
        stack = [self]
        for visit in stack:
            for reply in self.problem.game.replies(visit.guess, answer, (*known, *visit.rows)):
                if reply in visit.next:
                    stack.append(visit.next[reply])
                else:
                    turn = None if reply in visit._split[1] else visit.turn
                    yield (*visit.rows, Row(visit.guess, reply)), turn

    @cached_property
    def turns(self) -> Mapping[str, int | None]:
        """The guess on which each candidate is won, at the latest. None is a loss."""
        turns: dict[str, int | None] = dict.fromkeys(self.candidates)
        if self.problem.game.is_certain:
            for visit in self.walk():
                for word in visit.won:
                    turns[word] = visit.turn
        else:
            for word, turn, _ in sorted(self.endings, key=lambda ending: ending.turn or INF):
                turns[word] = turn
        return turns

    @cached_property
    def endings(self) -> Sequence[Ending]:
        """How the candidates' games end. In a certain game each has one ending."""
        if self.problem.game.is_certain:
            return [Ending(word, turn, 1) for word, turn in self.turns.items()]
        return [ending for visit in self.walk() for ending in visit._own_endings()]

    @cached_property
    def shares(self) -> Mapping[str, Cost]:
        """For each candidate, the chance that its game comes here."""
        return self.problem.game.shares(self.candidates, self.rows)

    @property
    def mass(self) -> Cost:
        """The candidates' total weight: their number, unless they have priors or shares."""
        game = self.problem.game
        if game.is_certain:
            return exact(sum(map(game.weight_of.__getitem__, self.candidates)))
        return exact(sum(game.weight_of[word] * share for word, share in self.shares.items()))

    @property
    def cost(self) -> Cost:
        """The part of the tree's cost that these candidates make up."""
        problem, surcharges = self.problem, self.problem.surcharges
        if problem.game.is_certain:
            cost = problem.cost_of(self.turns.items())
        else:
            cost = problem.cost_of_endings(self.endings)
        if not surcharges or cost == INF:
            return cost
        cost += self.mass * sum(surcharges[row.guess] for row in self.rows)
        return exact(cost + sum(visit.mass * surcharges[visit.guess] for visit in self.walk()))

    def _own_endings(self) -> Iterator[Ending]:
        """What this guess wins of a candidate is what does not go on after any reply."""
        won = {word: self.shares[word] for word in self.won}
        for reply, group in self._split[1].items():
            if below := self.next.get(reply):
                shares = below.shares
            else:
                shares = self.problem.game.shares(group, (*self.rows, Row(self.guess, reply)))
                yield from (Ending(word, None, share) for word, share in shares.items())
            for word in won.keys() & shares.keys():
                won[word] -= shares[word]
        yield from (Ending(word, self.turn, share) for word, share in won.items())

    def __reduce__(self) -> tuple[object, ...]:
        """Without the visits that `next` has cached, which nest as deep as the tree."""
        return Visit, (self.problem, self.node, self.rows, self.candidates)

    @cached_property
    def _split(self) -> tuple[Sequence[str], Mapping[str, Sequence[str]]]:
        return self.problem.game.split(self.node.guess, self.candidates, self.rows)
