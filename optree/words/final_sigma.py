"""Checkpoints of Greek games from when a word's last ς was stored as σ."""

import re
from typing import Any

from optree.model.problem import Problem
from optree.stored import nested_json
from optree.words.folding import FINAL_SIGMA
from optree.words.game import Game, game_on_lists
from optree.words.rules.tiles import Tiles


def as_it_was_spelled(problem: Problem) -> Problem:
    """The problem that such a checkpoint records. For any other game it is `problem` itself."""
    game = Game.of(problem)
    if game.rules.same_tiles != (FINAL_SIGMA,):
        return problem
    rules = Tiles(game.rules.name)
    return problem.replace(
        game=game_on_lists(game.weighted_answers, game.guesses, rules, game.max_guesses)
    )


def respelled(record: object) -> Any:
    """`record` with ς at the end of its words. JSON writes both letters as escapes."""
    return nested_json.loads(re.sub(r"\\u03c3(?![\w\\])", r"\\u03c2", nested_json.dumps(record)))
