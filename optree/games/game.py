"""A game: its answers, its allowed guesses and its rules."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from optree.errors import InputError
from optree.games.rules import Row, Rules
from optree.games.spelling import normalise
from optree.games.tiles import COLOURINGS, Tiles
from optree.weights import INF, Cost, parse_cost

MOST_WORDS = 60_000  # the engine numbers words with 16 bits
LONGEST_WORD = 11


@dataclass(frozen=True, repr=False)
class Game:
    """Build one with `Game.named` or `Game.from_lists`. Both lists are sorted."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]  # the answers among them
    rules: Rules
    answer_weights: tuple[Cost, ...] | None = None  # in the order of `answers`
    max_guesses: int = 6
    name: str | None = field(default=None, compare=False)  # only for a built-in game, unchanged

    @classmethod
    def named(cls, name: str) -> "Game":
        """A built-in game."""
        from optree.games.builtin import load

        return load(name)

    @classmethod
    def from_lists(
        cls,
        answers: Iterable[str] | Mapping[str, Cost | str],
        guesses: Iterable[str] = (),
        *,
        colouring: str = "wordle",
    ) -> "Game":
        """A tile game. A mapping gives each answer a weight. Answers are always allowed guesses."""
        if colouring not in COLOURINGS:
            raise InputError(f"unknown colouring {colouring!r}: choose {' or '.join(COLOURINGS)}")
        hidden = tuple(sorted(set(map(normalise, answers))))
        allowed = tuple(sorted({*hidden, *map(normalise, guesses)}))
        if not hidden:
            raise InputError("the answer list is empty")
        if len(allowed) > MOST_WORDS:
            raise InputError(f"{len(allowed):,} words are more than the limit of {MOST_WORDS:,}")
        if not 1 <= len(hidden[0]) <= LONGEST_WORD:
            raise InputError(f"{hidden[0]!r} must have 1 to {LONGEST_WORD} letters")
        for word in allowed:
            if len(word) != len(hidden[0]):
                raise InputError(f"the lists mix lengths: {hidden[0]!r} and {word!r}")
        weights = None
        if isinstance(answers, Mapping):
            given = {normalise(word): parse_cost(weight) for word, weight in answers.items()}
            weights = tuple(given[word] for word in hidden)
            if INF in weights or not any(weights):
                raise InputError("the answers' weights must be finite, and not all 0")
        return cls(hidden, allowed, Tiles(colouring), weights)

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def weight_of(self) -> Mapping[str, Cost]:
        """Each answer's weight: 1 unless the list says otherwise."""
        return dict(zip(self.answers, self.answer_weights or [1] * len(self.answers), strict=True))

    @cached_property
    def whole_weight_of(self) -> Mapping[str, int]:
        """The answers' weights, scaled to the smallest whole numbers in the same proportions."""
        if self.answer_weights is None:
            return dict.fromkeys(self.answers, 1)
        weights = [Fraction(weight) for weight in self.answer_weights]
        unit = Fraction(
            math.gcd(*(weight.numerator for weight in weights)),
            math.lcm(*(weight.denominator for weight in weights)),
        )
        return {word: int(w / unit) for word, w in zip(self.answers, weights, strict=True)}

    def reply(self, guess: str, answer: str) -> str:
        return self.rules.reply(guess, answer)

    def read_guess(self, text: str) -> str:
        """An allowed guess as a person types it, in the lists' spelling."""
        for word in (text, normalise(text)):
            if word in self.allowed:
                return word
        raise InputError(f"{text!r} is not an allowed guess in {self.name or 'these lists'}")

    def fitting(self, rows: Sequence[Row], words: Iterable[str] | None = None) -> list[str]:
        """The answers, or `words`, that would have given every one of these replies."""
        fit = list(self.answers if words is None else words)
        for guess, reply in rows:
            fit = [word for word in fit if self.reply(guess, word) == reply]
        return fit

    def groups(self, guess: str, candidates: Iterable[str]) -> dict[str, list[str]]:
        """The candidates that `guess` does not win, by their reply."""
        groups: dict[str, list[str]] = {}
        for word in candidates:
            if word != guess:
                groups.setdefault(self.reply(guess, word), []).append(word)
        return groups

    def __repr__(self) -> str:
        sizes = f"{len(self.answers):,} answers, {len(self.guesses):,} guesses"
        return f"<Game {self.name or self.rules.name + ' rules'}: {sizes}>"
