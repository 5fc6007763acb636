"""One value that says what is to be solved: game, mode, weights and restrictions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from optree.errors import InputError
from optree.io.numbers import INF, Cost, exact
from optree.model.kind import AnyGame, Opening, Past, Row
from optree.model.rounding import finest_rounding
from optree.model.weights import AnyWeights, TooManyBits, Weights, require_bits

MODES = ("normal", "hard", "strict")
GUESS_FROM = ("allowed", "answers", "candidates")


@dataclass(frozen=True, init=False)
class Problem:
    """A checked problem. The arguments mean what the command-line options of those names mean.

    Words named in `start` or `openers` must obey the mode, but are exempt from `guess_from`.
    """

    game: AnyGame
    mode: str
    weights: Weights
    guess_from: str
    start: tuple[str, ...]
    openers: tuple[str, ...] | None
    after: tuple[Row, ...]

    def __init__(
        self,
        game: AnyGame | str = "wordle",
        *,
        mode: str = "normal",
        weights: AnyWeights = "average",
        max_guesses: int | None = None,
        guess_from: str = "allowed",
        start: str | Iterable[str] = (),
        openers: Iterable[str] | None = None,
        after: Iterable[tuple[str, str]] = (),
        past: Past | None = None,
    ) -> None:
        game = named_game(game) if isinstance(game, str) else game
        game = game if past is None else game.with_past(past)
        if isinstance(start, str):
            start = [start] if start in game.allowed else start.split(",")
        start = tuple(map(game.read_guess, start))
        rows = tuple(_read_row(game, *row) for row in after)
        openers = None if openers is None else tuple(sorted({*map(game.read_guess, openers)}))
        repeated = [row.guess for row in rows if row.guess in (openers or ())][:1]
        game, weights = _weighted(game, weights, max_guesses, Opening(rows, start or repeated))
        values = {
            "game": game,
            "mode": mode,
            "weights": weights,
            "guess_from": guess_from,
            "start": start,
            "openers": openers,
            "after": rows,
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)
        self._check_options()
        self._check_position()
        self._check_start(self.start, self.after, self.candidates)

    def replace(self, **changes: Any) -> "Problem":
        """The same problem with some arguments changed."""
        if (past := changes.pop("past", None)) is not None:  # named weights follow the priors
            changed = self.replace(**changes)
            return changed.on(changed.game.with_past(past))
        kept = {name: getattr(self, name) for name in self.__dataclass_fields__}
        forces_others = changes.get("start") or changes.get("after", self.after) != self.after
        forces_others = forces_others or (self.after and changes.get("openers"))
        if self.game.weights_follow_opening and forces_others and "weights" not in changes:
            for limit in self._limits_of_named_weights():  # they leave room for the forced tests
                kept |= {"weights": self.weights.name, "max_guesses": limit}
        return Problem(**kept | changes)

    def on(self, game: AnyGame) -> "Problem":
        """The same problem with other weights for the answers, on which named weights depend."""
        if game is self.game:
            return self
        for limit in self._limits_of_named_weights():
            weights = _weights_for(game, str(self.weights.name), limit, self._opening)
            return self.replace(game=game, weights=weights)
        return self.replace(game=game)

    def at(self, rows: Iterable[tuple[str, str]]) -> "Problem":
        """The position after `rows`, counted from the first guess, with a free choice of guess."""
        return self.replace(after=rows, start=(), openers=None)

    @property
    def is_settled(self) -> bool:
        """Whether the game is over before any guess, as a table with one target is."""
        return self.game.is_settled(self.candidates, self.after)

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the `after` rows."""
        return tuple(self.game.fitting(self.after))

    @cached_property
    def mass(self) -> Cost:
        """The candidates' total prior, or the part of it that gives the `after` rows."""
        shares = self.game.shares(self.candidates, self.after)
        return exact(sum(self.game.weight_of[word] * share for word, share in shares.items()))

    def objection(self, guess: str, rows: Sequence[Row]) -> str | None:
        """Why the mode forbids `guess` after `rows`, or None if it is legal."""
        return self.game.objection(guess, rows, self.mode)

    def first_guesses(self) -> list[str]:
        """The guesses that a tree for this problem may open with."""
        pools = {"answers": self.game.answers, "candidates": self.candidates}
        named = self.start[:1] or self.openers or pools.get(self.guess_from)
        pool = named or self.game.askable(self.candidates, self.after)
        if not self.after:
            return list(pool)
        return [word for word in pool if self.objection(word, self.after) is None]

    @cached_property
    def surcharges(self) -> Mapping[str, Cost]:
        """What an answer of prior 1 pays for meeting each guess, on top of the weights."""
        return self.game.surcharges(self.weights)

    def cost_of(self, turns: Iterable[tuple[str, int | None]]) -> Cost:
        """The cost of winning each answer on its turn. None is a loss. It has no surcharges."""
        total: Cost = 0
        for answer, turn in turns:
            if (cost := self.weights.of(turn)) == INF:
                return INF  # forbidden, even for an answer of weight 0
            total += cost * self.game.weight_of[answer]
        return exact(total)

    def cost_of_endings(self, endings: Iterable[tuple[str, int | None, Cost]]) -> Cost:
        """The same where each answer ends with a share of its prior, and may end several times."""
        masses: dict[int | None, Cost] = defaultdict(int)
        for answer, turn, share in endings:
            masses[turn] += share * self.game.weight_of[answer]
        if INF in map(self.weights.of, masses):
            return INF
        return exact(sum(self.weights.of(turn) * mass for turn, mass in masses.items()))

    @property
    def _opening(self) -> Opening:
        return Opening(self.after, self.start)

    def _limits_of_named_weights(self) -> list[int | None]:
        """The `max_guesses` with which the weights' name gives these weights, if there is one."""
        name, last = str(self.weights.name), self.weights.max_guesses
        for limit in (None, last) if self.weights.unlimited else (last, None):
            with suppress(InputError):  # the name is a user's own label, or there is none
                if _weights_for(self.game, name, limit, self._opening) == self.weights:
                    return [limit]
        return []

    def _check_options(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"unknown mode {self.mode!r}: choose from {', '.join(MODES)}")
        if self.guess_from not in GUESS_FROM:
            raise InputError(f"cannot guess from {self.guess_from!r}: use {', '.join(GUESS_FROM)}")
        self.game.check(self.mode, self.guess_from, self.weights, self.after)
        if self.start and self.openers is not None:
            raise InputError("start and openers both choose the first guess: give only one")
        if self.openers is not None and not (self.openers and self.first_guesses()):
            raise InputError(f"the list of openers has no word that {self.mode} mode allows here")

    def _check_position(self) -> None:
        if not self.candidates:
            rows = range(1, len(self.after) + 1)
            count = next(n for n in rows if not self.game.fitting(self.after[:n]))
            raise InputError(f"no listed answer is left after row {count}, {self.after[count - 1]}")
        if self.after and self.is_settled:
            raise InputError(f"the table is already settled after {self.after[-1]}")
        needed = len(self.after) + max(1, len(self.start))
        if needed > self.weights.max_guesses:
            raise InputError(
                f"these rows and start words need {needed} guesses, "
                f"and the game has {self.weights.max_guesses}"
            )

    def _check_start(self, words: Sequence[str], rows: Sequence[Row], left: Sequence[str]) -> None:
        if not words or self.mode == "normal":
            return
        if reason := self.objection(words[0], rows):
            place = " ".join(map(str, rows))
            raise InputError(f"{self.mode} mode forbids {words[0]} after {place}: {reason}")
        if len(words) > 1:
            for reply, group in sorted(self.game.split(words[0], left)[1].items()):
                self._check_start(words[1:], [*rows, Row(words[0], reply)], group)


def named_game(name: str) -> AnyGame:
    """A built-in game. They are all word games, which the model does not import."""
    game: AnyGame = resolve_name("optree.words.game:Game").named(name)
    return game


def _read_row(game: AnyGame, guess: str, reply: str) -> Row:
    guess = game.read_guess(guess)
    return Row(guess, game.read_reply(reply, guess))


def _weighted(
    game: AnyGame, weights: AnyWeights, max_guesses: int | None, opening: Opening
) -> tuple[AnyGame, Weights]:
    """Some named weights grow with the answers' total weight, and need those rounded to exist."""

    def attempt(game: AnyGame) -> None:
        values = _weights_for(game, weights, max_guesses, opening).values
        require_bits(sum(game.whole_weight_of.values()) * int(max(set(values) - {INF})))

    try:
        return game, _weights_for(game, weights, max_guesses, opening)
    except TooManyBits:
        game = finest_rounding(game, attempt)
        return game, _weights_for(game, weights, max_guesses, opening)


def _weights_for(
    game: AnyGame, weights: AnyWeights, max_guesses: int | None, opening: Opening
) -> Weights:
    if isinstance(weights, str):
        weights = game.named_weights(weights, max_guesses, opening)
    elif not isinstance(weights, Weights):
        weights = Weights(weights)
    if max_guesses not in (None, weights.max_guesses):
        raise InputError(
            f"the weights {weights} describe {weights.max_guesses} guesses, not {max_guesses}"
        )
    return weights
