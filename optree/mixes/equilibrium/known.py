"""All the trees found so far, merged: in each position, every guess that some tree plays there.

The player may then choose afresh in every position, and so has far more trees than were found.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from optree.mixes.mix import Choice, Mix
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.words.game import Game


@dataclass(eq=False, slots=True)
class KnownGuess:
    next: dict[str, "KnownPosition"]
    weight: int = 0  # in the best mix so far
    idle: int = 0  # rounds since a search or a mix last played it


@dataclass(eq=False, slots=True, weakref_slot=True)
class KnownPosition:
    turn: int
    candidates: tuple[str, ...]
    guesses: dict[str, KnownGuess] = field(default_factory=dict)


class KnownTrees:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.root = KnownPosition(len(problem.after) + 1, problem.candidates)
        self.additions = 0  # how many guesses have ever been added
        self._shared: WeakValueDictionary[tuple[int, tuple[str, ...]], KnownPosition]
        self._shared = WeakValueDictionary()

    def add(self, node: Node, position: KnownPosition | None = None) -> None:
        known = self._guess(position or self.root, node.guess)
        known.idle = 0
        for reply, following in known.next.items():
            self.add(node.next[reply], following)

    def restore(self, saved: Mix) -> None:
        """Take back what `mix(everything=True)` gave."""
        reached = {0: self.root}
        for number, choices in enumerate(saved.positions):
            for choice in choices:
                known = self._guess(reached[number], choice.guess)
                known.weight = choice.weight
                reached |= {choice.next[reply]: each for reply, each in known.next.items()}

    def turns(self, *, everything: bool = True) -> Iterator[list[KnownPosition]]:
        """The positions of each turn: all of them, or those that the best mix reaches."""
        positions = [self.root]
        while positions:
            yield positions
            guesses = (known for position in positions for known in position.guesses.values())
            played = (known for known in guesses if everything or known.weight)
            positions = [*dict.fromkeys(each for known in played for each in known.next.values())]

    def mix(self, shuffled: bool, *, everything: bool = False) -> Mix:
        """The best mix so far. With `everything`, the guesses of weight 0 are kept in it."""
        order = [position for turn in self.turns(everything=everything) for position in turn]
        number = {position: place for place, position in enumerate(order)}
        positions = tuple(
            tuple(
                Choice(known.weight, word, {reply: number[p] for reply, p in known.next.items()})
                for word, known in position.guesses.items()
                if everything or known.weight
            )
            for position in order
        )
        return Mix(self.problem, positions, shuffled)

    def forget(self, idle: int) -> None:
        """Drop the guesses that have been idle for so many rounds, but none of the best mix."""
        for turn in self.turns():
            for position in turn:
                if len(position.guesses) > 1:
                    guesses = position.guesses.items()
                    kept = {word: g for word, g in guesses if g.weight or g.idle < idle}
                    position.guesses = kept or position.guesses

    def _guess(self, position: KnownPosition, word: str) -> KnownGuess:
        if word not in position.guesses:
            is_last = position.turn == self.problem.weights.max_guesses
            groups = {} if is_last else Game.of(self.problem).groups(word, position.candidates)
            turn = position.turn + 1
            following = {reply: self._position(turn, tuple(g)) for reply, g in groups.items()}
            position.guesses[word] = KnownGuess(following)
            self.additions += 1
        return position.guesses[word]

    def _position(self, turn: int, candidates: tuple[str, ...]) -> KnownPosition:
        position = KnownPosition(turn, candidates)
        if self.problem.mode != "normal":  # what is legal depends on the path
            return position
        return self._shared.setdefault((turn, candidates), position)
