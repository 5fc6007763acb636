"""JSON that is refused, with the place, if it could be read in more than one way."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from optree.errors import InputError
from optree.io.numbers import Cost, parse_cost
from optree.io.text import quoted, shown
from optree.model.weights import MOST_GUESSES

TOO_DEEP = f"the tree is deeper than the limit of {MOST_GUESSES} guesses"
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


class _Repeated(str):
    """Stands for an object that has this key twice."""


def parse_json(text: str) -> Any:
    repeats = False

    def as_object(pairs: list[tuple[str, Any]]) -> object:
        nonlocal repeats
        record: dict[str, Any] = {}
        for key, value in pairs:
            if key in record:
                repeats = True
                return _Repeated(key)
            record[key] = value
        return record

    try:
        value = json.loads(text, object_pairs_hook=as_object)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut else f"damaged JSON ({error.msg})"
        raise InputError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except UnicodeEncodeError:
        raise InputError("a string holds half of a surrogate pair") from None
    except ValueError:
        raise InputError("a number has thousands of digits") from None
    if repeats:
        _refuse_repeat(value)
    return value


def field(record: dict[str, Any], key: str, *kinds: type | None) -> Any:
    """`record[key]`, which must be of one of these kinds. None lets it be null or absent."""
    value = record.get(key)
    if type(value) in kinds or (value is None and None in kinds):
        return value
    if key not in record:
        raise InputError(f'"{key}" is missing')
    raise InputError(f'"{key}" must be {_either(kinds)}')


def list_field(record: dict[str, Any], key: str, *kinds: type) -> list[Any]:
    """`record[key]`, which must be a list whose items are of these kinds."""
    items: list[Any] = field(record, key, list)
    if any(type(item) not in kinds for item in items):
        raise InputError(f'each item of "{key}" must be {_either(kinds)}')
    return items


def cost_field(record: dict[str, Any], key: str, *kinds: type | None) -> Cost | None:
    value = field(record, key, *kinds)
    with naming(f'"{key}"'):
        return None if value is None else parse_cost(value)


def base64_field(record: dict[str, Any], key: str) -> bytes:
    text = field(record, key, str)
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise InputError(f'"{key}" is not base64') from None


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _either(kinds: tuple[type | None, ...]) -> str:
    return " or ".join(_KINDS[kind] for kind in kinds if kind)


def _refuse_repeat(document: object) -> None:
    stack: list[tuple[object, str]] = [(document, "")]
    while stack:
        value, place = stack.pop()
        if isinstance(value, _Repeated):
            raise InputError(f"the key {quoted(value)} appears twice in {place[1:] or 'the file'}")
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            stack += [(item, f"{place}.{shown(str(key))}") for key, item in items]
