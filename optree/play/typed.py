"""What a typed line means: a command, a guess, a reply, or a guess and its reply."""

import re
from collections.abc import Collection
from typing import NamedTuple

from optree.errors import InputError
from optree.play.board import known_guess, read_played
from optree.words.game import Game
from optree.words.rules.notation import resembles_colours

_GUESS_THEN_REPLY = re.compile(r"([^\s:]+)(?:\s*:(?!\w+_square:)|\s|(?=:))\s*(.*)")


class Entry(NamedTuple):
    guess: str | None
    reply: str | None


def read_command(game: Game, line: str, names: Collection[str]) -> tuple[str, str] | None:
    """A command and its argument. One that could be a guess or a reply needs a slash."""
    first, _, argument = " ".join(line.split()).partition(" ")
    name = "/help" if first == "?" else first.lower()
    if name.startswith("/"):
        if name[1:] not in names:
            raise InputError(f"unknown command {first!r}: type ? for help")
        return name[1:], argument
    return (name, argument) if name in names and not needs_slash(game, name) else None


def needs_slash(game: Game, name: str) -> bool:
    """Only tiles can be coloured for a word that is on no list."""
    first = game.answers[0]
    unlisted = game.rules.has_colours and len(name) == len(first) and first.isalpha()
    replies = map(str.casefold, getattr(game.rules, "replies", ()))  # a user's game lists them
    return name in game.allowed or unlisted or name in replies


def read_entry(game: Game, line: str, current: str) -> Entry:
    """Read `REPLY` to the `current` guess, `GUESS`, `GUESS:`, `GUESS REPLY` or `GUESS:REPLY`."""
    line = line.strip()
    is_word = known_guess(game, line) is not None
    try:
        reply = game.rules.read_reply(line, current)
    except InputError as error:
        not_a_reply = error
    else:
        if is_word:
            raise InputError(
                f"{line!r} could be a guess or a reply: "
                f"type {line}: to guess it, or {current}:{line} for the reply"
            )
        return Entry(None, reply)

    parts = _GUESS_THEN_REPLY.fullmatch(line)
    if parts and (len(game.spell(parts[1])) == len(current) or known_guess(game, parts[1])):
        guess = read_played(game, parts[1])
        return Entry(guess, game.rules.read_reply(parts[2], guess) if parts[2] else None)
    if game.rules.has_colours:
        meant_as_guess = not parts and not resembles_colours(line)
    else:
        meant_as_guess = line.isalnum() and len(line) == len(current)
    if is_word or meant_as_guess:
        return Entry(read_played(game, line), None)
    raise not_a_reply
