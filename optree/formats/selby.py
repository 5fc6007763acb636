"""Alex Selby's .tree text: a line for each answer, blank where it repeats the line above.

Each reply ends with the number of its guess, so the reader needs no indentation.
"""

import re

from optree.check.replay import Rows
from optree.errors import InputError
from optree.formats.paths import Paths, games_of, numbered_lines, past_rows, require_tiles
from optree.io.text import note, quoted
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.words.game import Game

_REPLY = re.compile(r"([BYG]+)([0-9]{1,3})", re.IGNORECASE)


def recognises(text: str) -> bool:
    words = next(numbered_lines(text), (0, ""))[1].split(maxsplit=2)
    return len(words) > 1 and len(words[1]) > len(words[0]) and bool(_REPLY.fullmatch(words[1]))


def parse(text: str, problem: Problem) -> Node:
    require_tiles(problem, "a .tree file")
    paths = Paths()
    rows: Rows = ()  # the path so far, which the next line may share
    length = skipped = 0
    for number, line in numbered_lines(text):
        tokens = line.split()
        if not rows:  # the first line: its numbers start late if the tree begins after some rows
            length = len(tokens[0])
            skipped = _reply(tokens[1], length, number)[1] - 1
        if len(tokens[0]) == length:
            rows = ()
        else:
            turn = _reply(tokens[0], length, number)[1]
            if not 0 < turn - skipped <= len(rows):
                raise InputError(f"line {number}: the line above has no guess {turn}")
            *kept, (guess, _) = rows[: turn - skipped]
            rows, tokens = tuple(kept), [guess, *tokens]
        if len(tokens) % 2:
            raise InputError(f"line {number} must end with a reply, not {quoted(tokens[-1])}")
        for word, token in zip(tokens[::2], tokens[1::2], strict=True):
            reply, turn = _reply(token, length, number)
            if turn != skipped + len(rows) + 1:
                raise InputError(f"line {number}: {token} follows guess {skipped + len(rows) + 1}")
            if rows and set(rows[-1][1]) == {"G"}:
                raise InputError(f"line {number} goes on after a win")
            guess = Game.of(problem).spell(word)
            paths.add(rows, guess, number)
            rows = (*rows, (guess, reply))
    root, repeated = paths.root(), problem.after[skipped:]
    if repeated and repeated[0].guess == root.guess:
        return past_rows(root, repeated)
    if skipped and skipped != len(problem.after):
        raise InputError(
            f"its first guess may be guess {skipped + 1}, as it is numbered, or guess "
            f"{len(problem.after) + 1}: give the rows before it with --after, or number it again"
        )
    if skipped != len(problem.after):  # it counts from the position, as a tree of its own
        note(
            "the tree numbers its first guess 1, but it was read as guess "
            f"{len(problem.after) + 1}: --after gives the rows that come before it"
        )
    return root


def render(tree: Tree) -> str:
    require_tiles(tree.problem, "a .tree file")
    first_turn = len(tree.problem.after) + 1
    lines = []
    above: list[str] = []
    for rows in sorted({rows for _, rows in games_of(tree)}):
        tokens = [
            token
            for turn, (guess, reply) in enumerate(rows, first_turn)
            for token in (guess, f"{reply}{turn}")
        ]
        shared = next(n for n in range(len(tokens)) if tokens[: n + 1] != above[: n + 1])
        lines.append(" ".join([*(" " * len(token) for token in tokens[:shared]), *tokens[shared:]]))
        above = tokens
    return "\n".join(lines) + "\n"


def _reply(token: str, length: int, line: int) -> tuple[str, int]:
    match = _REPLY.fullmatch(token)
    if not match or len(match[1]) != length:
        example = f"{'B' * length}2"
        raise InputError(f"line {line}: {quoted(token)} is not a reply like {quoted(example)}")
    return match[1].upper(), int(match[2])
