"""A problem as JSON, for every file that must say what it is about."""

from typing import Any

from optree.games.game import Game
from optree.problem import Problem
from optree.weights import Weights, cost_to_json


def problem_record(problem: Problem) -> dict[str, Any]:
    return {
        "mode": problem.mode,
        "objective": problem.weights.name,
        "weights": [cost_to_json(weight) for weight in problem.weights.values],
        "guess_from": problem.guess_from,
        "start": list(problem.start),
        "openers": None if problem.openers is None else list(problem.openers),
        "after": [list(row) for row in problem.after],
        "game": _game_record(problem.game),
    }


def problem_from_record(record: dict[str, Any]) -> Problem:
    return Problem(
        _game_from_record(record["game"]),
        mode=record["mode"],
        weights=Weights(record["weights"], record["objective"]),
        guess_from=record["guess_from"],
        start=record["start"],
        openers=record["openers"],
        after=record["after"],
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
    return record


def _game_from_record(record: dict[str, Any]) -> Game:
    if "name" in record:
        return Game.named(record["name"])
    answers = record["answers"]
    if "answer_weights" in record:
        answers = dict(zip(answers, record["answer_weights"], strict=True))
    return Game.from_lists(answers, record["other_guesses"], colouring=record["rules"])
