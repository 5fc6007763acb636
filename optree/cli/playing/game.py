"""Play against a hidden word, with hints, and a grid to share at the end.

For help with a game that you are playing elsewhere, use `optree play`.
"""

from argparse import ArgumentParser, Namespace

from optree.cli.options.play import add_contrast_option, add_free_play_options
from optree.cli.options.problem import problem_from
from optree.errors import InputError
from optree.model.weights import MOST_GUESSES
from optree.play import wording
from optree.play.host import Host, draw_answer
from optree.play.screen import Screen
from optree.play.typed import read_command
from optree.words.game import Game

_COMMANDS = ("hint", "help", "quit")
_RULES = {
    "hard": "Hard mode: greens stay in place, and every revealed letter must be used again.",
    "strict": "Strict mode: every guess must fit all the replies so far.",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seed", metavar="TEXT", help="the same text, such as a date, hides the same word")
    add("--answer", metavar="WORD", help="hide this word")
    add("--absurdle", action="store_true", help="play an adversary who keeps changing the word")
    add_contrast_option(parser)
    add_free_play_options(parser)


def run(args: Namespace) -> int:
    if args.absurdle and args.max_guesses is None and args.weights is None:
        args.max_guesses = MOST_GUESSES
    problem = problem_from(args)
    game, answer = Game.of(problem), args.answer
    if answer is None and not args.absurdle:
        answer = draw_answer(game, args.seed)
    host = Host(problem, answer)
    screen = Screen(game, high_contrast=args.high_contrast)
    screen.note(answer and wording.note_on_answer(game, host.answer))
    if screen.interactive:
        _explain(host, screen)
    for line in screen.lines():
        try:
            match read_command(game, line.text, _COMMANDS):
                case "hint", _:
                    screen.say(f"Hint: {host.hint()}")
                case "help", _:
                    _explain(host, screen)
                case "quit", _:
                    screen.say(f"The answer was {host.answer}.")
                    break
                case _:
                    screen.note(wording.note_on_command(game, line.text, _COMMANDS))
                    host.guess(line.text)
                    _show_board(host, screen)
        except InputError as error:
            screen.complain(str(error))
        if host.board.over:
            _show_ending(host, screen, args)
            break
    return 0


def _explain(host: Host, screen: Screen) -> None:
    problem = host.board.problem
    game, limit = Game.of(problem), problem.weights.max_guesses
    within = "" if limit == MOST_GUESSES else f" in {wording.guesses(limit)}"
    screen.say(f"Find the answer{within}. It is one of {len(game.answers):,}.", "bold")
    if problem.mode in _RULES:
        screen.say(_RULES[problem.mode])
    example = game.guesses[len(game.guesses) // 2]
    hint, leave = (wording.command(game, name) for name in ("hint", "quit"))
    screen.say(f"Type a guess such as {example}, or '{hint}', or '{leave}' to give up.", "dim")


def _show_board(host: Host, screen: Screen) -> None:
    board = host.board
    screen.note(wording.note_on_guess(board.game, board.rows[-1].guess))
    numbered = list(enumerate(board.rows, 1))
    if screen.coloured:
        screen.say()
    for number, row in numbered if screen.coloured else numbered[-1:]:
        screen.row(number, row)
    if not board.over:
        screen.keyboard(board.rows)


def _show_ending(host: Host, screen: Screen, args: Namespace) -> None:
    board = host.board
    if board.won:
        screen.say(f"Won in {wording.guesses(len(board.rows))}: {host.answer}", "bold")
    else:
        screen.say(f"Out of guesses. The answer was {host.answer}.", "bold")
    name = "absurdle" if args.absurdle else board.game.name or "optree"
    title = " ".join(filter(None, [name.capitalize(), args.seed]))
    screen.say(f"\n{host.share_text(title, high_contrast=args.high_contrast)}")
