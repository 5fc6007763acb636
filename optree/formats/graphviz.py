"""A tree as a Graphviz drawing. A guess that can win, or a table's verdict, is filled in green."""

import textwrap
from collections.abc import Iterator
from itertools import count

from optree.model.cost_text import cost_text
from optree.model.tree import Tree
from optree.model.walk import Visit
from optree.stored.tree_file import claim
from optree.tables.key import Ending, key_of
from optree.tables.table import Table

_LINE = 32  # characters


def render(tree: Tree) -> str:
    is_key = isinstance(tree.problem.game, Table)
    font = "sans-serif" if is_key else "monospace"
    cost = cost_text(tree.cost, tree.problem)
    lines = [
        "digraph tree {",
        f"  label={_string(f'cost {cost}, {claim(tree)}')}; labelloc=t; rankdir=LR;",
        f'  node [shape=box, fontname="{font}"]; edge [fontname="{font}"];',
    ]
    numbers = count()

    def draw(visit: Visit) -> str:
        name, left = f"n{next(numbers)}", len(visit.candidates)
        label = visit.guess if left == 1 else f"{visit.guess}\n{left:,} left"
        fill = ", style=filled, fillcolor=palegreen" if visit.won else ""
        lines.append(f"  {name} [label={_string(label)}{fill}];")
        for reply, child in visit.next.items():
            lines.append(f"  {name} -> {draw(child)} [label={_string(reply)}];")
        return name

    if is_key:
        lines += _key_lines(tree)
    else:
        draw(tree.visit())
    return "\n".join([*lines, "}\n"])


def _key_lines(tree: Tree) -> Iterator[str]:
    for number, question in enumerate(key_of(tree), 1):
        yield f"  q{number} [label={_wrapped(question.text, question.cost)}];"
        for place, (outcome, to) in enumerate(question.outcomes.items()):
            name = f"q{to}"
            if isinstance(to, Ending):
                name = f"v{number}_{place}"
                style = f'style="filled,rounded", fillcolor={"palegreen" if to.settled else "pink"}'
                yield f"  {name} [label={_wrapped(to.verdict, to.remark)}, {style}];"
            yield f"  q{number} -> {name} [label={_wrapped(question.label(outcome))}];"


def _wrapped(text: str, remark: str = "") -> str:
    lines = textwrap.wrap(text, _LINE) + textwrap.wrap(remark and f"({remark})", _LINE)
    return _string("\n".join(lines))


def _string(text: str) -> str:
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("&", "&amp;")):
        text = text.replace(plain, escaped)
    return f'"{text}"'
