"""Weights for a table: how deep its trees may be, and how the costs of tests come in."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.io.numbers import INF, Cost
from optree.model.kind import Row
from optree.model.weights import COST_BITS, DEEPEST, TooManyBits, Weights

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from optree.tables.table import Table
    from optree.tables.trait import Trait


def named_weights(
    table: Table, name: str, limit: int | None, after: Sequence[Row], start: Sequence[str]
) -> Weights:
    """Without a `limit`, they rule out no tree that might be the best.

    A vector ends at `DEEPEST` tests. If a tree could be deeper, a row that is unsettled there pays
    the least that it would pay by going on. No tree then costs more than it truly does, so a best
    tree that settles every row is the best of all. `require_within_limit` refuses any other.
    With uncertain cells the vector ends in inf, and it is the search that keeps clear of its end.
    """
    needed = enough_tests(table, after, start)
    depth = min(needed, DEEPEST) if limit is None else limit
    if not 1 <= depth <= DEEPEST:
        raise InputError(f"a tree for a table is 1 to {DEEPEST:,} tests deep, not {depth}")
    left = table.fitting(after) or table.answers  # a position with none is refused later
    forced = _forced_tests(after, start)
    is_cut = limit is None and needed > DEEPEST
    if is_cut and len(after) + _least_depth(table, left) > DEEPEST:
        raise InputError(f"this table needs more than the limit of {DEEPEST:,} tests in a row")
    key, _, number = name.strip().lower().partition(":")
    if key == "minimax" and not number:
        is_limited = limit is not None and limit < needed
        values = _minimax(
            table, left, depth, len(after), forced, is_cut=is_cut, is_limited=is_limited
        )
        return Weights(values, key, unlimited=limit is None)
    if key == "within" and limit is None and number.isdecimal():
        depth = max(depth, min(int(number[:9]), DEEPEST))
    # With no limit nothing need be lost, and a weight for a loss would take bits from the shares.
    never_loses = limit is None and not table.is_certain
    total = _total(table) if key == "fewest-losses" and not never_loses else 1
    named = Weights.parse(name, answers=total, max_guesses=depth, most=DEEPEST)
    if named.name is None or limit is not None:
        return named
    *values, loss = named.values
    if never_loses:
        loss = INF
    elif is_cut and key != "within":
        fits = _best_tree_fits(table, left, DEEPEST - forced)  # then inf gives better bounds
        loss = INF if fits else DEEPEST + min(1, *(test.cost for test in table.tests.values()))
    elif is_cut:
        # The greedy tree can finish any position that is late already.
        fits = max(int(number), forced) + greedy_depth(table, left, left) <= DEEPEST
        loss = INF if fits else 1
    return Weights([*values, loss], named.name, unlimited=True)


def enough_tests(table: Table, after: Sequence[Row], start: Sequence[str]) -> int:
    """A test that splits a position takes off a set of twins, and splits nothing again.

    A forced test may be idle. With no `start`, `rank` and `openers` can still force the next one.
    If that repeats a row of `after`, the caller gives it as `start`.
    """
    forced = [*(row.guess for row in after), *start]
    repeats = len(forced) - len(set(forced))
    if not table.is_certain:  # a test of uncertain cells may leave every row on one of its sides
        return len(table.guesses) + repeats
    took_rows_off = after and len(table.fitting(after)) < len(table.answers)
    idle = len(forced) if took_rows_off else _forced_tests(after, start)
    return min(len(table.twins) - 1 + idle, len(table.guesses) + repeats)


def is_cut_short(weights: Weights) -> bool:
    """Whether they may end at `DEEPEST` only because a vector can be no longer."""
    return weights.unlimited and weights.max_guesses == DEEPEST


def too_deep() -> InputError:
    return InputError(
        f"a tree for this table may need more than the limit of {DEEPEST:,} tests in a row: "
        f"--max-guesses {DEEPEST} looks only among those that do not"
    )


def require_within_limit(weights: Weights, turns: Mapping[str, int | None] | None) -> None:
    """Refuse what `DEEPEST` has cut short. `turns` are a tree's, or None if there can be none."""
    if is_cut_short(weights) and (turns is None or None in turns.values()):
        raise too_deep()


def require_priced(table: Table, weights: Weights, turns: Mapping[str, int | None]) -> None:
    """Refuse a tree that ends so early that minimax's weights cannot tell it from a better one."""
    worst = max((turn or 0 for row, turn in turns.items() if table.weight_of[row]), default=0)
    if weights.name == "minimax" and worst and weights.of(worst) == 0:
        raise InputError(
            f"minimax for this table needs costs past {COST_BITS} bits. It has a tree with a worst "
            f"case of {worst}, so try again with --max-guesses {worst}"
        )


def even_rise(weights: Weights, table: Table) -> Cost:
    """What one more test adds to a row's weight. A test's cost is a multiple of that."""
    # Past the deepest test, the last weight stands for the cheapest test: see `named_weights`.
    finite = list(takewhile(lambda weight: weight != INF, weights.values[:DEEPEST]))
    rises = {late - early for early, late in pairwise(finite)} or {*finite} or {1}
    rise = min(rises)
    # With one row that counts, these rise evenly by chance, and a dear test would outweigh a loss.
    prices_a_loss = weights.name == "fewest-losses" and weights.values[-1] != INF
    if len(rises) > 1 or rise <= 0 or not weights.rising or prices_a_loss:
        raise InputError(
            "costs for tests need weights that rise evenly, such as 1,2,3,inf, and "
            f"{weights.name or 'this list'} does not: a row then pays for each test that it "
            "meets, where these weights price only how many it meets"
        )
    if finite and finite[0] + rise * (min(test.cost for test in table.tests.values()) - 1) < 0:
        raise InputError("with these weights the cheapest test would cost less than nothing")
    return rise


def _total(table: Table) -> int:
    """The mass of all the rows, in units of the least share that a row can end with."""
    return sum(table.whole_weight_of.values()) * table.share_unit.denominator


def _forced_tests(after: Sequence[Row], start: Sequence[str]) -> int:
    return len(after) + max(1, len(start))


def _minimax(
    table: Table,
    left: Sequence[str],
    depth: int,
    done: int,
    forced: int,
    *,
    is_cut: bool,
    is_limited: bool,
) -> list[Cost]:
    """Each test outweighs all the rows on the test before, as far as 127 bits allow.

    If they do not reach, the weights rise up to a depth that the greedy tree meets after any first
    test, so no best tree has a row that counts beyond it. Rows of prior 0 do not count, and must
    stay free to go deeper. The first depths, which are of least account, then have the weight 0.
    """
    total, steps = _total(table), 1
    while steps <= depth and total * (total + 1) ** steps < 2**COST_BITS:
        steps += 1
    if steps >= depth and not is_cut:
        return [*((total + 1) ** power for power in range(depth)), INF]
    weighty = [row for row in left if table.weight_of[row]] or left
    last = min(depth, forced + greedy_depth(table, left, weighty))
    if is_limited and last < depth < forced + greedy_depth(table, left, left):
        last = depth  # the user's limit may forbid the greedy tree, for the rows of prior 0
    has_tail = len(weighty) < len(left) and (last < depth or is_cut)
    free = max(0, last + has_tail - steps)
    # Priors can be rounded to make room. Without any, the search shows if too few were priced.
    may_round = table.answer_weights and table.is_certain  # shares take bits that no rounding frees
    if free and may_round and free >= done + _least_depth(table, weighty):
        raise TooManyBits(
            f"minimax for this table needs costs past {COST_BITS} bits: look for the least "
            "--max-guesses that is feasible instead"
        )
    values = [0] * free + [(total + 1) ** power for power in range(last - free)]
    beyond = (total + 1) ** (last - free) if has_tail else INF
    may_not_fit = is_cut and has_tail and last + greedy_depth(table, left, left) > depth
    return [*values, *[beyond] * (depth - last), beyond if may_not_fit else INF]


def _best_tree_fits(table: Table, left: Sequence[str], room: int) -> bool:
    """Whether some tree of the least average cost is sure to need at most `room` tests.

    No position of it costs more than the greedy tree would. So at most half of its mass goes on
    to pay twice the greedy tree's worst case, and only so many halvings leave any mass. The greedy
    tree can finish the rows of prior 0. A path has no test twice, so any number of the cheapest
    tests may be counted once each, and the others by what they cost.
    """
    costs, greedy = (
        sorted(test.cost for test in table.tests.values()),
        greedy_depth(table, left, left),
    )
    masses = [mass for row in left if (mass := table.whole_weight_of[row])] or [1]
    halvings = (sum(masses) // min(masses)).bit_length()
    return any(
        cheaper + halvings * -(-2 * greedy * costs[-1] // cost) + greedy <= room
        for cheaper, cost in enumerate(costs[:room])
        if cost
    )


def greedy_depth(table: Table, left: Sequence[str], counted: Collection[str]) -> int:
    """The worst case of the `counted` rows, if each test is chosen for the smallest largest group.

    The same tree settles any part of `left` in as many tests or fewer. With uncertain cells a part
    may not be allowed the same tests, so this counts those that find out every trait's value.
    """
    if not table.is_certain:
        return sum(map(_tests_to_find_out, table.traits.values()))
    import numpy as np

    present, counted = set(left), set(counted)
    sets = [twins for twins in table.twins if twins[0] in present]
    rows = [twins[0] for twins in sets]
    counts = np.array([not counted.isdisjoint(twins) for twins in sets])
    codes = table.codes(rows, table.guesses)
    classes = np.array([table.class_of[row] for row in rows])
    deepest, stack = 1, [(np.arange(len(rows)), 1)]
    while stack:
        places, depth = stack.pop()
        if counts[places].any() and (classes[places] != classes[places[0]]).any():
            column = codes[places, _largest_groups(codes[places]).argmin()]
            stack += [(places[column == code], depth + 1) for code in np.unique(column)]
            deepest = max(deepest, depth)
    return deepest


def _tests_to_find_out(trait: Trait) -> int:
    others = len(trait.values) - 1
    return others.bit_length() if trait.is_measure else others if trait.one_at_a_time else 1


def _least_depth(table: Table, among: Sequence[str]) -> int:
    """No tree is shallower: a test makes only so many groups, and takes only so many rows off."""
    if not table.is_certain:
        return 1
    import numpy as np

    rows = list({table.class_of[row]: row for row in among}.values())
    columns = table.codes(rows, table.guesses).T
    off = [len(rows) - int(np.bincount(column).max()) for column in columns]
    sums = accumulate(sorted(off, reverse=True))
    by_rows = 1 + sum(taken < len(rows) - 1 for taken in sums)
    most = max(2, *(len(test.outcomes) for test in table.tests.values()))
    return max(by_rows, next(depth for depth in range(len(rows) + 1) if most**depth >= len(rows)))


def _largest_groups(codes: NDArray[Any]) -> NDArray[Any]:
    """For each column, how often its commonest code occurs."""
    import numpy as np

    ordered = np.sort(codes, axis=0)
    places = np.arange(len(codes), dtype=np.int32)[:, None]
    begins = np.where(ordered != np.roll(ordered, 1, axis=0), places, 0)
    return np.asarray((places - np.maximum.accumulate(begins)).max(axis=0) + 1)
