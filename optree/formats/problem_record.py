"""A problem as JSON, for every file that must say what it is about.

A built-in game is recorded by its name, and any other in full, so that the file needs no other.
"""

from dataclasses import replace
from typing import Any

from optree.errors import InputError
from optree.formats.strict_json import base64_field, cost_field, field, list_field
from optree.formats.table_record import table_from_record, table_record
from optree.games.game import USUAL_GUESSES, Game, game_on_lists
from optree.games.pegs import Pegs
from optree.games.table.rules import Tests
from optree.games.tabulated import Tabulated
from optree.games.tiles import COLOURINGS, Tiles
from optree.games.vocabulary import Answers, checked_lists
from optree.io.numbers import INF, cost_to_json
from optree.model.problem import Problem
from optree.model.weights import Weights


def problem_record(problem: Problem) -> dict[str, Any]:
    game = table_record(problem.table) if problem.table else _game_record(problem.game)
    if unit := problem.game.rounded_to:
        game["rounded_to"] = cost_to_json(unit)
    return {
        "mode": problem.mode,
        "objective": problem.weights.name,
        "weights": [cost_to_json(weight) for weight in problem.weights.values],
        "guess_from": problem.guess_from,
        "start": list(problem.start),
        "openers": None if problem.openers is None else list(problem.openers),
        "after": [list(row) for row in problem.after],
        "game": game,
    }


def problem_from_record(record: dict[str, Any]) -> Problem:
    """InputError, naming the field, if the record is damaged."""
    if not isinstance(record, dict):
        raise InputError("the problem must be an object")
    for key in ("objective", "openers"):  # null has a meaning, so it is not assumed
        if key not in record:
            raise InputError(f'"{key}" is missing')
    after = list_field(record, "after", list)
    if any([type(part) for part in row] != [str, str] for row in after):
        raise InputError('each item of "after" must be a guess and a reply')
    columns = field(record, "columns", dict) if "columns" in record else None
    game = _game_from_record(field(record, "game", dict), columns)
    if "rounded_to" in record["game"]:
        if (unit := cost_field(record["game"], "rounded_to", int, str)) in (0, INF):
            raise InputError('"rounded_to" must be a finite number above 0')
        game = replace(game, rounded_to=unit)
    return Problem(
        game,
        mode=field(record, "mode", str),
        weights=Weights(
            list_field(record, "weights", int, str), field(record, "objective", str, None)
        ),
        guess_from=field(record, "guess_from", str),
        start=list_field(record, "start", str),
        openers=field(record, "openers", list, None) and list_field(record, "openers", str),
        after=after,
    )


def _game_record(game: Game) -> dict[str, Any]:
    if game.name:
        return {"name": game.name}
    record: dict[str, Any] = {
        "rules": game.rules.name,
        "answers": list(game.answers),
        "other_guesses": sorted(game.allowed.difference(game.answers)),
    }
    if game.answer_weights:
        record["answer_weights"] = [cost_to_json(weight) for weight in game.answer_weights]
    if game.rules.same_tiles:
        record["same_tiles"] = dict(game.rules.same_tiles)
    if game.max_guesses != USUAL_GUESSES:
        record["max_guesses"] = game.max_guesses
    return record | game.rules.record()


def _game_from_record(record: dict[str, Any], columns: dict[str, Any] | None) -> Game:
    if "name" in record:
        return Game.named(field(record, "name", str))
    if record.get("rules") == Tests.name:
        return table_from_record(record, columns)
    words, others = list_field(record, "answers", str), list_field(record, "other_guesses", str)
    answers: Answers = words
    if "answer_weights" in record:
        weights = list_field(record, "answer_weights", int, str)
        if not len(weights) == len(words) == len(set(words)):
            raise InputError('"answer_weights" must hold one weight for each answer')
        answers = dict(zip(words, weights, strict=True))
    turns = field(record, "max_guesses", int) if "max_guesses" in record else USUAL_GUESSES
    rules = field(record, "rules", str)
    if rules in COLOURINGS:
        same = field(record, "same_tiles", dict, None) or {}
        pairs = tuple((letter, field(same, letter, str)) for letter in sorted(same))
        return game_on_lists(answers, others, Tiles(rules, pairs), turns)
    if rules == Pegs.name:
        return game_on_lists(answers, others, Pegs(), turns)
    if rules != Tabulated.name:
        raise InputError(f"unknown rules {rules[:40]!r}")
    hidden, allowed, answer_weights = checked_lists(answers, others)
    if list(hidden) != words:
        raise InputError('"answers" must be sorted, as the rows of "table" are')
    replies = tuple(list_field(record, "replies", str))
    table = Tabulated(tuple(hidden), tuple(allowed), replies, base64_field(record, "table"))
    return Game(table.answers, table.guesses, table, answer_weights, turns)
