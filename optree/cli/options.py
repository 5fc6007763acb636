"""The options that describe a game and a problem. They mean the same in every command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping

from optree.errors import InputError
from optree.games.game import Game
from optree.games.tiles import COLOURINGS
from optree.games.wordlist import read_words
from optree.problem import GUESS_FROM, MODES, Problem
from optree.weights import NAMES, Cost


def add_game_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the game").add_argument
    add("--game", metavar="NAME", help="a built-in game (default wordle; see optree games)")
    add("--answers", metavar="FILE", help="your own answers, with or without weights")
    add("--guesses", metavar="FILE", help="your own allowed guesses; the answers are added")
    add("--colouring", choices=COLOURINGS, help="how repeated letters are coloured")


def add_problem_options(parser: ArgumentParser, *, weights: bool = True) -> None:
    """The game's options and the problem's. A command may bring a --weights of its own."""
    add_game_options(parser)
    add = parser.add_argument_group("the problem").add_argument
    add("--mode", choices=MODES, help="which guesses are legal (default normal)")
    if weights:
        add("--weights", metavar="W", help=f"numbers (default 1,2,3,4,5,6,inf) or one of {NAMES}")
    add("--max-guesses", type=int, metavar="N", help="the number of guesses for named weights")
    add("--guess-from", choices=GUESS_FROM, help="the words to guess from (default allowed)")
    add("--start", metavar="WORD[,WORD...]", help="play these first, whatever the replies")
    add("--openers", metavar="FILE", help="choose the first guess among these")
    add(
        "--after",
        nargs="+",
        action="extend",
        default=[],
        metavar="WORD:REPLY",
        help="begin after these rows, such as salet:BBYBG",
    )


def game_from(args: Namespace) -> Game:
    if not (args.answers or args.guesses or args.colouring):
        return Game.named(args.game or "wordle")
    answers: Iterable[str] | Mapping[str, Cost]
    guesses: Iterable[str] = ()
    if args.game or not args.answers:
        base = Game.named(args.game or "wordle")
        answers, guesses = base.answers, base.guesses
    if args.answers:
        answers = read_words(args.answers)
    if args.guesses:
        guesses = read_words(args.guesses)
    return Game.from_lists(answers, guesses, colouring=args.colouring or "wordle")


def problem_from(args: Namespace, weights: str | None = None) -> Problem:
    """The problem that the options describe, under `weights` if they are given."""
    weights = args.weights if weights is None else weights
    return Problem(
        game_from(args),
        mode=args.mode or "normal",
        weights="average" if weights is None else weights,
        max_guesses=args.max_guesses,
        guess_from=args.guess_from or "allowed",
        start=() if args.start is None else args.start,
        openers=read_words(args.openers) if args.openers else None,
        after=[split_row(text) for text in args.after],
    )


def split_row(text: str) -> tuple[str, str]:
    """`salet:BBYBG` as a guess and a reply, both still as typed."""
    guess, colon, reply = text.partition(":")
    if not colon:
        raise InputError(f"{text!r} is not a row like salet:BBYBG")
    return guess, reply
