"""List the built-in games, for --game. To play one, use `optree game` or `optree play`."""

import json
from argparse import ArgumentParser, Namespace

from optree.io.display import aligned
from optree.words.builtin.catalogue import NAMES
from optree.words.game import Game


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    games = {name: Game.named(name) for name in NAMES}
    if args.json:
        records = [
            {
                "name": name,
                "description": NAMES[name],
                "answers": len(game.answers),
                "guesses": len(game.guesses),
                "max_guesses": game.max_guesses,
                "modes": game.rules.modes,
            }
            for name, game in games.items()
        ]
        print(json.dumps({"games": records}))
        return 0
    rows: list[tuple[object, ...]] = [
        ("game", "answers", "allowed", "turns", "modes", "what it is")
    ]
    for name, game in games.items():
        sizes = f"{len(game.answers):,}", f"{len(game.guesses):,}", game.max_guesses
        rows.append((name, *sizes, " ".join(game.rules.modes), NAMES[name]))
    print(aligned(rows, "<>>><<"))
    print("\nMastermind takes other sizes: --game mastermind --pegs 5 --colours 8")
    return 0
