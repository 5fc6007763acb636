"""The lists that follow from a rule: codes, primes and equations. Each is returned sorted."""

import math
from collections.abc import Iterator
from itertools import permutations, product

# The value of an unfinished sum is (closed + term) / divisor, where `*` and `/` act on the term.
_Sum = tuple[int, int, int]


def codes(symbols: str, length: int, *, repeats: bool = True) -> list[str]:
    """Every row of `length` symbols."""
    rows = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return sorted(map("".join, rows))


def primes(digits: int) -> list[str]:
    """The primes with that many digits."""
    end = 10**digits
    composite = bytearray(end)
    for factor in range(2, math.isqrt(end) + 1):
        if not composite[factor]:
            composite[factor**2 :: factor] = b"\1" * len(range(factor**2, end, factor))
    return [str(number) for number in range(max(2, end // 10), end) if not composite[number]]


def equations(length: int, *, wide: bool = False) -> list[str]:
    """Nerdle's equations: positive numbers joined by + - * / that equal a whole number.

    The arithmetic is exact and has the usual precedence. Only the result may be 0. If `wide`, any
    number may be 0 or have leading zeros, and the result may be negative.
    """
    found: list[str] = []
    for width in range(1, length - 3):
        lowest = 1 - 10 ** (width - 1) if wide else 10 ** (width - 1) if width > 1 else 0
        results, room = range(lowest, 10**width), length - width - 1
        for digits in range(1, room - 1):
            for first in _numbers(digits, wide):
                sides = _endings(f"{first:0{digits}}", (0, first, 1), room - digits, results, wide)
                found += (f"{side}={result:0{width}}" for side, result in sides)
    return sorted(found)


def _endings(
    text: str, so_far: _Sum, room: int, results: range, wide: bool
) -> Iterator[tuple[str, int]]:
    """The left sides that go on from `text` with `room` more characters, and their results."""
    for sign in "+-*/":
        for digits in range(1, room - 2):
            for number in _numbers(digits, wide, sign):
                longer, value = f"{text}{sign}{number:0{digits}}", _apply(so_far, sign, number)
                yield from _endings(longer, value, room - digits - 1, results, wide)
        last = _numbers(room - 1, wide, sign)
        # The value moves one way as the last number grows, so the two ends show its whole reach.
        ends = _floor(_apply(so_far, sign, last[0])), _floor(_apply(so_far, sign, last[-1]))
        if max(ends) >= results.start and min(ends) < results.stop:
            for number in last:
                closed, term, divisor = _apply(so_far, sign, number)
                result, remainder = divmod(closed + term, divisor)
                if not remainder and result in results:
                    yield f"{text}{sign}{number:0{room - 1}}", result


def _apply(so_far: _Sum, sign: str, number: int) -> _Sum:
    closed, term, divisor = so_far
    if sign == "*":
        return closed, term * number, divisor
    if sign == "/":
        return closed * number, term, divisor * number
    return closed + term, (number if sign == "+" else -number) * divisor, divisor


def _floor(value: _Sum) -> int:
    return (value[0] + value[1]) // value[2]


def _numbers(digits: int, wide: bool, after: str = "") -> range:
    """The numbers that may be written with that many digits after that sign."""
    return range(int(after == "/") if wide else 10 ** (digits - 1), 10**digits)
