"""When no word fits the rows: was one of them mistyped, or is the answer on another list?"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from optree.errors import InputError
from optree.model.kind import Row
from optree.play.shipped import wordle_lists
from optree.words.game import Game

# Rough odds, which only have to put the explanations in a sensible order.
_LISTED_ANSWER = 50  # against one other allowed word being the answer
_WRONG_TILE = Fraction(1, 20)  # against the right colour being typed
_EXAMPLES = 3


class Suspect(NamedTuple):
    """A row, counted from 1, and the likeliest words that fit every row but that one."""

    number: int
    words: list[str]


def suspect_row(game: Game, rows: Sequence[Row]) -> Suspect | None:
    """The row that the likeliest single mistake is in. None if no one row can be to blame."""
    explanations: dict[int, dict[str, Fraction]] = defaultdict(dict)
    for word in game.guesses:
        replies = [game.reply(row.guess, word) for row in rows]
        wrong = [index for index, row in enumerate(rows) if row.reply != replies[index]]
        # A word that was guessed would have won, and nobody mistypes that.
        if len(wrong) == 1 and all(row.guess != word for row in rows):
            index = wrong[0]
            slips = sum(a != b for a, b in zip_longest(rows[index].reply, replies[index]))
            odds = _WRONG_TILE**slips * (_LISTED_ANSWER if word in game.weight_of else 1)
            explanations[index][word] = odds
    if not explanations:
        return None
    index = max(explanations, key=lambda index: (sum(explanations[index].values()), index))
    best = max(explanations[index].values())
    return Suspect(index + 1, [word for word, odds in explanations[index].items() if odds == best])


def why_nothing_fits(game: Game, rows: Sequence[Row]) -> str:
    """One line that points at the row most likely mistyped, and at real words that do fit."""
    reason = f"nothing fits: {_likeliest_slip(game, rows)}"
    unlisted = {word for other in wordle_lists(game) for word in other.guesses} - game.allowed
    words = game.fitting(rows, sorted(unlisted))[:_EXAMPLES]
    if not words:
        return reason
    verb, pronoun = ("fits", "it") if len(words) == 1 else ("fit", words[0])
    games = _games_with(game, words[0])
    return f"{reason}. But {', '.join(words)} {verb} as typed, and {games} {pronoun}"


def read_answer(game: Game, text: str) -> str:
    """The word that was hidden. If it is not allowed here, the error says where it is."""
    try:
        return game.read_guess(text)
    except InputError as error:
        games = _games_with(game, game.spell(text))
        raise InputError(f"{error}, but {games} it" if games else str(error)) from None


def _games_with(game: Game, word: str) -> str | None:
    """Such as "--game wordle-live has". A game in which the word is an answer comes first."""
    games = [other for other in wordle_lists(game) if word in other.allowed]
    games.sort(key=lambda other: word not in other.weight_of)
    return f"--game {' or '.join(str(other.name) for other in games)} has" if games else None


def _likeliest_slip(game: Game, rows: Sequence[Row]) -> str:
    suspect = suspect_row(game, rows)
    if suspect is None:
        return "several rows are mistyped, or the answer is not an allowed word"
    row = rows[suspect.number - 1]
    examples = {game.reply(row.guess, word): word for word in suspect.words}
    fixes = " or ".join(f"{reply} for {word}" for reply, word in list(examples.items())[:_EXAMPLES])
    return f"row {suspect.number}, {row}, is most likely mistyped (it would be {fixes})"
