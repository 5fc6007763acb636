"""The pinned commands that answer differently on purpose. Each has its step in CHANGELOG.md."""

from typing import NamedTuple

from tests.release.transcript import LISTS


class Break(NamedTuple):
    exit: int  # its exit status today
    upgrade_step: str  # some words of that step
    same_as: str | None = None  # a command that gives today what the release gave


BREAKS = {
    "solve --table mower.csv --json": Break(
        2,
        "A table stops at a column like an id",
        "solve --table mower.csv --json --categories Cases",
    ),
    f"import tree.tree {LISTS}": Break(0, "`import` without `-o` no longer stops"),
}
