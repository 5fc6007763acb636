"""Measurements: a number as people write it, and a round threshold between two numbers."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from optree.errors import InputError
from optree.io.numbers import Cost, readings
from optree.io.text import quoted
from optree.tables.spelling import folded, in_usual_width
from optree.tables.trait import Trait

_WITH_A_UNIT = re.compile(r"(.*\d\.?)(\s*[%°$€£¥]?[^\W\d]*(?:/[^\W\d]+)?)")
_CURRENCIES = ("$", "€", "£", "¥")


def number_and_unit(text: str) -> tuple[str, str]:
    """Such as "4.5" and " mm". The first is empty if `text` is no number."""
    text = in_usual_width(text)
    if text.startswith(_CURRENCIES):
        text = f"{text[1:].lstrip()} {text[0]}"
    match = _WITH_A_UNIT.fullmatch(text)
    return (match[1], match[2]) if match and readings(match[1]) else ("", "")


def read_measure(text: str, trait: Trait) -> Fraction:
    """A value of a measure as a person types it. It need not be one of the table's."""
    number, unit = number_and_unit(text.strip())
    if not number or folded(unit) not in ("", folded(trait.unit)):
        example = trait.values[len(trait.values) // 2] + trait.unit
        raise InputError(
            f"{quoted(text)} is not a value of {quoted(trait.name)}, which is a number "
            f"such as {example}"
        )
    # Questions show a point for decimals, so that reading comes first.
    first, *others = readings(number)
    if others and "," in number:
        raise InputError(
            f"the comma in {quoted(text)} could mark decimals or thousands: "
            f"write {number.replace(',', '.')} or {number.replace(',', '')}"
        )
    return Fraction(first)


def round_between(low: Cost, high: Cost) -> Fraction:
    """The roundest number in the middle half of the gap, so that neither side is favoured."""
    middle, slack = Fraction(low + high) / 2, Fraction(high - low) / 4
    step = Fraction(10) ** math.ceil(
        math.log10(slack.numerator) - math.log10(slack.denominator) + 1
    )
    while True:
        for unit in (step, step / 2):
            if abs((nearest := round(middle / unit) * unit) - middle) <= slack:
                return nearest
        step /= 10


def decimal_text(number: Cost) -> str:
    """All the digits of a number that has a last one."""
    top, bottom = number.as_integer_ratio()
    places = next(places for places in range(bottom.bit_length()) if 10**places % bottom == 0)
    return f"{Decimal(f'{top * 10**places // bottom}e-{places}'):f}"
