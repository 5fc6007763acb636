"""Certificates as lists of records, to be made, altered and verified."""

import gzip
import json
from fractions import Fraction

from optree.certificate.records import header_record
from optree.certificate.verifier.statement import NotProven
from optree.certificate.verifier.verify import verify
from optree.certificate.write import write_certificate
from optree.errors import InputError
from optree.io.numbers import INF, cost_to_json
from optree.model.problem import Problem
from optree.search.api import solve
from optree.stored.tree_file import node_record
from optree.words.game import Game
from tests.brute_force import opener_costs


def header_for(problem, cost):
    return header_record(problem, None) | {"cost": cost}


def records_for(problem, path):
    write_certificate(problem, solve(problem, jobs=1), path, jobs=1)
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def saved(records, path):
    text = "".join(json.dumps(record) + "\n" for record in records)
    path.write_bytes(gzip.compress(text.encode(), 1))
    return path


def proven_cost(records, path):
    """None if the verifier says no."""
    try:
        return verify(saved(records, path), jobs=1).cost
    except (NotProven, InputError):
        return None


def problem_in(header):
    answers = header["answers"]
    if header["answer_weights"]:
        answers = dict(zip(answers, map(Fraction, header["answer_weights"]), strict=True))
    game = Game.from_lists(answers, header["other_guesses"], colouring=header["rules"])
    options = ("mode", "weights", "guess_from", "start", "openers", "after")
    return Problem(game, **{option: header[option] for option in options})


def claim_too_much(records, rng):
    """A true tree that is not the best, or none, so that only the claims stand in the way."""
    header, problem = records[0], problem_in(records[0])
    costs = opener_costs(problem)
    worse = sorted((cost, word) for word, cost in costs.items() if cost > min(costs.values()))
    header |= {"cost": "inf", "tree": None}
    if worse and worse[0][0] < INF and rng.random() < 0.9:
        tree = solve(problem.replace(start=[worse[0][1]], openers=None), jobs=1).tree
        header |= {"cost": cost_to_json(tree.cost), "tree": node_record(tree.root)}


def accepts(argument, record):
    try:
        argument.check([argument.read(0, record)])
    except NotProven:
        return False
    return True
