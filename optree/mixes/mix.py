"""A strategy that plays at random: a mix of trees."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from optree.errors import InputError
from optree.model.problem import Problem
from optree.model.tree import Node, Tree


class Choice(NamedTuple):
    """A guess, played in proportion to its weight, and the position that follows each reply."""

    weight: int
    guess: str
    next: Mapping[str, int]


@dataclass(frozen=True)
class Mix:
    """Numbered positions, each with its choices. Play begins in position 0.

    If `shuffled`, the places and the symbols of all the guesses are first permuted at random.
    """

    problem: Problem
    positions: tuple[tuple[Choice, ...], ...] = field(repr=False)
    shuffled: bool = False

    @property
    def openers(self) -> dict[str, float]:
        """The chance of each first guess, likeliest first."""
        choices = sorted(self.positions[0], key=lambda choice: (-choice.weight, choice.guess))
        total = sum(choice.weight for choice in choices)
        return {choice.guess: choice.weight / total for choice in choices}

    def draw(self, seed: int | None = None) -> Tree:
        """One of the trees, at random. Draw a new one for each game."""
        chance = random.Random(seed)
        spell = _shuffle(self.problem.game.guesses, chance) if self.shuffled else str
        undrawn = dict(enumerate(self.positions))

        def grow(number: int, turn: int) -> Node:
            choices = undrawn.pop(number, ())
            is_sound = all(c.weight > 0 and c.guess in self.problem.game.allowed for c in choices)
            if not (choices and is_sound and turn <= self.problem.weights.max_guesses):
                raise InputError(f"position {number} of the mix is damaged")
            ticket = chance.randrange(sum(choice.weight for choice in choices))
            choice = next(choice for choice in choices if (ticket := ticket - choice.weight) < 0)
            following = {reply: grow(n, turn + 1) for reply, n in sorted(choice.next.items())}
            return Node(spell(choice.guess), following)

        return Tree(self.problem, grow(0, len(self.problem.after) + 1))


def _shuffle(codes: tuple[str, ...], chance: random.Random) -> Callable[[str], str]:
    symbols, length = sorted({*"".join(codes)}), len(codes[0])
    renamed = dict(zip(symbols, chance.sample(symbols, len(symbols)), strict=True))
    places = chance.sample(range(length), length)
    return lambda code: "".join(renamed[code[place]] for place in places)
