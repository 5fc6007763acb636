"""The page on which a tree is played and explored."""

import math
from fractions import Fraction

from optree.errors import InputError
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.pages.assemble import assemble, digest, inlined
from optree.pages.claims import facts, objective, players_claim, standing
from optree.pages.words import noun_for, word_data
from optree.stored.tree_file import claim, node_record
from optree.words.builtin.history import LAST_DAY_TEXT, NAME_ENDING
from optree.words.game import Game

RULES = ("wordle", "simple", "pegs")  # those that assets/solver/rules.js knows
_TITLES = {  # where a capital letter is not enough
    "wordle-nyt": "NYT Wordle",
    "wordle-live": "Daily Wordle",
    "wordle-scowl": "Open-list Wordle",
    "mini-nerdle": "Mini Nerdle",
    "bulls-and-cows": "Bulls and Cows",
}


def strategy_page(tree: Tree, title: str | None = None) -> str:
    """HTML for `tree`. It repeats the status that the tree records."""
    problem, game = tree.problem, Game.of(tree.problem)
    if game.rules.name not in RULES:
        raise InputError("a page can score tiles and pegs, but not a game's own reply function")
    data = {
        "id": digest(game.answers, game.rules.name, problem.mode, problem.after, tree.opener),
        "rules": game.rules.name,
        **word_data(game),
        **_costs(problem),
        "mode": problem.mode,
        "guessFrom": problem.guess_from,
        "maxGuesses": problem.weights.max_guesses,
        "after": [
            {"guess": game.rules.tiles(guess), "reply": reply} for guess, reply in problem.after
        ],
        "tree": node_record(tree.visit().node),
        "optimal": tree.status == "optimal",
        "openingLength": len(problem.start) or int(problem.openers is not None),
        "standing": standing(tree),
        "claim": players_claim(tree),
        "fullClaim": f"This tree is {claim(tree)}.",
        "facts": facts(tree),
        "pastNote": _past_note(game),
        "worker": inlined("solver/worker.js"),
    }
    return assemble("strategy", title or _title(problem), data)


def _costs(problem: Problem) -> dict[str, object]:
    """The weights of outcomes and of answers, as whole numbers in text, which JSON cannot round."""
    game, values = problem.game, problem.weights.values
    scale = math.lcm(*(Fraction(value).denominator for value in values if value != INF))
    return {
        "weights": [None if value == INF else str(value * scale) for value in values],
        "weightScale": str(scale),
        "countsGuesses": objective(problem) == "average",
        "masses": game.answer_weights and [str(game.whole_weight_of[w]) for w in game.answers],
    }


def _past_note(game: Game) -> str:
    if not game.past:
        return ""
    is_shipped = (game.name or "").endswith(NAME_ENDING)
    which = f"Answers up to {LAST_DAY_TEXT}" if is_shipped else "Past answers"
    return f"{which} count as less likely, but still possible."


def _title(problem: Problem) -> str:
    name = (problem.game.name or f"{noun_for(Game.of(problem))} game").removesuffix(NAME_ENDING)
    mode = "" if problem.mode == "normal" else f", {problem.mode} mode"
    return f"{_TITLES.get(name) or name.capitalize().replace(':', ' ')} solver{mode}"
