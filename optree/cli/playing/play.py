"""Get the next guess for a game that you are playing. Type each reply, or a guess of your own.

With a table, it asks the tests. To guess a word that optree hides, use `optree game`.
"""

from argparse import ArgumentParser, Namespace

from optree.cli.files import read
from optree.cli.mixes import tree_to_play
from optree.cli.options.play import OWN_TREE, add_contrast_option, add_time_limit, solve_command
from optree.cli.options.problem import add_problem_options, problem_from
from optree.errors import InputError
from optree.formats.shipped import shipped_for
from optree.io.display import counted
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.play.advice import EXACT, TIME_LIMIT, Adviser
from optree.play.boards.companion import BoardsCompanion
from optree.play.boards.player import BoardsPlayer, with_a_guess_for_each_board
from optree.play.companion import Companion
from optree.play.dialogue import Dialogue
from optree.play.mistypes import read_answer
from optree.play.player import Player
from optree.play.screen import Screen
from optree.words.game import Game

_MOST_BOARDS = 64


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tree",
        nargs="?",
        type=read,
        metavar="TREE",
        help="a tree or a mix (default: the shipped tree)",
    )
    add(
        "--answer",
        metavar="WORD",
        help="play a whole game against this word, or one for each board: A,B",
    )
    add("--boards", type=int, default=1, metavar="N", help="2 for Dordle, 4 for Quordle, and so on")
    add_time_limit(parser, TIME_LIMIT, "each position off the tree")
    add_contrast_option(parser)
    add_problem_options(parser, tables=True)


def run(args: Namespace) -> int:
    if not 1 <= args.boards <= _MOST_BOARDS:
        raise InputError(f"--boards must be from 1 to {_MOST_BOARDS}, not {args.boards}")
    tree = None if args.tree is None else tree_to_play(args, args.tree)
    problem = tree.problem if tree else problem_from(args)
    if not isinstance(problem.game, Game):
        from optree.cli.playing.play_table import run_questions

        return run_questions(args, problem, tree)
    answers = None if args.answer is None else _answers(args, problem.game)
    screen = Screen(problem.game, high_contrast=args.high_contrast)
    companion: Dialogue
    if args.boards == 1:
        companion = Companion(_player(args, tree or shipped_for(problem), problem, screen), screen)
    else:
        companion = BoardsCompanion(_boards_player(args, problem), screen)
        if tree:
            screen.note("a tree is for one board, so only its game and weights are used")
    if answers:
        companion.play_against(answers)
        return 0
    understood = companion.converse()
    # A person saw the complaint and chose to leave. A script has to be told.
    return 0 if understood or screen.interactive else 2


def _answers(args: Namespace, game: Game) -> list[str]:
    words = args.answer.split(",") if args.boards > 1 else [args.answer]
    if len(words) != args.boards:
        raise InputError(
            f"--answer has {counted(len(words), 'word')} for {counted(args.boards, 'board')}"
        )
    return [read_answer(game, word) for word in words]


def _player(args: Namespace, tree: Tree | None, problem: Problem, screen: Screen) -> Player:
    """The player of one board, with a note if its first guess is not proven."""
    player = Player(tree or problem, time_limit=args.time_limit)
    if tree and tree.status != "optimal":
        screen.note(f"this tree is {'heuristic' if tree.heuristic else 'not proven optimal'}")
    if not (tree or problem.start or str(player.advice.note).endswith(EXACT)):
        screen.note(
            f"to play from a proven tree, run `{solve_command(args)}` once, "
            f"and then `optree play {OWN_TREE}`"
        )
    return player


def _boards_player(args: Namespace, problem: Problem) -> BoardsPlayer:
    if problem.weights.name and args.max_guesses is None:
        problem = with_a_guess_for_each_board(problem, args.boards)
    return BoardsPlayer(problem, args.boards, Adviser(args.time_limit))
