"""The lines of a certificate. Words are spelt as their tiles, which is how they are scored."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from optree._prover import Prover
from optree.certificate.task import Goal
from optree.certificate.verifier.verify import FORMAT, LONGEST_SECTION, VERSION
from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.stored.tree_file import node_record
from optree.words.game import Game
from optree.words.search.encoding import WordEncoding

Record = dict[str, Any]


def header_record(problem: Problem, tree: Tree | None) -> Record:
    """The statement that this tree is optimal, or that there is no tree."""
    game = Game.of(problem)
    tiles = game.rules.tiles
    return {
        "format": FORMAT,
        "version": VERSION,
        "cost": cost_to_json(tree.cost if tree else INF),
        "mode": problem.mode,
        "weights": [*map(cost_to_json, problem.weights.values)],
        "guess_from": problem.guess_from,
        "after": [(tiles(guess), reply) for guess, reply in problem.after],
        "start": [*map(tiles, problem.start)],
        "openers": problem.openers and [*map(tiles, problem.openers)],
        "rules": game.rules.name,
        "answers": [*map(tiles, game.answers)],
        "answer_weights": game.answer_weights and [*map(cost_to_json, game.answer_weights)],
        "other_guesses": [*map(tiles, sorted(game.allowed.difference(game.answers)))],
        "tree": _respelt(node_record(tree.visit().node), tiles) if tree else None,
    }


def _respelt(node: Record, tiles: Callable[[str], str]) -> Record:
    node["guess"] = tiles(node["guess"])
    for following in node.get("next", {}).values():
        _respelt(following, tiles)
    return node


def section_records(
    problem: Problem, goal: Goal, encoding: WordEncoding, prover: Prover, openers: list[str]
) -> Iterator[Record]:
    """The cores, the claims and the conclusion of a prover that has refuted these openers."""
    game, used = Game.of(problem), len(problem.after)
    spelling = [game.rules.tiles(word) for word in encoding.answers]
    place_of = {word: place for place, word in enumerate(game.answers)}
    places = np.array([place_of[word] for word in encoding.answers])

    @cache
    def row(guess: int, answer: int) -> tuple[str, str]:
        word = encoding.guesses[guess]
        return game.rules.tiles(word), game.reply(word, encoding.answers[answer])

    stated, claims, answers_of = cache(goal.stated), prover.claims(), prover.cores()
    cited = np.unique(np.frombuffer(b"".join(claim[-1] for claim in claims), np.uint32))
    # Like sets side by side pack better, and are quicker to count.
    cores = sorted((answers_of[number], number) for number in cited.tolist())
    number_in_file = np.zeros(cited.max(initial=0) + 1, np.intp)
    number_in_file[[number for _, number in cores]] = np.arange(len(cores))
    for answers, _ in cores:
        core = places[np.frombuffer(answers, np.uint16)].tolist()
        yield {"used": used + goal.core_depth, "core": core}

    for depth, answers, path, bound, its_cores in claims:
        record: Record
        if path:
            record = {"rows": [row(*step) for step in path]}
        else:
            words = [spelling[answer] for answer in np.frombuffer(answers, np.uint16).tolist()]
            record = {"used": used + depth, "answers": words}
        record["bound"] = stated(bound)
        if its_cores:
            numbers = np.sort(number_in_file[np.frombuffer(its_cores, np.uint32)])
            record["cores"] = np.diff(numbers, prepend=0).tolist()
        yield record
    yield {"openers": [*map(game.rules.tiles, openers)]}


def packed(records: Iterable[Record]) -> bytes:
    """JSON lines, as one member of a gzip file."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    text = "".join(f"{encode(record)}\n" for record in records).encode()
    if len(text) > LONGEST_SECTION:
        raise InputError(f"no certificate: one opener needs more than {LONGEST_SECTION >> 20} MB")
    return gzip.compress(text, 6, mtime=0)
