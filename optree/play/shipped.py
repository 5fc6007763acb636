"""The first guess is the dearest to solve, and a tree that comes with optree may have it."""

from collections.abc import Iterator

from optree.formats.shipped import shipped_for
from optree.model.problem import Problem
from optree.words.builtin.catalogue import NAMES
from optree.words.builtin.history import LAST_DAY_TEXT
from optree.words.game import Game
from optree.words.past import without_past

_MANY_ANSWERS = 500  # fewer are solved in a moment
_OWN_HISTORY = f"the past answers up to {LAST_DAY_TEXT}"


def borrowed_opener(problem: Problem) -> tuple[str, str] | None:
    """For a built-in list after `--exclude` or `--past`: an opener, and what it is best for."""
    game = Game.of(problem)
    if len(game.answers) < _MANY_ANSWERS or problem.after or problem.start or problem.openers:
        return None
    priors = without_past(game).weight_of.items()
    for whole in wordle_lists(game):
        if priors <= whole.weight_of.items() and game.guesses == whole.guesses:
            models = {_OWN_HISTORY: whole.with_past()} if game.past else {}
            for description, model in (models | {"the whole list": whole}).items():
                if model != game and (tree := shipped_for(problem.on(model))):
                    return tree.opener, description
    return None


def wordle_lists(game: Game) -> Iterator[Game]:
    """The built-in lists for Wordle, if `game` is Wordle too: one that shares most answers."""
    for name in NAMES:
        if name.startswith("wordle") and (other := Game.named(name)).rules == game.rules:
            shared = len(other.allowed.intersection(game.answers))
            if 2 * shared > len(game.answers):
                yield other
