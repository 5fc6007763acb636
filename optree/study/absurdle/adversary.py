"""Absurdle's adversary, which hides no answer and gives the reply that keeps the most of them."""

from collections.abc import Iterable

from optree.words.game import Game

_COLOUR_ORDER = str.maketrans("BYG", "012")


def adversary(game: Game, guess: str, candidates: Iterable[str]) -> tuple[str, list[str]]:
    """The adversary's reply to `guess`, and the candidates that fit it.

    The game is won when those are `[guess]`, which happens only if no other candidate was left.
    """
    groups = game.groups(guess, candidates)
    if not groups:
        return game.reply(guess, guess), [guess]
    reply = min(groups, key=lambda reply: (-len(groups[reply]), tie_order(game, reply)))
    return reply, groups[reply]


def tie_order(game: Game, reply: str) -> tuple[int, int, str]:
    """Of equally large groups the least is kept: fewer greens, then fewer yellows.

    After that the first tile that differs decides: grey before yellow before green.
    """
    if game.rules.has_colours:
        return reply.count("G"), reply.count("Y"), reply.translate(_COLOUR_ORDER)
    return 0, 0, reply
