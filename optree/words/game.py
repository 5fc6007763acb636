"""A game: its answers, its allowed guesses and its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.model.kind import AnyGame, Opening, Parts, Past, Row, Terms
from optree.model.problem import Problem
from optree.model.weights import MOST_GUESSES, USUAL_GUESSES, Weights
from optree.words.builtin import catalogue, history
from optree.words.folding import FINAL_SIGMA, final_sigma, merged, same_tiles, without_accents
from optree.words.rules.base import Rules
from optree.words.rules.tabulated import tabulate
from optree.words.rules.tiles import COLOURINGS, Tiles
from optree.words.spelling import spellings
from optree.words.vocabulary import (
    LONGEST_WORD,
    Answers,
    as_given,
    checked_lists,
    positions,
    refuse_costs,
)

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True, repr=False)
class Game(AnyGame):
    """Build one with `named`, `from_lists`, `from_function` or `from_table`.

    Both lists are sorted, and the answers are among the guesses.

    Wherever answers are given, a mapping gives each one a weight, and
    `max_guesses` is the number of guesses in a problem that does not choose its own.
    """

    terms = Terms("a word game", "answer", "guess", "guesses", "a win", "won")
    parts = Parts(
        encoding="optree.words.search.encoding:WordEncoding",
        grower="optree.words.search.greedy:WordGrower",
        replay="optree.words.replay:WordReplay",
        records="optree.words.records:WordRecords",
        summary="optree.words.summary:WordSummary",
        second_guesses="optree.words.search.second_words:SecondWords",
    )

    rules: Rules
    max_guesses: int = field(default=USUAL_GUESSES, compare=False)
    past: frozenset[str] = field(default=frozenset(), compare=False)  # the priors allow for them

    def __post_init__(self) -> None:
        if type(self.max_guesses) is not int or not 1 <= self.max_guesses <= MOST_GUESSES:
            raise InputError(f"a game has 1 to {MOST_GUESSES} guesses, not {self.max_guesses!r}")

    @classmethod
    def of(cls, problem: Problem, use: str = "this") -> "Game":
        """The game of a problem that is given to something which only word games have."""
        if not isinstance(problem.game, Game):
            raise InputError(
                f"{use} is for word games, and does not take {problem.game.terms.game}"
            )
        return problem.game

    @classmethod
    def named(cls, name: str) -> "Game":
        """A built-in game."""
        return _built_in(name)

    @classmethod
    def from_lists(
        cls,
        answers: Answers,
        guesses: Iterable[str] = (),
        *,
        colouring: str = "wordle",
        max_guesses: int = USUAL_GUESSES,
        fold_accents: bool = False,
        fold_finals: bool = False,
        keep_letters: str = "",
    ) -> "Game":
        """A tile game. Answers are always allowed guesses.

        Folding makes an accented letter, or a Hebrew final letter, the same tile as its plain
        one, unless it is among `keep_letters`.
        """
        if colouring not in COLOURINGS:
            raise InputError(f"unknown colouring {colouring!r}: choose {' or '.join(COLOURINGS)}")
        game = game_on_lists(answers, guesses, Tiles(colouring), max_guesses)
        same = same_tiles(game.guesses, accents=fold_accents, finals=fold_finals, kept=keep_letters)
        same = same or final_sigma(game.guesses)
        if not same:
            return game
        return game_on_lists(
            game.weighted_answers, game.guesses, Tiles(colouring, same), max_guesses
        )

    @classmethod
    def from_function(
        cls,
        answers: Answers,
        guesses: Iterable[Any] = (),
        *,
        reply: Callable[[Any, Any], object],
        max_guesses: int = USUAL_GUESSES,
    ) -> "Game":
        """Your own game. Words may be any values, and trees spell them as lower-case text.

        `reply(guess, answer)` is called once for each pair, with the values as you gave them. It
        returns text, a whole number or a tuple of them. Answers are always allowed guesses.
        """
        refuse_costs(guesses, answers)
        hidden, allowed, weights = checked_lists(answers, guesses, distinct=True)
        rows = ([reply(guess, answer) for guess in allowed.values()] for answer in hidden.values())
        rules = tabulate(tuple(hidden), tuple(allowed), rows)
        return cls(rules.answers, rules.guesses, rules, max_guesses, answer_weights=weights)

    @classmethod
    def from_table(
        cls,
        answers: Answers,
        guesses: Iterable[Any] | None = None,
        *,
        table: "ArrayLike",
        max_guesses: int = USUAL_GUESSES,
    ) -> "Game":
        """Your own game, where `table[a, g]` is the reply to guess g when the answer is a.

        Rows and columns follow the lists as you give them. `guesses` must hold every answer, and
        is by default the answers.
        """
        import numpy as np

        refuse_costs(guesses, answers)
        answers = as_given(answers)
        row_of = positions(answers, "answers")
        column_of = row_of if guesses is None else positions(guesses, "guesses")
        if missing := row_of.keys() - column_of.keys():
            raise InputError(f"the answer {min(missing)!r} needs a column: add it to the guesses")
        shape = len(row_of), len(column_of)
        try:
            replies = np.asarray(table)
        except ValueError:
            raise InputError("the table's rows differ in length") from None
        if replies.shape[:2] != shape:
            raise InputError(
                f"the table's shape is {replies.shape}, not answers by guesses {shape}"
            )
        hidden, allowed, weights = checked_lists(
            answers if isinstance(answers, Mapping) else list(row_of), list(column_of)
        )
        columns = [column_of[guess] for guess in allowed]
        rows = (replies[row_of[answer], columns].tolist() for answer in hidden)
        rules = tabulate(tuple(hidden), tuple(allowed), rows)
        return cls(rules.answers, rules.guesses, rules, max_guesses, answer_weights=weights)

    def with_past(self, past: Past = True) -> "Game":
        """The game in which these words have been answers already, and so are less likely.

        `past` is a file, a list of words, or True for the history that comes with optree.
        """
        from optree.words.past import with_past

        return with_past(self, past)

    @property
    def weighted_answers(self) -> Answers:
        """The answers as a constructor takes them: with their weights, if they have any."""
        return self.weight_of if self.answer_weights else self.answers

    @property
    def rules_name(self) -> str:
        return self.rules.name

    def reply(self, guess: str, answer: str) -> str:
        return self.rules.reply(guess, answer)

    def read_reply(self, text: str, guess: str) -> str:
        return self.rules.read_reply(text, guess)

    def objection(self, guess: str, rows: Sequence[Row], mode: str) -> str | None:
        return self.rules.objection(guess, rows, mode)

    def named_weights(self, name: str, max_guesses: int | None, opening: Opening) -> Weights:
        turns = self.max_guesses if max_guesses is None else max_guesses
        return Weights.parse(name, answers=sum(self.whole_weight_of.values()), max_guesses=turns)

    def check(self, mode: str, guess_from: str, weights: Weights, after: Sequence[Row]) -> None:
        if mode not in self.rules.modes:
            modes = " or ".join(self.rules.modes)
            raise InputError(f"{self.name or 'this game'} has no {mode} mode: use {modes}")
        if weights.max_guesses > MOST_GUESSES:
            raise InputError(f"a game has 1 to {MOST_GUESSES} guesses, not {weights.max_guesses}")
        for count, row in enumerate(after, 1):
            if row.reply == self.reply(row.guess, row.guess):
                raise InputError(f"row {count}, {row}, has already won the game")

    def plays_like(self, other: AnyGame) -> bool:
        return isinstance(other, Game) and self.rules == other.rules

    def answers_spelt(self, text: str) -> Iterable[str]:
        return (text, *spellings(text))

    def spell(self, text: str) -> str:
        """A typed word as the lists spell it, or as they would if they had it."""
        if text in self.allowed:
            return text
        choices = spellings(text)
        for word in choices:
            if word in self.allowed:
                return word
        if self.rules.has_colours:
            for tiles in map(self.rules.tiles, choices):
                # An accent that no word of the game has cannot tell two of them apart.
                plain = (tile if tile in self._tiles else without_accents(tile) for tile in tiles)
                if word := self._word_of.get(self.rules.tiles("".join(plain)), ""):
                    return word
        return next((word for word in choices if len(word) == len(self.answers[0])), choices[0])

    def read_guess(self, text: str) -> str:
        """An allowed guess as a person types it, in the lists' spelling."""
        word = self.spell(text)
        if word in self.allowed:
            return word
        raise InputError(
            f"{text!r} is not an allowed guess in {self.name or 'these lists'}"
            + self.accent_hint(word)
        )

    def accent_hint(self, word: str) -> str:
        """What to add to a message about an unlisted word that is listed with other accents."""
        if not self.rules.has_colours or {*self.rules.same_tiles} - {FINAL_SIGMA}:
            return ""
        plain = {ord(tile): without_accents(tile) for tile in {*self._tiles, *word}}
        wanted = word.translate(plain)
        twin = next((other for other in self.guesses if other.translate(plain) == wanted), word)
        return "" if twin == word else f" ({twin} is: if accents do not count, use --fold-accents)"

    @cached_property
    def _word_of(self) -> Mapping[str, str]:
        return {self.rules.tiles(word): word for word in self.guesses}

    @cached_property
    def _tiles(self) -> frozenset[str]:
        return frozenset("".join(self._word_of))

    def split(
        self, guess: str, candidates: Sequence[str], path: Sequence[Row] = ()
    ) -> tuple[Sequence[str], dict[str, list[str]]]:
        return (guess,) if guess in candidates else (), self.groups(guess, candidates)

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


@cache
def _built_in(name: str) -> Game:
    if (plain := name.removesuffix(history.NAME_ENDING)) != name and plain in catalogue.NAMES:
        return _built_in(plain).with_past()
    return Game(**catalogue.define(name)._asdict())


def game_on_lists(answers: Answers, guesses: Iterable[str], rules: Rules, max_guesses: int) -> Game:
    """A game for rules that compare two words place by place."""
    if not (rules.has_colours or rules.has_pegs):
        raise InputError("a game with its own table of replies cannot take other lists")
    lists = checked_lists(answers, guesses)
    hidden, allowed, weights = merged(lists, rules) if rules.same_tiles else lists
    first = next(iter(hidden))
    if len(first) > LONGEST_WORD:
        raise InputError(f"{first[:40]!r} must have 1 to {LONGEST_WORD} letters")
    for word in allowed:
        if len(word) != len(first):
            raise InputError(f"the lists mix lengths: {first!r} and {word[:40]!r}")
    return Game(tuple(hidden), tuple(allowed), rules, max_guesses, answer_weights=weights)
