"""What each outcome costs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from optree.errors import InputError
from optree.io.numbers import INF, Cost, parse_cost

NAMES = "average, minimax, within:N, fewest-losses"
USUAL_GUESSES = 6
MOST_GUESSES = 100  # in a word game
DEEPEST = 1000  # guesses, in a tree of any kind
COST_BITS = 127


class TooManyBits(InputError):
    """Costs, as whole numbers, could pass `COST_BITS`."""


def require_bits(total: int) -> None:
    if total >> COST_BITS:
        raise TooManyBits(
            f"these weights could add up to {total.bit_length()} bits as whole numbers, "
            f"and the limit is {COST_BITS}"
        )


@dataclass(frozen=True, init=False)
class Weights:
    """The cost of a win on each guess, and last the cost of a loss."""

    values: tuple[Cost, ...]
    name: str | None = field(compare=False)
    unlimited: bool = field(compare=False, repr=False)  # their length is not the user's choice

    def __init__(
        self, values: Iterable[Cost | str], name: str | None = None, *, unlimited: bool = False
    ) -> None:
        costs = []
        for place, value in enumerate(values, 1):
            try:
                costs.append(parse_cost(value))
            except InputError as error:
                raise InputError(f"weight {place}: {error}") from None
        if not 2 <= len(costs) <= DEEPEST + 1:
            raise InputError(
                f"weights need one number for each of 1 to {DEEPEST:,} guesses "
                f"and one for a loss, not {len(costs)} in all"
            )
        object.__setattr__(self, "values", tuple(costs))
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "unlimited", unlimited)

    @classmethod
    def parse(
        cls, text: str, *, answers: int, max_guesses: int = 6, most: int = MOST_GUESSES
    ) -> "Weights":
        """Read a vector or a name. `answers` is their number, or their total whole weight."""
        name = text.strip().lower()
        if "," in name:
            return cls(name.split(","))
        if not 1 <= max_guesses <= most:
            raise InputError(f"a game has 1 to {most} guesses, not {max_guesses}")
        if answers >= 10**900:
            raise TooManyBits("the answers' weights are too fine for a file to record a cost")
        turns = range(1, max_guesses + 1)
        if name == "average":
            return cls([*turns, INF], name)
        if name == "minimax":
            if (answers + 1) ** max_guesses >= 10**60:
                raise TooManyBits(f"minimax over {max_guesses} guesses needs costs past 127 bits")
            return cls([*((answers + 1) ** (turn - 1) for turn in turns), INF], name)
        if name == "fewest-losses":
            return cls([*turns, max_guesses * answers + 1], name)
        if within := re.fullmatch(r"within:(\d{1,9})", name):
            if int(within[1]) not in turns:
                raise InputError(f"{name}: N must be from 1 to {max_guesses}, the last guess")
            return cls([*(int(turn > int(within[1])) for turn in turns), INF], name)
        raise InputError(f"unknown weights {text!r}: give numbers like 1,2,3,inf or one of {NAMES}")

    @property
    def max_guesses(self) -> int:
        return len(self.values) - 1

    @property
    def rising(self) -> bool:
        """Whether a later outcome never costs less than an earlier one."""
        return list(self.values) == sorted(self.values)

    def of(self, turn: int | None) -> Cost:
        """The cost of a win on guess `turn`. None, or a turn past the last, is a loss."""
        if turn == 0:  # the game was settled from the start
            return 0
        return self.values[-1 if turn is None or turn > self.max_guesses else turn - 1]

    def __str__(self) -> str:
        return ",".join(map(str, self.values))


AnyWeights = Weights | str | Iterable[Cost | str]  # as a caller may give them


def is_name(weights: AnyWeights) -> bool:
    """Whether these are a name such as "minimax", which leaves the number of guesses open."""
    return isinstance(weights, str) and "," not in weights
