"""A table's tree as a numbered key in Markdown."""

import re

from optree.model.tree import Tree
from optree.tables.key import Ending, key_facts, key_of, key_title
from optree.tables.table import Table

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|(?<=:)/|(?<=www)\.|@")


def render(tree: Tree) -> str:
    """Numbers are written out, as Markdown's own lists may be numbered afresh."""
    key, table = key_of(tree), Table.of(tree.problem)
    lines = [f"# {_text(key_title(table))}", "", _text(" ".join(key_facts(tree)))]
    for number, question in enumerate(key, 1):
        cost = question.cost and f" ({question.cost})"
        lines += ["", f"### {number}. {_text(question.text)}{cost}", ""]
        for outcome, to in question.outcomes.items():
            lines.append(
                f"- {outcome and f'**{_text(question.label(outcome))}**: '}{_destination(to)}"
            )
    return "\n".join([*lines, ""])


def _destination(to: int | Ending) -> str:
    if isinstance(to, int):
        return f"go to {to}"
    return f"*{_text(to.verdict)}*" + (to.remark and f" ({_text(to.remark)})")


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
