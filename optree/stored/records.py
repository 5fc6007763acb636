"""What a kind of problem supplies to optree's files, and the parts that both kinds write."""

import json
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Protocol

from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.tree import Node, Tree

Record = dict[str, Any]


class Records(Protocol):
    """How one kind of problem is written as JSON, and read. Bad fields raise InputError."""

    def game_record(self, game: Any) -> Record:
        """The whole game, so that the file needs no other."""

    def game_from(self, record: Record, file: Record) -> AnyGame:
        """`file` is the whole object that holds the game's record."""

    def migrated(self, file: Record) -> Record:
        """A tree file of any version, as this one would write it."""

    def earlier_form(self, problem: Problem) -> tuple[Problem, Callable[[Record], Record]] | None:
        """The problem as older checkpoints record it, if that differs, and what mends one."""

    def tree_version(self, game: Any) -> int:
        """The oldest version of the tree file that can hold this game."""

    def tree_text(self, tree: Tree) -> str:
        """The last field of a tree file, with its key."""

    def root_from(self, record: Record, problem: Problem) -> Node | None:
        """The tree in that field."""


def records_for(game: AnyGame | type[AnyGame]) -> Records:
    records: Records = resolve_name(game.parts.records)()
    return records


def records_in(game_record: Record) -> Records:
    """Those of the kind that a stored game is of."""
    is_table = game_record.get("rules") == "tests" and "name" not in game_record
    kind = resolve_name("optree.tables.table:Table" if is_table else "optree.words.game:Game")
    return records_for(kind)


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def in_lines(header: Record, last_field: str) -> str:
    """A file's text: a line for each field of the header, and then a field that is laid out."""
    fields = "".join(f'"{key}": {compact(value)},\n' for key, value in header.items())
    return f"{{\n{fields}{last_field}\n}}\n"
