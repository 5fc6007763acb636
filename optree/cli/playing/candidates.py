"""List the words that fit some rows, one to a line, likeliest first."""

from argparse import ArgumentParser, Namespace

from optree.cli.options.play import add_share_option, read_share, shared_rows
from optree.cli.options.problem import add_game_options, split_row, word_game_from
from optree.errors import InputError
from optree.model.problem import Problem
from optree.play import wording
from optree.play.board import Board
from optree.play.mistypes import why_nothing_fits
from optree.play.replay import read_moves
from optree.play.screen import Screen
from optree.play.shortlist import likeliest_first, matching


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("rows", nargs="*", metavar="WORD:REPLY", help="such as raise:BBYBG")
    add("--match", metavar="PATTERN", help="? is any letter, * any run, [abc] or [^abc] a choice")
    add_share_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    game = word_game_from(args)
    screen = Screen(game)
    if args.share is None:
        rows = [split_row(text) for text in args.rows]
    else:
        rows = shared_rows(args.rows, read_share(args.share))
    board = Board(Problem(game))
    for guess, reply in read_moves(game, rows):
        board = board.then(guess, str(reply))
        screen.note(wording.note_on_guess(game, guess))
    if not board.candidates:
        raise InputError(why_nothing_fits(game, board.rows))
    if not board.listed:
        screen.note(wording.NO_LISTED_ANSWER)
    words = board.candidates
    if args.match is not None and not (words := tuple(matching(game, words, args.match))):
        screen.complain(f"{wording.how_many_left(board)}, and no match for {args.match}")
        return 1
    print("\n".join(likeliest_first(game, words)))
    return 0
