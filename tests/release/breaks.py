"""The pinned commands that answer differently on purpose. Each has its step in CHANGELOG.md."""

from typing import NamedTuple

from tests.release.transcript import LISTS, PLANTS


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
    f"solve {PLANTS} --json --weights minimax --after flower:red": Break(
        0,
        "Named weights for a table are longer",
        f"solve {PLANTS} --json --weights 1,5,inf --after flower:red",
    ),
}
