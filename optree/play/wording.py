"""What the playing commands say in the same words."""

from collections.abc import Collection

from optree.io.display import counted
from optree.play.board import Board, known_guess
from optree.play.typed import needs_slash
from optree.words.game import Game

NO_LISTED_ANSWER = "no listed answer fits, so going on among all allowed words"


def how_many_left(board: Board) -> str:
    noun = "answer" if board.listed else "allowed word"
    return f"{counted(len(board.candidates), noun)} left"


def guesses(count: int) -> str:
    return counted(count, "guess", "guesses")


def command(game: Game, name: str) -> str:
    """A command as it has to be typed in this game."""
    return f"/{name}" if needs_slash(game, name) else name


def note_on_command(game: Game, line: str, names: Collection[str]) -> str | None:
    """What to say about a line that is the name of a command, but was not taken as one."""
    name = line.strip().lower()
    if name in names and needs_slash(game, name):
        return f"{name} can be played in this game: for the command, type /{name}"
    return None


def note_on_guess(game: Game, word: str) -> str | None:
    """What to say about a guess that the game's list lacks."""
    if word in game.allowed:
        return None
    if known_guess(game, word):
        return f"{word} is not on the original list of guesses, but the real game allows it"
    return f"{word} is not on the list of guesses{game.accent_hint(word)}"


def note_on_answer(game: Game, word: str) -> str | None:
    return None if word in game.weight_of else f"{word} is not a listed answer"
