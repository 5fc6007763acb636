"""The page of the daily word ladder."""

import re
from collections.abc import Iterable

from optree.errors import InputError
from optree.ladder.offensive import OFFENSIVE
from optree.ladder.paths import PARS, WordGraph, follow
from optree.pages.assemble import assemble, digest
from optree.pages.words import noun_for, word_data
from optree.words.game import Game


def ladder_page(game: Game, target: str, link: str | None = None) -> str:
    """HTML for a puzzle a day, each from another answer to `target`. Players can share `link`."""
    if link is not None and not re.fullmatch(r"https?://\S+", link):
        raise InputError(
            f"the link {link!r} must begin with https:// or http://, and have no space"
        )
    graph = WordGraph(game)
    starts = sorted(graph.puzzle_starts(target), key=digest)  # shuffled, the same way every time
    next_rungs, steps = graph.next_rungs(target), graph.steps_to(target)
    ladders = {start: follow(next_rungs, start) for start in starts}
    # Par must be the true least, and the page's own ladder must make it without giving offence.
    fit = [x for x in starts if x not in OFFENSIVE and len(ladders[x]) - 1 == steps[x]]
    if not fit:
        raise InputError(
            f"no answer lies {PARS[0]} to {PARS[-1]} steps from {target}: choose another target"
        )

    def as_tiles(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(game.rules.tiles(one), game.rules.tiles(other)) for one, other in pairs]

    rungs = sorted({rung for ladder in ladders.values() for rung in ladder[:-1]})
    data = {
        "id": f"{game.name or digest(game.guesses)}:{target}",
        **word_data(game),
        "target": game.rules.tiles(target),
        "starts": [game.rules.tiles(start) for start in starts],
        "pars": [steps[start] for start in starts],
        "standIns": as_tiles(_stand_ins(starts, fit).items()),
        "nextRungs": as_tiles((rung, next_rungs[rung]) for rung in rungs),
        "link": link,
    }
    return assemble("ladder", f"{noun_for(game).capitalize()} ladder", data)


def _stand_ins(starts: list[str], fit: list[str]) -> dict[str, str]:
    """For each start that is not `fit`, one from half a cycle away, so no other day changes."""
    spare: set[str] = set()
    stand_ins = {}
    for place, start in enumerate(starts):
        if start not in fit:
            spare = spare or set(fit)  # none stands in twice until all have
            opposite = (place + len(starts) // 2) % len(starts)
            stand_ins[start] = next(x for x in starts[opposite:] + starts[:opposite] if x in spare)
            spare.remove(stand_ins[start])
    return stand_ins
