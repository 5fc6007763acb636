"""A list in source code that has some of its words elsewhere. The code is never run."""

import re
from collections.abc import Collection, Iterator, Sequence

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.text import quoted

_SPREAD = re.compile(r"\.\.\.|…|\*")
_NAME = re.compile(r"(?!(?:true|false|null|none|undefined|nan|inf)\Z)[a-z_$][\w$.]*", re.IGNORECASE)
_CHANGE = r"\.(?:concat|union|push|unshift|append|extend|add|update|insert|remove)\b"
_JOINED_BEFORE = re.compile(rf"[\w$.)]+\s*(?:[+|]=?|{_CHANGE}\()\s*\Z")
_JOINED_AFTER = re.compile(rf"[ \t)]*[-+|] *[\w$.(]+|\s*{_CHANGE}[\w$.(]*")
_ASSIGNED = re.compile(r"([\w$]+)\s*(?::[^=\n]*)?=[^=\n]*\Z")
_NEARBY = 200  # characters before a literal, in which its name is looked for


def require_whole(tokens: Sequence[re.Match[str]], names: Collection[str], path: FilePath) -> None:
    """`tokens` run from a literal's first bracket to its last, and `names` are the code's own."""
    for found in (*_inside(tokens, names), *_around(tokens[0], tokens[-1])):
        line = found.string.count("\n", 0, found.start()) + 1
        raise InputError(
            f"{path}, line {line}: at {quoted(found[0].strip())}, another list's words are "
            "missing, as code is not run: save the whole list in a file of its own"
        )


def _inside(tokens: Sequence[re.Match[str]], names: Collection[str]) -> Iterator[re.Match[str]]:
    """Spreads, and names that stand for something. Words without quotes are words."""
    has_quotes = any(token.lastgroup in ("string", "quoted") for token in tokens)
    brackets: list[str] = []
    for token in tokens:
        if token.lastgroup == "mark" and token[0] in "[{(":
            brackets.append(token[0])
        elif token.lastgroup == "mark" and token[0] in "]})":
            brackets.pop()
        elif token.lastgroup == "bare":
            is_item = brackets[-1] != "{" and _NAME.fullmatch(token[0])
            if _SPREAD.match(token[0]) or (is_item and (has_quotes or token[0] in names)):
                yield token


def _around(first: re.Match[str], last: re.Match[str]) -> Iterator[re.Match[str]]:
    """What joins the literal to another list, and what changes it later by its name."""
    text, nearby = first.string, max(0, first.start() - _NEARBY)
    found = [
        _JOINED_BEFORE.search(text, nearby, first.start()),
        _JOINED_AFTER.match(text, last.end()),
    ]
    if name := _ASSIGNED.search(text, nearby, first.start()):
        change = rf"(?<![\w$.]){re.escape(name[1])}(?: *[+|]=? *[\w$.]+|{_CHANGE})"
        found.append(re.compile(change).search(text, last.end()))
    return filter(None, found)
