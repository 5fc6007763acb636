"""A Schedule as the JSON values of a checkpoint, and back."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from optree.model.recursion import Recursion, unwind
from optree.search.goals import Solved
from optree.search.schedule.floor import Floor
from optree.search.schedule.race import Entrant, Race
from optree.search.schedule.schedule import Schedule
from optree.search.schedule.work_tree import Choice, Found, Group, OpenGuesses
from optree.stored.tree_file import node_from_record, node_record

Record = dict[str, Any]

# A position may have many thousands of guesses, so each of these fields is one list for them all.
_COLUMNS = ("guess", "place", "bound", "kind", "screened")
_PRICE = ("guess", "effort", "price")


def schedule_record(schedule: Schedule) -> Record:
    proof = schedule.proof
    return {
        "proof": unwind(_guesses_record(proof)),
        "closed": _columns([choice for choice in schedule.openers if choice not in proof.open]),
        "proving": schedule.proving,
        "play_outs": unwind(_race_record(schedule.openings)),
        "floor": unwind(_guesses_record(schedule.floor.guesses)),
        "nodes": schedule.nodes,
        "shortened": sorted(schedule.shortened),
        "greedy_rules": sorted(schedule.greedy_rules),
        "greedy": _solved_record(schedule.greedy),
    }


def schedule_from(record: Record) -> Schedule:
    proof = unwind(_guesses(record["proof"]))
    schedule = Schedule(
        openers=[*proof.open, *_choices(record["closed"])],
        proof=proof,
        proving=record["proving"],
        nodes=record["nodes"],
        shortened=set(record["shortened"]),
        greedy_rules=set(record["greedy_rules"]),
        greedy=_solved(record["greedy"]),
    )
    if record["play_outs"]:
        unwind(_fill_race(schedule.openings, record["play_outs"]))
    if record["floor"]:
        schedule.floor = Floor(proof, unwind(_guesses(record["floor"])))
    return schedule


def _solved_record(tree: Solved | None) -> Record | None:
    return {"cost": tree.cost, "tree": node_record(tree.node)} if tree else None


def _solved(record: Record | None) -> Solved | None:
    return Solved(record["cost"], node_from_record(record["tree"])) if record else None


def _race_record(race: Race) -> Recursion[Record]:
    entrants = []
    for entrant in race.entrants or ():
        entrants.append({name: getattr(entrant, name) for name in _PRICE})
        if entrant.groups is not None:
            entrants[-1] |= {"ended": entrant.ended, "groups": (groups := list[Record]())}
            for group in entrant.groups:
                groups.append((yield _race_record(group)))
    return {
        "answer": race.answer,
        "effort": race.effort,
        "best": _solved_record(race.best),
        "listed": race.listed,
        "guesses": None if race.entrants is None else entrants,
    }


def _fill_race(race: Race, record: Record) -> Recursion[Race]:
    race.answer, race.effort, race.listed = record["answer"], record["effort"], record["listed"]
    race.best = _solved(record["best"])
    if record["guesses"] is not None:
        race.entrants = []
        for saved in record["guesses"]:
            race.entrants.append(entrant := Entrant(*(saved[name] for name in _PRICE)))
            if "groups" in saved:
                entrant.ended, entrant.groups = saved["ended"], []
                for group in saved["groups"]:
                    entrant.groups.append((yield _fill_race(Race(), group)))
    return race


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


def upgraded(file: Record) -> Record:
    """The search in a file of any version, as this one would save it.

    Before version 3 there were narrowed searches in place of play-outs. The trees that they had
    found are with the proof, and the rest of them is of no use. Ties were broken without regard to
    the mean, so they are broken again.
    """
    if file["version"] >= 3:
        return dict(file["search"])
    old = _from_version_1(file["campaign"]) if file["version"] == 1 else file["search"]
    return {**old, "proving": True, "play_outs": None, "floor": None, "shortened": []}


def _from_version_1(old: Record) -> Record:
    """Version 1 had lists of fields in a fixed order, and either a round or the proof."""
    current, proving = old["contest"], old["proving"]
    return {
        "proof": _named_guesses(current if proving else [old["openers"], *current[1:]]),
        "closed": _columns([]),
        "nodes": old["nodes"],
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
