"""Exact numbers, and how they are read and written. The only float is infinity."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from optree.errors import InputError
from optree.io.text import quoted

Cost = int | Fraction | float
INF = math.inf

_NUMBER = re.compile(
    r"\+?(\d{1,2000}(/\d{1,2000})?|(\d{1,60}(\.\d{0,400})?|\.\d{1,400})(e[-+]?[0-3]?\d{1,2})?)"
)
_LOOKS_NUMERIC = re.compile(r"[-+−]?[.,]?\d[\d.,/'’_\s]*(e[-+]?\d+)?\s?%?", re.IGNORECASE)
_GROUP_MARK = re.compile(r"(?<=\d)['’_\s](?=\d{3}(?!\d))")
_GROUPED = re.compile(r"\+?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SWAP_MARKS = str.maketrans(",.", ".,")


def exact(value: Cost) -> Cost:
    """The same number, as an int if it is whole."""
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def parse_cost(value: Cost | str) -> Cost:
    """Read `3`, `2.1`, `7/3` or `inf`. A float means the decimal that it prints as."""
    text = str(value).strip().lower()
    if text in ("inf", "infinity", "∞"):
        return INF
    if not _NUMBER.fullmatch(text) or re.search(r"/0+$", text):
        raise InputError(f"{text[:40]!r} is not a number of 0 or more, a fraction or inf")
    return exact(Fraction(text))


def looks_numeric(text: str) -> bool:
    """Whether `text` is meant as one number, in any country's spelling."""
    return bool(_LOOKS_NUMERIC.fullmatch(text))


@lru_cache(2**16)
def readings(text: str) -> tuple[Cost, ...]:
    """The values that a decimal number of either sign may have: -4.0 has one, and 1,200 has two."""
    if not looks_numeric(text) or "/" in text or "%" in text:
        return ()
    sign, digits = -1 if text[0] in "-−" else 1, text.lstrip("-−")
    values = (_number(digits), _number(digits.translate(_SWAP_MARKS)))
    return tuple({sign * value: None for value in values if value is not None})


def read_numbers(
    column: Sequence[tuple[str, str]], role: str, *, typed: bool = False
) -> list[Cost]:
    """A column of finite numbers of 0 or more, such as 0.58, 58%, 1/3, 1e-5 or 1.200,5.

    Each comes after its place, for messages, which call it `role`. The column as a whole shows
    whether a point or a comma marks decimals. If they are `typed`, as numbers are in Python and
    JSON, a point does.
    """
    texts = {text for _, text in column}
    pointed = {text: _number(text) for text in texts}
    swapped = {text: _number(text.translate(_SWAP_MARKS)) for text in texts if _has_marks(text)}
    if typed:
        swapped = {text: value for text, value in swapped.items() if "," in text}
    differing = [
        (place, text) for place, text in column if swapped.get(text, pointed[text]) != pointed[text]
    ]
    for place, text in column:
        if pointed[text] is None and swapped.get(text) is None:
            raise InputError(f"{place}: the {role} {quoted(text)} is not a number of 0 or more")
    by_point, by_comma = None not in pointed.values(), None not in swapped.values()
    if by_point == by_comma and differing:
        for place, text in differing:
            if "," in text:
                raise InputError(
                    f"{place}: the comma in {quoted(text)} could mark decimals or thousands: "
                    f"write each {role} like 0.58 or 1200"
                )
        place, text = differing[0]
        if not by_point:
            raise InputError(f"{place}: the {role}s mix decimal points and thousands points")
        raise InputError(
            f"{place}: the point in {quoted(text)} could mark decimals or thousands: "
            f"write {text.replace('.', '')} for thousands, or {_with_a_zero(text)} for decimals"
        )
    value_of = pointed if by_point else pointed | swapped
    numbers = [value_of[text] or 0 for _, text in column]
    _require_one_scale(column, numbers, role)
    return numbers


def _with_a_zero(text: str) -> str:
    return re.sub(r"\.\d+", r"\g<0>0", text)


def _require_one_scale(
    column: Sequence[tuple[str, str]], numbers: Sequence[Cost], role: str
) -> None:
    """Beside 50%, 30 may be thirty or have lost its sign.

    Shares that add up to 1 are clear. So are plain numbers on both sides of the percentages' range:
    one above 100 has lost no sign, and one below 1 shows that values as small as 50% belong.
    """
    percent = next((text for _, text in column if text.endswith("%")), None)
    bare = {
        cell: number
        for cell, number in zip(column, numbers, strict=True)
        if number and not cell[1].endswith("%") and "/" not in cell[1]
    }
    if percent and bare and sum(numbers) != 1:
        place, text = next(iter(bare))
        if min(bare.values()) >= 1 or max(bare.values()) <= 100:
            raise InputError(
                f"{place}: beside {quoted(percent)}, the {role} {quoted(text)} could be a "
                f"percentage or not: write every {role} with a % sign, or none"
            )


def _has_marks(text: str) -> bool:
    return "." in text or "," in text


def _number(text: str) -> Cost | None:
    """The value of `text` if points mark decimals and commas thousands."""
    digits = _GROUP_MARK.sub("", text).removesuffix("%").strip()
    try:
        number = parse_cost(digits.replace(",", "") if _GROUPED.fullmatch(digits) else digits)
    except InputError:
        return None
    if number == INF:
        return None
    return exact(Fraction(number) / 100) if text.endswith("%") else number


def cost_to_json(cost: Cost | None) -> int | str | None:
    """Whole costs are JSON integers. Any other is a string, such as "7/3" or "inf"."""
    if cost is None:
        return None
    cost = exact(cost)
    return cost if isinstance(cost, int) else str(cost)
