"""The leaderboards' CSV: a line for each answer, with its guesses, as in `salet,brond,aback`."""

import re

from optree.check.replay import Rows
from optree.errors import InputError
from optree.formats.paths import (
    UNKNOWN_FORMAT,
    Paths,
    games_of,
    numbered_lines,
    past_rows,
    repeats_rows,
)
from optree.io.spreadsheet import csv_text
from optree.io.text import note
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.words.game import Game
from optree.words.rules.notation import is_colours

_CELL = re.compile(r'"([^"]+)"|([^\s,;|"]+)')


def parse(text: str, problem: Problem) -> Node:
    game, candidates = problem.game, set(problem.candidates)
    paths = Paths()
    played, ignored = [], []
    for number, line in numbered_lines(text):
        words = [_word(quoted or bare, problem) for quoted, bare in _CELL.findall(line)]
        if words and words[-1] in candidates:
            played.append((number, words))
        elif words:
            ignored.append(number)
    if not _holds_games([words for _, words in played], problem):
        raise InputError(f"{UNKNOWN_FORMAT}, or one for another game")
    repeated = problem.after if repeats_rows(played[0][1][0], problem) else ()
    turns = problem.weights.max_guesses - len(problem.after) + len(repeated)
    for number, words in played:
        if words[-1] in words[:-1]:
            raise InputError(f"line {number} goes on after it has won")
        rows: Rows = ()
        for guess in words[:turns]:
            paths.add(rows, guess, number)
            if guess not in game.allowed:
                break
            rows = (*rows, (guess, game.reply(guess, words[-1])))
    if ignored:
        more = f" and {len(ignored) - 1:,} more" if ignored[1:] else ""
        note(f"ignored line {ignored[0]}{more} of the tree: the last word is not an answer")
    return past_rows(paths.root(), repeated)


def _holds_games(lines: list[list[str]], problem: Problem) -> bool:
    """Not if this is a list of words, or if most lines have replies or counts between guesses."""
    game, length = Game.of(problem), len(problem.game.answers[0])
    has_places = game.rules.has_colours or game.rules.has_pegs

    def is_other(cell: str) -> bool:
        if cell in game.allowed or not has_places:
            return False
        return len(cell) != length or is_colours(cell, length)

    longer = [words for words in lines if words[1:]]
    others = sum(any(map(is_other, words)) for words in longer)
    return 2 * others <= len(longer) if longer else len(lines) == 1


def render(tree: Tree) -> str:
    """A lost answer follows the last guess, so that every line still ends with its answer."""
    Game.of(tree.problem, "the leaderboards' CSV")
    return csv_text(
        [*(guess for guess, _ in rows if guess != answer), answer]
        for answer, rows in games_of(tree)
    )


def _word(cell: str, problem: Problem) -> str:
    # An apostrophe keeps a spreadsheet from running a cell.
    return Game.of(problem).spell(cell if cell in problem.game.allowed else cell.strip("'"))
