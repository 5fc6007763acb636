"""A list in JSON, or a literal in the source code of Python, JavaScript and their like."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.io.rows import Row
from optree.io.text import note, quoted
from optree.words.wordlist.columns import is_heading, named_columns
from optree.words.wordlist.dates import is_date
from optree.words.wordlist.elsewhere import require_whole
from optree.words.wordlist.records import Listing, Source, has_letters, length

_MOST_FIELDS = 10  # of an object that wraps a list. A larger one maps words to something
_COMMENT = r"\#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)|```.*|\"\"\"(?s:.*?)(?:\"\"\"|\Z)"
_PREAMBLE = re.compile(rf"(?:\s|{_COMMENT})*+")
_CODE = re.compile(
    r"(?:import|from|export|default|const|let|var|val|final|static|public|package|type|interface)"
    r" .*[^\w\s]"
    r"|(?:from [\w.]+ )?import \w+(?: as \w+)?\n(?=(?s:.*)=)|[\w.$]+ *= *[\w.$]+ *[+|] *[\[{]"
    r"|[\"']use strict|[\w.$]+[\w \[\]]*(?::[^=\n]+)?=\s*(?:new \w+|[\w.]*\(|[\[{])"
)
_TOKEN = re.compile(
    rf"""(?P<comment>{_COMMENT})
    |(?P<string>[ub]?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'))
    |[`“‘](?P<quoted>[^`”’\n]*)[`”’]
    |(?P<mark>[][{{}}(),:;])
    |(?P<bare>(?:(?!//)[^][{{}}(),:;\s"'\#])+|\S)""",
    re.VERBOSE,
)
_REFERENCES = ("extend", "include", "import", "$ref", "next")
_CONSTANTS = {"true": "True", "True": "True"} | dict.fromkeys(("null", "None", "undefined"), "None")

# A value is text (numbers stay as they were written), a list, a tuple of keys with their values,
# True, False or None.
Value = Any


def is_literal(text: str) -> bool:
    start = _start(text)
    if text.startswith(("[", "{"), start):
        return True
    return bool(_CODE.match(text, start) and re.search(r"[\[{]|=\s*\(\s*['\"]", text))


def read_literals(text: str, path: FilePath) -> list[Listing]:
    """Each list that the file holds."""
    source = Source(path, "item")
    try:
        values = [json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=tuple)]
    except (ValueError, RecursionError):
        values = [_parsed(literal, line, path) for line, literal in _literals(text, path)]
        if len(values) > 1 and text.startswith(("[", "{"), _start(text)):
            values = [values]  # JSON Lines
    return [_listing(value, source) for value in values]


def _start(text: str) -> int:
    preamble = _PREAMBLE.match(text)
    return preamble.end() if preamble else 0


def _literals(text: str, path: FilePath) -> Iterator[tuple[int, str]]:
    """Each outermost literal that holds data, spelled as Python, with the line where it begins.

    Every bare word and number is quoted, and the commas that NumPy leaves out are put in.
    """
    only_data = text.startswith(("[", "{"), _start(text))
    parts: list[str] = []
    depth, line, counted, before, is_data = 0, 1, 0, "", False
    names: set[str] = set()  # the code's own, outside the literals
    tokens: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        kind, spelled = token.lastgroup or "", token[0]
        if kind == "comment":
            continue
        if not depth:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            assigned = before.endswith("=") or before in ("default", "return")
            if spelled in "[{" or (spelled == "(" and assigned):
                parts, depth, is_data, tokens = [spelled], 1, assigned or only_data, []
            elif only_data and spelled not in ",;":
                raise InputError(f"{path}, line {line}: {quoted(spelled)} is outside the brackets")
            elif kind == "bare":
                names.add(spelled.rstrip("="))
        elif kind == "mark":
            parts.append("," if spelled == ";" else spelled)
            depth += (spelled in "[{(") - (spelled in "]})")
            if not depth and is_data and len(parts) > 2:
                require_whole([*tokens, token], names, path)
                yield line, "".join(parts)
        else:
            is_data = is_data or kind != "bare"
            if kind != "string":
                spelled = _CONSTANTS.get(token[0]) or repr(token[kind])
            parts.append(f"{'' if parts[-1] in '[{(,:' else ','}{spelled.lstrip('ub')}")
        before = token[0]
        tokens.append(token)
    if depth:
        raise InputError(f"{path}, line {line} opens with {parts[0]} but does not close it")


def _parsed(literal: str, line: int, path: FilePath) -> Value:
    def value(node: ast.expr | None) -> Value:
        match node:
            case ast.Constant():
                return node.value
            case ast.List() | ast.Tuple() | ast.Set():
                return list(map(value, node.elts))
            case ast.Dict():
                return tuple(zip(map(value, node.keys), map(value, node.values), strict=True))
        raise SyntaxError

    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes that Python does not have
            return value(ast.parse(literal, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(
            f"{path}, line {line}: what begins here is not a plain list or mapping of words"
        ) from None


def _listing(value: Value, source: Source) -> Listing:
    if isinstance(value, tuple):
        if any(not isinstance(key, str) for key, _ in value):
            raise InputError(f"{source.path} has a key that is not a word")
        inner = _wrapped(value, source.path)
        return _mapping(value, source) if inner is None else _listing(inner, source)
    items = value if isinstance(value, list) else [value]
    if items and all(isinstance(item, tuple) for item in items):
        return _table(items, source)
    records = []
    for number, item in enumerate(items, 1):
        record = Row(number, item if isinstance(item, list) else [item])
        if not all(isinstance(cell, str) for cell in record.cells):
            raise InputError(f"{source.place(record)}: expected a word, or a word and its weight")
        if cells := [cell.strip() for cell in record.cells if cell.strip()]:
            records.append(Row(number, cells))
    return Listing(source, records)


def _wrapped(fields: tuple[tuple[str, Value], ...], path: FilePath) -> Value:
    """The list inside an object like {"words": [...]}, or None if its keys are the words."""
    inner = {key: value for key, value in fields if isinstance(value, list | tuple)}
    if not inner or len(fields) > _MOST_FIELDS:
        return None
    if len(inner) > 1:
        if any(map(is_heading, inner)) or len(set(map(len, inner))) > 1:
            names = ", ".join(map(quoted, inner))
            raise InputError(f"{path} holds several lists ({names}): save one in a file of its own")
        return None
    [(name, value)] = inner.items()
    for key, other in fields:
        leads_on = is_heading(key) or key.lower().startswith(_REFERENCES)
        if key != name and leads_on and isinstance(other, str) and has_letters(other):
            raise InputError(
                f"{path}: the field {quoted(key)} may add to the list {quoted(name)}, or be no "
                "part of it: save the whole list in a file of its own"
            )
    if fields[1:]:
        note(f"{path}: read the list {quoted(name)}, and ignored the other fields")
    return value


def _mapping(fields: tuple[tuple[str, Value], ...], source: Source) -> Listing:
    keys = [key for key, _ in fields]
    texts = [value for _, value in fields if isinstance(value, str)]
    all_text = bool(fields) and len(texts) == len(fields)
    if all_text and (all(map(is_date, keys)) or _are_numbered(keys, texts)):
        note(f"{source.path}: the values were read as words, and their keys were ignored")
        cells = [[text] for text in texts]
    elif any(map(looks_numeric, texts)):
        cells = [[key, value if isinstance(value, str) else ""] for key, value in fields]
    elif all_text and _could_be_words(texts):
        raise InputError(
            f"{source.path}: the words may be the keys, such as {quoted(keys[0])}, or the values, "
            f"such as {quoted(texts[0])}: save them as a list"
        )
    elif {True, False} <= {value for _, value in fields if isinstance(value, bool)}:
        unsure = next(key for key, value in fields if value is False)
        raise InputError(
            f"{source.path}: {quoted(unsure)} is marked false, so it may be in the list or left "
            "out: save the words as a list"
        )
    else:
        if any(value is not True for _, value in fields):
            note(f"{source.path}: the keys were read as words, and their values were ignored")
        cells = [[key] for key in keys]
    return Listing(source, [Row(*row) for row in enumerate(cells, 1)], labelled=True)


def _are_numbered(keys: list[str], texts: list[str]) -> bool:
    """Whether the keys only count the values, as 0, 1, 2 or day1, day2 do."""
    labels = {re.sub(r"\d+", "0", key) for key in keys}
    counts = len(labels) == 1 and "0" in min(labels) and not any(map(looks_numeric, texts))
    return counts and (_could_be_words(texts) or not _could_be_words(keys))


def _could_be_words(cells: list[str]) -> bool:
    """Whether they are of one length, have no spaces and mostly differ."""
    is_varied = len(set(cells)) > len(cells) / 2
    return is_varied and len(set(map(length, cells))) == 1 and " " not in "".join(cells)


def _table(items: list[tuple[tuple[Value, Value], ...]], source: Source) -> Listing:
    """Objects such as {"date": ..., "word": ...} are rows, and their keys are the header."""
    objects = [{str(key): value for key, value in item} for item in items]
    names = list(dict.fromkeys(key for item in objects[:100] for key in item))
    rows = [
        Row(number, [_as_cell(item.get(name)) for name in names])
        for number, item in enumerate(objects, 1)
    ]
    return named_columns(Row(1, names), rows, source)


def _as_cell(value: Value) -> str:
    """True and false become marks, which cannot be taken for words."""
    if isinstance(value, bool):
        return "✓" if value else "✗"
    return value if isinstance(value, str) else ""
