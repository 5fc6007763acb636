"""Split a game into skill and luck, against exact best play.

Give the guesses, or rows such as crane:BBYBG, or the guesses and then the share grid in quotes.
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction

from optree.cli.files import read
from optree.cli.options.play import (
    OWN_TREE,
    add_contrast_option,
    add_free_play_options,
    add_share_option,
    add_time_limit,
    read_share,
    shared_rows,
    solve_command,
)
from optree.cli.options.problem import problem_from
from optree.cli.options.trees import tree_from
from optree.io import signals
from optree.io.display import decimal
from optree.io.records import cost_fields
from optree.model.kind import Row
from optree.play import wording
from optree.play.analysis import Analysis, analyze
from optree.play.mistypes import read_answer
from optree.play.replay import Played
from optree.play.screen import Screen
from optree.words.game import Game
from optree.words.rules.notation import has_squares, says_hard_mode

_TIME_LIMIT = 30.0
_LARGE = 10**6  # a cost from steep weights, whose thousandths say nothing


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("played", nargs="+", metavar="GUESS[:REPLY]", help="the guesses, in order")
    add("--answer", metavar="WORD", help="default: the last guess, unless its reply is no win")
    add_share_option(parser)
    add(
        "--tree",
        type=read,
        metavar="FILE",
        help="a solved tree, which gives the problem and its par",
    )
    add("--json", action="store_true", help="print one JSON object, with exact fractions")
    add("--jobs", type=int, metavar="N", help="the number of cores (default all)")
    add_time_limit(parser, _TIME_LIMIT, "each search")
    add_contrast_option(parser)
    add_free_play_options(parser)


def run(args: Namespace) -> int:
    tree = None if args.tree is None else tree_from(args, args.tree)
    problem = tree.problem if tree else problem_from(args)
    game = Game.of(problem, "analyze")
    screen = Screen(game, high_contrast=args.high_contrast)
    played, starred = _played(args, game)
    if starred and not (tree or args.mode) and "hard" in game.rules.modes:
        args.mode, problem = "hard", problem.replace(mode="hard")
        screen.note("the grid's * means hard mode, so it is judged by those rules")
    elif starred and problem.mode == "normal":
        screen.note("the grid's * means hard mode, but it is judged by normal rules")
    analysis = analyze(
        tree or problem,
        played,
        args.answer,
        jobs=args.jobs,
        time_limit=args.time_limit,
        progress=True,
    )
    last = analysis.turns[-1]
    for turn in analysis.turns:
        screen.note(wording.note_on_guess(game, turn.row.guess))
    if answer := last.row.guess if analysis.won else args.answer:
        screen.note(wording.note_on_answer(game, read_answer(game, answer)))
    if last.number > len(played):
        screen.note(f"{answer} is taken as guess {last.number}")
    if args.json:
        print(json.dumps(_record(analysis)))
    else:
        _show(analysis, screen)
    if not (tree or analysis.interrupted or analysis.turns[0].proven):
        screen.note(
            f"for an exact par, run `{solve_command(args)}` once, and add --tree {OWN_TREE}"
        )
    return signals.INTERRUPTED if analysis.interrupted else 0


def _played(args: Namespace, game: Game) -> tuple[Sequence[Played], bool]:
    """The guesses and rows, with the replies of a pasted grid, and whether that says hard mode."""
    pasted = [text for text in args.played if _is_grid(text)]
    words = _split(game, [text for text in args.played if text not in pasted])
    if args.share is not None:
        pasted.append(read_share(args.share))
    if not pasted:
        return words, False
    share = "\n".join(pasted)
    return shared_rows(words, share), says_hard_mode(share)


def _is_grid(text: str) -> bool:
    """A row such as crane:🟩🟩⬛⬛⬛ has squares too."""
    return has_squares(text) and ("\n" in text.strip() or not text[0].isalnum())


def _split(game: Game, texts: Sequence[str]) -> list[str]:
    """Commas separate guesses, but may also be part of a reply, as in 1123:1,2."""
    items: list[str] = []
    for text in texts:
        for place, piece in enumerate(text.split(",")):
            is_guess = ":" in piece or len(piece) == len(game.answers[0])
            if place and ":" in items[-1] and not is_guess:
                items[-1] += f",{piece}"
            else:
                items.append(piece)
    return items


def _show(analysis: Analysis, screen: Screen) -> None:
    rows: list[list[str | Row]] = [
        [
            str(turn.number),
            turn.row,
            f"{turn.before:,}",
            f"{turn.after:,}" if turn.after else "won",
            turn.best,
            _signed(turn.skill),
            _signed(turn.luck),
            ", ".join(["risked a loss"] * turn.risky + ["not proven"] * (not turn.proven)),
        ]
        for turn in analysis.turns
    ]
    screen.table(["", "guess", "answers", "left", "best", "skill", "luck", ""], rows, "><>><>><")
    # Luck takes up the rounding, so that the printed line adds up too.
    par, skill, score = (round(part, 3) for part in (analysis.par, analysis.skill, analysis.score))
    if analysis.finished:
        outcome = f"score {decimal(score)}{'' if analysis.won else ' (lost)'}"
    else:
        outcome = f"expected score {_fixed(score)} (not finished)"
    parts = f"par {_fixed(par)}  skill {_signed(skill)}  luck {_signed(score - par - skill)}"
    screen.say(f"\n{parts}  = {outcome}", "bold")
    screen.say("Par is the mean with best play. A plus is a loss, and a minus is a gain.", "dim")
    if analysis.interrupted:
        screen.say(f"Interrupted: these figures begin at guess {analysis.turns[0].number}.")
    elif not analysis.proven:
        screen.say("Some figures rest on a tree that is not proven optimal.")


def _fixed(value: Fraction) -> str:
    return f"{float(value):.3f}" if abs(value) < _LARGE else f"{float(value):.3e}"


def _signed(value: Fraction) -> str:
    return f"{'+' * (value > 0)}{_fixed(value)}" if value else "0"


def _record(analysis: Analysis) -> dict[str, object]:
    parts = {name: getattr(analysis, name) for name in ("par", "skill", "luck", "score")}
    facts = {name: getattr(analysis, name) for name in ("won", "finished", "proven")}
    turns = [
        record | cost_fields(skill=turn.skill, luck=turn.luck)
        for turn, record in zip(analysis.turns, analysis.records(), strict=True)
    ]
    return cost_fields(**parts) | facts | {"turns": turns}
