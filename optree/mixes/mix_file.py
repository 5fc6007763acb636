"""The optree-mix file. docs/reference/formats.md describes it."""

from typing import Any, NamedTuple

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import Cost, cost_to_json, parse_cost
from optree.mixes.mix import Choice, Mix
from optree.stored.problem_record import problem_from_record, problem_record
from optree.stored.records import compact, in_lines
from optree.stored.strict_json import field, list_field, naming
from optree.words.game import Game

FORMAT = "optree-mix"
VERSION = 1


class MixFile(NamedTuple):
    """What a file says, not yet checked."""

    mix: Mix
    upper: Cost


class HoldsMix(InputError):
    """A file was read for a tree, and holds a mix. A reader that can use it takes `file`."""

    def __init__(self, path: FilePath, file: MixFile) -> None:
        super().__init__(f"{path} is a mix of trees: only optree check, play and compare read it")
        self.file = file


def parse(record: object) -> MixFile:
    mix = mix_from_record(record := versioned(record, FORMAT, VERSION))
    with naming('"upper"'):
        return MixFile(mix, parse_cost(field(record, "upper", int, str)))


def render(mix: Mix, upper: Cost) -> str:
    return render_with({"format": FORMAT, "version": VERSION, "upper": cost_to_json(upper)}, mix)


def render_with(header: dict[str, Any], mix: Mix) -> str:
    """One line for each field, and one for each position."""
    header = header | problem_record(mix.problem) | {"shuffled": mix.shuffled}
    lines = ",\n".join(map(compact, mix.positions))
    return in_lines(header, f'"positions": [\n{lines}\n]')


def versioned(record: object, name: str, version: int) -> dict[str, Any]:
    """The record, if it is of this format and version."""
    if not isinstance(record, dict) or record.get("format") != name:
        raise InputError(f'it lacks "format": "{name}"')
    if (found := field(record, "version", int)) != version:
        advice = "upgrade optree" if found > version else "the file is damaged"
        raise InputError(f"this optree reads version {version} of {name}, not {found}: {advice}")
    return record


def mix_from_record(record: dict[str, Any]) -> Mix:
    if type(record.get("shuffled")) is not bool:
        raise InputError('"shuffled" must be true or false')
    positions = tuple(
        tuple(_choice(item, number) for item in items)
        for number, items in enumerate(list_field(record, "positions", list))
    )
    if not positions:
        raise InputError('"positions" is empty')
    problem = problem_from_record(record)
    game = Game.of(problem, "a mix of trees")
    if record["shuffled"] and not game.rules.has_pegs:
        raise InputError('only a peg game can be "shuffled"')
    return Mix(problem, positions, record["shuffled"])


def _choice(item: object, number: int) -> Choice:
    is_triple = isinstance(item, list) and [*map(type, item)] == [int, str, dict]
    if not (isinstance(item, list) and is_triple and {*map(type, item[2].values())} <= {int}):
        raise InputError(f"position {number}: each choice must be [weight, guess, {{reply: next}}]")
    return Choice(*item)
