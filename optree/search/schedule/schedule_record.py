"""A Schedule as the JSON values of a checkpoint, and back."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from optree.model.recursion import Recursion, unwind
from optree.search.goals import Solved
from optree.search.schedule.schedule import QUICK_ROUNDS, Schedule
from optree.search.schedule.work_tree import Choice, Found, Group, OpenGuesses
from optree.stored.tree_file import node_from_record, node_record

Record = dict[str, Any]

# A position may have many thousands of guesses, so each of these fields is one list for them all.
_COLUMNS = ("guess", "place", "bound", "kind", "screened")


def schedule_record(schedule: Schedule) -> Record:
    greedy, proof = schedule.greedy, schedule.proof
    return {
        "proof": unwind(_guesses_record(proof)),
        "closed": _columns([choice for choice in schedule.openers if choice not in proof.open]),
        "narrowed": schedule.narrowed and unwind(_guesses_record(schedule.narrowed)),
        "rounds": schedule.rounds,
        "stale_rounds": schedule.stale_rounds,
        "nodes": schedule.nodes,
        "shortened": sorted(schedule.shortened),
        "greedy_rules": sorted(schedule.greedy_rules),
        "greedy": greedy and {"cost": greedy.cost, "tree": node_record(greedy.node)},
    }


def schedule_from(record: Record) -> Schedule:
    proof, greedy = unwind(_guesses(record["proof"])), record["greedy"]
    return Schedule(
        openers=[*proof.open, *_choices(record["closed"])],
        proof=proof,
        narrowed=record["narrowed"] and unwind(_guesses(record["narrowed"])),
        rounds=record["rounds"],
        stale_rounds=record["stale_rounds"],
        nodes=record["nodes"],
        shortened=set(record["shortened"]),
        greedy_rules=set(record["greedy_rules"]),
        greedy=greedy and Solved(greedy["cost"], node_from_record(greedy["tree"])),
    )


def _columns(choices: Sequence[Choice]) -> Record:
    return {name: list(map(attrgetter(name), choices)) for name in _COLUMNS}


def _choices(record: Record) -> list[Choice]:
    rows = zip(*(record[name] for name in _COLUMNS), strict=True)
    return [Choice(**dict(zip(_COLUMNS, row, strict=True))) for row in rows]


def _guesses_record(guesses: OpenGuesses) -> Recursion[Record]:
    choices, split = list(guesses.open), {}
    for choice in choices:
        if choice.groups is not None:
            groups = []
            for group in choice.groups:
                groups.append((yield _group_record(group)))
            split[choice.guess] = {"ended": choice.ended, "boost": choice.boost, "groups": groups}
    return {
        "beta": guesses.beta,
        "keep": guesses.keep,
        "best": [
            {"cost": cost, "place": place, "tree": node_record(node)}
            for cost, place, node in sorted(guesses.best.values())
        ],
        "open": _columns(choices),
        "split": split,
    }


def _guesses(record: Record) -> Recursion[OpenGuesses]:
    choices = _choices(record["open"])
    for choice in choices:
        if split := record["split"].get(choice.guess):
            choice.ended, choice.boost = split["ended"], split["boost"]
            choice.groups = []
            for group in split["groups"]:
                choice.groups.append((yield _group(group)))
    best = [Found(f["cost"], f["place"], node_from_record(f["tree"])) for f in record["best"]]
    return OpenGuesses(choices, record["beta"], record["keep"], best)


def _group_record(group: Group) -> Recursion[Record]:
    return {
        "answer": group.answer,
        "size": group.size,
        "bound": group.bound,
        "target": group.target,
        "guesses": group.guesses and (yield _guesses_record(group.guesses)),
        "tree": group.node and node_record(group.node),
    }


def _group(record: Record) -> Recursion[Group]:
    return Group(
        answer=record["answer"],
        size=record["size"],
        bound=record["bound"],
        target=record["target"],
        guesses=record["guesses"] and (yield _guesses(record["guesses"])),
        node=record["tree"] and node_from_record(record["tree"]),
    )


def from_version_1(old: Record) -> Record:
    """Version 1 had lists of fields in a fixed order, and either a round or the proof."""
    current, proving = old["contest"], old["proving"]
    return {
        "proof": _named_guesses(current if proving else [old["openers"], *current[1:]]),
        "closed": _columns([]),
        "narrowed": _named_guesses(current) if old["round"] and not proving else None,
        "rounds": max(old["round"], QUICK_ROUNDS) if proving else max(old["round"] - 1, 0),
        "stale_rounds": 0,
        "nodes": old["nodes"],
        "shortened": [],
        "greedy_rules": [],
        "greedy": None,
    }


def _named_guesses(old: list[Any]) -> Record:
    choices, beta, keep, best = old
    columns = ("guess", "place", "bound", "kind", "screened")
    return {
        "beta": beta,
        "keep": keep,
        "best": [{"cost": cost, "place": place, "tree": tree} for cost, place, tree in best],
        "open": {name: [choice[at] for choice in choices] for at, name in enumerate(columns)},
        "split": {choice[0]: _named_split(*choice[5:]) for choice in choices if choice[5:]},
    }


def _named_split(ended: int, groups: list[Any], boost: int) -> Record:
    named = [
        {"answer": answer, "size": size, "bound": bound, "target": target, "tree": tree}
        | {"guesses": guesses and _named_guesses(guesses)}
        for answer, size, bound, target, guesses, tree in groups
    ]
    return {"ended": ended, "boost": boost, "groups": named}
