"""JSON whose objects nest to any depth. The json module stops at Python's recursion limit.

It still does all the work here, but on one object at a time where the whole is too deep for it.
"""

import json
import re
from functools import partial
from typing import Any

from optree.model.recursion import Recursion, unwind

_compact = partial(json.dumps, separators=(",", ":"))
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*"|[{}]')


def dumps(value: object) -> str:
    try:
        return _compact(value)
    except RecursionError:
        return unwind(_text(value))


def loads(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        return _from_the_inside_out(text)


def _text(value: object) -> Recursion[str]:
    parts = []
    if isinstance(value, dict):
        for key, item in value.items():
            parts.append(_compact(key) + ":" + (yield _text(item)))
        return "{" + ",".join(parts) + "}"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for item in value:
            parts.append((yield _text(item)))
        return "[" + ",".join(parts) + "]"
    return _compact(value)


def _from_the_inside_out(text: str) -> Any:
    """Parse each object as it closes. NaN, which JSON lacks, holds its place in the outer text."""

    def parsed(pieces: list[str], inner: list[Any]) -> Any:
        inner.reverse()
        return json.loads("".join(pieces), parse_constant=lambda _: inner.pop())

    unclosed: list[tuple[list[str], list[Any]]] = [([], [])]
    done = 0
    for token in _STRING_OR_BRACE.finditer(text):
        if token[0] == "{":
            unclosed[-1][0].append(text[done : token.start()] + "NaN")
            unclosed.append(([], []))
            done = token.start()
        elif token[0] == "}":
            pieces, inner = unclosed.pop()
            unclosed[-1][1].append(parsed([*pieces, text[done : token.end()]], inner))
            done = token.end()
    [(pieces, inner)] = unclosed
    return parsed([*pieces, text[done:]], inner)
