"""What a kind of problem supplies. There are two kinds: optree.words and optree.tables.

The model, the search, the checker and the stored files know a game only through this file. A
kind's heavier parts are named, and imported on first use, so that a player never loads the engine.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import ClassVar, NamedTuple

from optree.errors import InputError
from optree.io.numbers import Cost
from optree.model.weights import Weights

Turns = Mapping[str, int | None]  # the guess on which each answer's game ends, or None for a loss
# Past answers: True for those that come with optree, a file, or a list of words and of those two.
Past = bool | str | PathLike[str] | Iterable[bool | str | PathLike[str]]


class Row(NamedTuple):
    """A guess that was played, and the reply that it got."""

    guess: str
    reply: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.reply}"


class Terms(NamedTuple):
    """What a problem's parts are called in text for people. JSON and CSV have one set of names."""

    game: str  # "this is for word games, and does not take a table"
    answer: str
    guess: str
    guesses: str
    win: str  # a chance "of a win on each guess"
    won: str  # answers "won on each guess"


class Parts(NamedTuple):
    """Where a kind's heavier parts are, as "module:name" for `pkgutil.resolve_name`."""

    encoding: str  # an optree.search.encoding.Encoding
    grower: str  # an optree.search.greedy.choice.Grower
    replay: str  # an optree.check.replay.Replay
    records: str  # an optree.stored.records.Records
    summary: str  # an optree.model.summary.Summary
    # These are features that only some kinds have.
    second_guesses: str | None = None  # ranks the guess that follows the start words
    verdict: str | None = None  # a class that follows a tree for cases, which need not be answers
    old_checkpoint: str | None = None  # resumes a search that had an older optree's weights


class Opening(NamedTuple):
    """Where a problem begins, which named weights may depend on."""

    after: Sequence[Row]
    start: Sequence[str]


@dataclass(frozen=True, repr=False)
class AnyGame(ABC):
    """Answers, one of which is hidden, and guesses whose replies narrow them down."""

    terms: ClassVar[Terms]
    parts: ClassVar[Parts]
    # Whether named weights leave room for forced guesses, and so change when those do.
    weights_follow_opening: ClassVar[bool] = False

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    _: KW_ONLY
    answer_weights: tuple[Cost, ...] | None = None  # the priors, in the order of `answers`
    name: str | None = field(default=None, compare=False)  # only for a built-in game, unchanged
    rounded_to: Cost | None = field(default=None, compare=False)  # if the priors were rounded

    @property
    @abstractmethod
    def rules_name(self) -> str:
        """What stored files call the rules."""

    @abstractmethod
    def reply(self, guess: str, answer: str) -> str:
        """The reply, as the tree file writes it."""

    @abstractmethod
    def split(
        self, guess: str, candidates: Sequence[str], path: Sequence[Row] = ()
    ) -> tuple[Sequence[str], dict[str, list[str]]]:
        """The candidates for which `guess` may end the game, and those that go on by their reply.

        `path` is the rows so far. Here and below, only a game that is not certain needs it.
        """

    @abstractmethod
    def read_guess(self, text: str) -> str:
        """An allowed guess as a person types it, in the game's own spelling."""

    @abstractmethod
    def read_reply(self, text: str, guess: str) -> str:
        """A reply as a person types it, in the tree's notation. InputError if it is impossible."""

    @abstractmethod
    def answers_spelt(self, text: str) -> Iterable[str]:
        """The answers that a person may mean by `text`, the likeliest first."""

    @abstractmethod
    def named_weights(self, name: str, max_guesses: int | None, opening: Opening) -> Weights:
        """What a name such as "minimax", or a vector as text, means for this game."""

    @abstractmethod
    def check(self, mode: str, guess_from: str, weights: Weights, after: Sequence[Row]) -> None:
        """Raise InputError for options that make no sense for this game."""

    @abstractmethod
    def plays_like(self, other: AnyGame) -> bool:
        """Whether a tree for this game goes the same way in the other."""

    def with_past(self, past: Past) -> AnyGame:
        """The game in which these words have been answers already, and so are less likely."""
        raise InputError(f"past answers are for word games, not for {self.terms.game}")

    def require_as_asked(self, weights: Weights, turns: Turns | None, is_searched: bool) -> None:
        """Refuse a result that holds for a vector of weights, but not for what their name means.

        `turns` are a tree's, or None if there is no tree. `is_searched` is False for a greedy one.
        """
        return

    @cached_property
    def is_certain(self) -> bool:
        """Whether an answer gives one reply to a guess.

        If not, it follows every branch that it could take, each with a share of its prior.
        """
        return True

    @cached_property
    def share_unit(self) -> Fraction:
        """Every answer's share, after any guesses, is a whole multiple of this."""
        return Fraction(1)

    def replies(self, guess: str, answer: str, path: Sequence[Row]) -> Sequence[str]:
        """All that the answer may give after `path`."""
        return [self.reply(guess, answer)]

    def shares(self, candidates: Iterable[str], path: Sequence[Row]) -> dict[str, Cost]:
        """For each candidate, the chance that it gives all the replies of `path`."""
        return dict.fromkeys(candidates, 1)

    def askable(self, candidates: Sequence[str], path: Sequence[Row]) -> Sequence[str]:
        """The guesses that a tree may choose from in any mode. One that is forced is exempt."""
        return self.guesses

    def is_settled(self, candidates: Iterable[str], path: Sequence[Row] = ()) -> bool:
        """Whether the game is over with these candidates, with no further guess."""
        return False

    def objection(self, guess: str, rows: Sequence[Row], mode: str) -> str | None:
        """Why `mode` forbids `guess` after `rows`, or None if it is legal."""
        return None

    def surcharges(self, weights: Weights) -> Mapping[str, Cost]:
        """What an answer of prior 1 pays for meeting each guess, on top of the weights.

        It is empty if all guesses cost alike.
        """
        return {}

    def masses(self, candidates: Sequence[str]) -> dict[str, int]:
        """The whole priors that the search works with. One answer may stand for several."""
        return {answer: self.whole_weight_of[answer] for answer in candidates}

    def setting(self, mode: str) -> str:
        """A few words on how the game is played, to tell one tree from another."""
        return f"{mode} mode"

    def roles_record(self) -> dict[str, object]:
        """Fields for JSON that say what the parts of the user's file were taken for, if any do."""
        return {}

    def roles_text(self) -> str:
        """The same for people."""
        return ""

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def weight_of(self) -> Mapping[str, Cost]:
        """Each answer's prior: 1 unless the user said otherwise."""
        return dict(zip(self.answers, self.answer_weights or [1] * len(self.answers), strict=True))

    @cached_property
    def whole_weight_of(self) -> Mapping[str, int]:
        """The priors, scaled to the smallest whole numbers in the same proportions."""
        if self.answer_weights is None:
            return dict.fromkeys(self.answers, 1)
        unit = common_unit(self.answer_weights)
        return {answer: int(Fraction(prior) / unit) for answer, prior in self.weight_of.items()}

    @cached_property
    def mass_unit(self) -> Fraction:
        """Every answer's prior, and every share of one, is a whole multiple of this."""
        return common_unit(self.weight_of.values()) * self.share_unit

    def fitting(self, rows: Sequence[Row], words: Iterable[str] | None = None) -> list[str]:
        """The answers, or `words`, that would have given every one of these replies."""
        fit = list(self.answers if words is None else words)
        for guess, reply in rows:
            fit = [word for word in fit if self.reply(guess, word) == reply]
        return fit


def common_unit(numbers: Iterable[Cost]) -> Fraction:
    """The largest number of which all of these are whole multiples."""
    exact = [Fraction(number) for number in numbers]
    return Fraction(
        math.gcd(*(number.numerator for number in exact)) or 1,
        math.lcm(*(number.denominator for number in exact)),
    )
