"""The weight beside each word of a list, read exactly: 0.58, 58%, 1200, 1/3 or 1e-5."""

import re
from collections.abc import Sequence
from fractions import Fraction

from optree.errors import InputError
from optree.text import quoted
from optree.weights import INF, Cost, exact, parse_cost

_EDGES = ' \t\u00a0,;|"'
_NUMERIC = re.compile(r"[-+−]?[.,]?\d[\d.,/'’_ \u00a0\u202f]*(e[-+]?\d+)?\s?%?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_GROUP_MARK = re.compile(r"(?<=\d)['’_\u00a0\u202f](?=\d{3}(?!\d))")


def looks_like_weight(rest: str) -> bool:
    """Whether the rest of a line is meant as one number."""
    return bool(_NUMERIC.fullmatch(rest.strip(_EDGES)))


def read_weights(entries: Sequence[tuple[str, str, str]]) -> dict[str, Cost]:
    """Each word's weight. An entry is a place, a word, and the rest of its line."""
    numbers = [_number(*entry) for entry in entries]
    comma = _comma_meaning([number.rstrip("% \u00a0\u202f") for number in numbers])
    weights: dict[str, Cost] = {}
    for (place, word, _), number in zip(entries, numbers, strict=True):
        digits = number.rstrip("% \u00a0\u202f")
        if "," in digits:
            if comma is None:
                raise InputError(
                    f"{place}: the comma in {quoted(number)} could mark decimals or thousands: "
                    "write weights like 0.58 or 1200"
                )
            digits = digits.replace(",", comma)
        try:
            weight = parse_cost(digits)
        except InputError:
            weight = INF
        if weight == INF:
            raise InputError(f"{place}: the weight {quoted(number)} is not a number of 0 or more")
        if number.endswith("%"):
            weight = exact(Fraction(weight) / 100)
        if weights.setdefault(word, weight) != weight:
            raise InputError(f"{place}: {word} is listed again, with another weight")
    return weights


def _number(place: str, word: str, rest: str) -> str:
    number = rest.strip(_EDGES)
    if not number:
        raise InputError(f"{place}: {word} has no weight, but other words have one")
    if "," in number and rest.lstrip('" ').startswith(",") and f'"{number}"' not in rest:
        raise InputError(f"{place}: expected a word and one weight, but there are more columns")
    return _GROUP_MARK.sub("", number)


def _comma_meaning(numbers: list[str]) -> str | None:
    """What to put for a comma: "." if it marks decimals, "" if thousands, None if unclear."""
    with_comma = [number for number in numbers if "," in number]
    has_point = any("." in number for number in numbers)
    if not all(map(_GROUPED.fullmatch, with_comma)):
        return None if has_point else "."
    return "" if has_point or any(number.count(",") > 1 for number in with_comma) else None
