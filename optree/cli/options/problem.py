"""The options that describe a game and a problem. They mean the same in every command."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from optree.cli.files import read
from optree.cli.options.table import add_table_options, read_tests, table_from
from optree.errors import InputError
from optree.io.text import note
from optree.model.kind import AnyGame
from optree.model.problem import GUESS_FROM, MODES, Problem
from optree.model.weights import NAMES
from optree.words.builtin.catalogue import COLOURS, PEGS
from optree.words.builtin.history import LAST_DAY_TEXT
from optree.words.changes import (
    require_choice_of_finals,
    with_lists,
    with_tiles,
    without_answers,
)
from optree.words.game import Game
from optree.words.past import without_past
from optree.words.rules.tiles import COLOURINGS
from optree.words.wordlist import read_any_words, read_words


def add_game_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the game").add_argument
    add("--game", metavar="NAME", help="a built-in game (default wordle; see optree games)")
    add("--answers", type=read, metavar="FILE", help="your own answers, with or without weights")
    add(
        "--guesses",
        type=read,
        metavar="FILE",
        help="your own allowed guesses; the answers are added",
    )
    add(
        "--exclude",
        action="append",
        type=read,
        metavar="FILE",
        help="words that are not answers any more",
    )
    add(
        "--past",
        action="append",
        nargs="?",
        const=True,
        type=read,
        metavar="FILE",
        help="words that have been answers, and so are less likely; may be repeated "
        f"(without a file: Wordle's, up to {LAST_DAY_TEXT})",
    )
    add("--colouring", choices=COLOURINGS, help="how repeated letters are coloured")
    add("--fold-accents", action="store_true", help="an accented letter counts as its plain one")
    add("--fold-finals", action="store_true", help="a Hebrew final letter counts as its usual one")
    add("--keep-letters", default="", metavar="LETTERS", help="never fold these, such as ñ")
    add("--pegs", type=int, metavar="N", help=f"the length of a Mastermind code (default {PEGS})")
    add("--colours", type=int, metavar="N", help=f"Mastermind's colours (default {COLOURS})")


def add_problem_options(
    parser: ArgumentParser, *, weights: bool = True, mode: bool = True, tables: bool = False
) -> None:
    """The game's options and the problem's. A command may bring its own --weights or --mode."""
    add_game_options(parser)
    if tables:
        add_table_options(parser)
    add = parser.add_argument_group("the problem").add_argument
    if mode:
        add("--mode", choices=MODES, help="which guesses are legal (default normal)")
    if weights:
        add("--weights", metavar="W", help=f"numbers (default 1,2,3,4,5,6,inf) or one of {NAMES}")
    add("--max-guesses", type=int, metavar="N", help="the number of guesses for named weights")
    add("--guess-from", choices=GUESS_FROM, help="the words to guess from (default allowed)")
    add("--start", metavar="WORD[,WORD...]", help="play these first, whatever the replies")
    add("--openers", type=read, metavar="FILE", help="choose the first guess among these")
    add(
        "--after",
        nargs="+",
        action="extend",
        default=[],
        metavar="WORD:REPLY",
        help="begin after these rows, such as salet:BBYBG",
    )


def given_game_options(args: Namespace) -> list[str]:
    """The names of the game's options that were given."""
    parser = ArgumentParser()
    add_game_options(parser)
    defaults = vars(parser.parse_args([]))
    return [name for name, default in defaults.items() if getattr(args, name) != default]


def game_from(args: Namespace, default: AnyGame | None = None) -> AnyGame:
    """The game that --game names, or else `default`, supplies whatever the options do not."""
    if getattr(args, "table", None) is not None and (given := given_game_options(args)):
        raise InputError(
            f"--table takes the place of --{given[0].replace('_', '-')}: give only one"
        )
    if table := table_from(args):
        return table
    if default is not None and not isinstance(default, Game):
        if given := given_game_options(args):
            raise InputError(f"--{given[0].replace('_', '-')} is for word games, not for a table")
        return default
    return word_game_from(args, default)


def word_game_from(args: Namespace, default: Game | None = None) -> Game:
    """The same for a command that takes no table."""
    answers = None if args.answers is None else read_words(args.answers)
    guesses = None if args.guesses is None else read_words(args.guesses, needs_weights=False)
    if (name := _game_name(args)) is not None:
        default = Game.named(name)
    if default is not None and args.past:
        default = without_past(default)  # a tree's own history gives way
    if default is None and answers is not None:
        game = Game.from_lists(answers, guesses or ())
    else:
        game = with_lists(default or Game.named("wordle"), answers, guesses)
    kept = args.keep_letters
    game = with_tiles(
        game, args.colouring, accents=args.fold_accents, finals=args.fold_finals, kept=kept
    )
    if default is None or default.name:  # a tree's own game has made the choice
        require_choice_of_finals(game, kept)
    excluded = [word for path in args.exclude or () for word in read_any_words(path)]
    game = without_answers(game, excluded)
    return _with_past(game, args.past) if args.past else game


def _with_past(game: Game, sources: Sequence[str | bool]) -> Game:
    files = [source for source in sources if isinstance(source, str)]
    for path in files:
        # A bare --past takes the argument after it, which may have been meant for the command.
        advice = "For the history that comes with optree, put --past last"
        if not os.path.exists(path):
            raise InputError(f"--past {path}: there is no such file. {advice}")
        if _is_optree_file(path):
            raise InputError(f"--past {path}: that is a tree or a mix, not past answers. {advice}")
    game = game.with_past([True in sources, *map(Path, files)])
    if True in sources:
        later = "" if files else " (to add later ones: --past --past FILE)"
        note(f"the past answers that come with optree end on {LAST_DAY_TEXT}{later}")
    return game


def _is_optree_file(path: str) -> bool:
    """Its guesses would pass for a list of words. A pipe is not looked at, as it is read once."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return re.match(rb'\s*\{\s*"format":\s*"optree-', file.read(100)) is not None


def _game_name(args: Namespace) -> str | None:
    if args.pegs is None and args.colours is None:
        return None if args.game is None else str(args.game)
    if args.game != "mastermind":
        raise InputError("--pegs and --colours need --game mastermind")
    pegs = PEGS if args.pegs is None else args.pegs
    return f"mastermind:{pegs}x{COLOURS if args.colours is None else args.colours}"


def problem_from(args: Namespace, weights: str | None = None) -> Problem:
    """The problem that the options describe, under `weights` if they are given."""
    weights = args.weights if weights is None else weights
    game = game_from(args)
    return Problem(
        game,
        mode=args.mode or "normal",
        weights="average" if weights is None else weights,
        max_guesses=args.max_guesses,
        guess_from=args.guess_from or "allowed",
        start=() if args.start is None else args.start,
        openers=openers_from(args, game),
        after=[split_row(text, game) for text in args.after],
    )


def openers_from(args: Namespace, game: AnyGame) -> Iterable[str] | None:
    if args.openers is None:
        return None
    if not isinstance(game, Game):
        return read_tests(args.openers)
    return read_words(args.openers, needs_weights=False)


def split_row(text: str, game: AnyGame | None = None) -> tuple[str, str]:
    """`salet:BBYBG` as a guess and a reply, both still as typed."""
    guess, colon, reply = text.partition(":")
    if game and guess not in game.allowed and text.rpartition(":")[0] in game.allowed:
        guess, colon, reply = text.rpartition(":")  # the name of a test may hold a colon
    if not colon:
        raise InputError(f"{text!r} is not a row like salet:BBYBG")
    return guess, reply
