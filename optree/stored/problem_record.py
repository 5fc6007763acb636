"""A problem as JSON, for every file that must say what it is about."""

from dataclasses import replace
from typing import Any

from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json
from optree.model.problem import Problem
from optree.model.weights import Weights
from optree.stored.records import records_for, records_in
from optree.stored.strict_json import cost_field, field, list_field


def problem_record(problem: Problem) -> dict[str, Any]:
    game = records_for(problem.game).game_record(problem.game)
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
    if not str(record["objective"]).isprintable():  # it is shown in a terminal
        raise InputError('"objective" has an escape code, or another invisible character')
    after = list_field(record, "after", list)
    if any([type(part) for part in row] != [str, str] for row in after):
        raise InputError('each item of "after" must be a guess and a reply')
    game = records_in(field(record, "game", dict)).game_from(record["game"], record)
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
