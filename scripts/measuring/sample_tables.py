"""Tables that the benchmark and the tests make for themselves."""

import random
from itertools import combinations, permutations, product
from string import ascii_lowercase

from optree import Table

Weighing = tuple[tuple[int, ...], tuple[int, ...]]


def yes_no_records(
    rows: int, tests: int, share: float, rng: random.Random
) -> list[dict[str, object]]:
    return [
        {"name": f"r{row}", **{f"t{test}": rng.random() < share for test in range(tests)}}
        for row in range(rows)
    ]


def yes_no_table(rows: int, tests: int, share: float, seed: int = 0, targets: int = 0) -> Table:
    """Each cell is yes with this chance. With `targets`, each row has a random one of so many."""
    rng = random.Random(seed)
    records = yes_no_records(rows, tests, share, rng)
    if not targets:
        return Table.from_records(records)
    return Table.from_records(
        [r | {"kind": rng.randrange(targets)} for r in records], target="kind"
    )


def sorting_records(items: int) -> list[dict[str, object]]:
    """Each order of some items is a row, and each comparison of two of them is a test."""
    pairs, names = list(combinations(range(items), 2)), ascii_lowercase
    return [
        {"order": "".join(names[item] for item in order)}
        | {f"{names[a]}<{names[b]}": order.index(a) < order.index(b) for a, b in pairs}
        for order in permutations(range(items))
    ]


def coins_table(coins: int) -> Table:
    """One coin is lighter or heavier. The tests are all weighings with as many on each side."""
    weighings = [
        (left, right)
        for size in range(1, coins // 2 + 1)
        for left in combinations(range(coins), size)
        for right in combinations([c for c in range(left[0], coins) if c not in left], size)
    ]

    def tilt(weighing: Weighing, fake: tuple[int, ...]) -> int:
        coin, sign = fake
        return sign * ((coin in weighing[0]) - (coin in weighing[1]))

    return Table.from_objects(product(range(coins), (-1, 1)), weighings, outcome=tilt)
