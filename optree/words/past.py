"""Words that have been answers already: less likely than the others, and still possible."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from optree.errors import InputError
from optree.io.display import counted
from optree.io.numbers import exact
from optree.io.text import note, shown
from optree.model.kind import Past
from optree.words.builtin.history import NAME_ENDING, shipped_history
from optree.words.wordlist import read_any_words

if TYPE_CHECKING:
    from optree.words.game import Game

# The New York Times began to repeat answers on 2 February 2026. In the 201 days from then, an
# unplayed word of its list was so many times as likely as a past answer. Named games depend on it.
UNPLAYED_ODDS = 23
_STRAYS_SHOWN = 3


def with_past(game: Game, past: Past) -> Game:
    """`game` with these past answers, in place of any that it had."""
    game = without_past(game)
    played = frozenset(map(game.spell, _words(game, past))).intersection(game.answers)
    if not played:
        return game
    # It is the other answers' priors that change, so that whole numbers stay whole.
    priors = (p if word in played else p * UNPLAYED_ODDS for word, p in game.weight_of.items())
    is_named = game.name and played == shipped_history().intersection(game.answers)
    name = f"{game.name}{NAME_ENDING}" if is_named else None
    return replace(game, answer_weights=tuple(map(exact, priors)), past=played, name=name)


def without_past(game: Game) -> Game:
    """The game that `with_past` was given."""
    if not game.past:
        return game
    if game.name:
        return game.named(game.name.removesuffix(NAME_ENDING))
    priors = tuple(
        prior if word in game.past else exact(Fraction(prior) / UNPLAYED_ODDS)
        for word, prior in game.weight_of.items()
    )
    return replace(game, answer_weights=None if set(priors) == {1} else priors, past=frozenset())


def _words(game: Game, past: Past) -> list[str]:
    """Text alone names a file. In a list it is a word, and a file is a `Path`."""
    if isinstance(past, str):
        past = Path(past)
    words: list[str] = []
    typed: list[str] = []
    for source in past if isinstance(past, Iterable) else [past]:
        if isinstance(source, str):
            typed.append(source)
        elif isinstance(source, os.PathLike):
            words += _noting_strays(game, read_any_words(source), os.fspath(source))
        elif source is True:
            if shipped_history().isdisjoint(game.answers):
                raise InputError(
                    "the past answers that come with optree are Wordle's, and none of them is an "
                    "answer here: name a file of your own"
                )
            words += shipped_history()
        elif source is not False:
            raise InputError(f"past must be True, a file or a list of words, not {source!r:.40}")
    return words + (typed and _noting_strays(game, typed, "past"))


def _noting_strays(game: Game, words: list[str], source: str) -> list[str]:
    """A word that is no answer may be mistyped, and a file without any may be the wrong one."""
    strays = sorted({word for word in words if game.spell(word) not in game.weight_of})
    if len(strays) == len(set(words)):
        note(f"{source} has no word that is an answer of this game, so it changes nothing")
    elif strays:
        examples = ", ".join(map(shown, strays[:_STRAYS_SHOWN]))
        count = counted(len(strays), "word")
        note(f"{source}: ignored {count} not among this game's answers, such as {examples}")
    return words
