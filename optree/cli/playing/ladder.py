"""Find a shortest word ladder: change one letter at a time, through allowed words."""

from argparse import ArgumentParser, Namespace

from optree.cli.files import written
from optree.cli.options.problem import add_game_options, word_game_from
from optree.errors import InputError
from optree.io.display import aligned
from optree.io.files import write_text
from optree.io.text import note
from optree.ladder.paths import DEFAULT_TARGET, PARS, WordGraph
from optree.pages.daily_ladder import ladder_page
from optree.words.game import Game


def configure(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s FROM [TO] [game options]\n"
        "       %(prog)s --stats [TO] [game options]\n"
        "       %(prog)s --page FILE [TO] [--link URL] [game options]"
    )
    add = parser.add_argument
    add("words", nargs="*", metavar="FROM, TO", help=f"the two ends (TO is {DEFAULT_TARGET})")
    add("--stats", action="store_true", help="describe the graph of words around TO")
    add("--page", type=written, metavar="FILE", help="write the daily puzzle as one web page")
    add("--link", metavar="URL", help="where that page is to be found, for players to share")
    add_game_options(parser)


def run(args: Namespace) -> int:
    if args.link is not None and args.page is None:
        raise InputError("--link goes into the page: give --page FILE too")
    game = word_game_from(args)
    graph = WordGraph(game)
    if args.stats or args.page is not None:
        if len(args.words) > 1:
            raise InputError("--stats and --page take one word at most: the target")
        target = _target(game, args.words)
        if args.stats:
            _print_stats(graph, target)
        if args.page is not None:
            write_text(args.page, ladder_page(game, target, args.link))
            print(f"wrote {args.page}")
        return 0
    if len(args.words) not in (1, 2):
        raise InputError("give FROM and perhaps TO, or --stats, or --page FILE")
    start, target = game.read_guess(args.words[0]), _target(game, args.words[1:])
    ladder = graph.shortest(start, target)
    print("\n".join(ladder) if ladder else f"there is no ladder from {start} to {target}")
    fewest = graph.steps_to(target).get(start)
    if fewest is not None and (ladder is None or fewest < len(ladder) - 1):
        note(f"a ladder of {fewest} steps is left out, as it needs a slur or an obscene word")
    return 0 if ladder else 1


def _target(game: Game, given: list[str]) -> str:
    if not given and DEFAULT_TARGET not in game.allowed:
        raise InputError(f"name a target: the usual one, {DEFAULT_TARGET}, is not in these lists")
    return game.read_guess(given[0] if given else DEFAULT_TARGET)


def _print_stats(graph: WordGraph, target: str) -> None:
    stats = graph.stats(target)
    neighbours = graph.neighbours(target)
    lone_answers = [word for word in stats.isolated if word in graph.game.weight_of]
    facts = {
        "words": f"{len(graph.game.guesses):,}",
        "links": f"{stats.links:,}",
        "components": f"{stats.components:,}",
        "words with no neighbour": _with_examples(len(stats.isolated), lone_answers),
        f"neighbours of {target}": _with_examples(len(neighbours), neighbours),
        f"words in the component of {target}": f"{stats.words_at.total():,}",
        f"answers {PARS[0]} to {PARS[-1]} steps away": f"{len(graph.puzzle_starts(target)):,}",
    }
    counts = [
        (steps, f"{words:,}", f"{stats.answers_at[steps]:,}")
        for steps, words in sorted(stats.words_at.items())
    ]
    print(aligned([*facts.items()], "<<"), end="\n\n")
    print(aligned([("steps", "words", "answers"), *counts], ""))


def _with_examples(count: int, examples: list[str]) -> str:
    shown = examples[:6] + ["..."] * (count > len(examples[:6]))
    return f"{count:,} ({', '.join(shown)})" if examples else f"{count:,}"
