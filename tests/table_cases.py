"""A solver for tables with no pruning, written from the manual, and small random tables."""

import random
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations
from math import prod

from optree import Problem, Table
from optree.io.numbers import INF

FAULTS = """Fault,Share,Lights on?,Noise,Has power?
Blown fuse,5,No,none,no
Loose belt,2,Yes,Squeal,yes
Worn bearing,1,yes , squeal,yes
Blocked pump,3,Yes,hum,yes
Dead lamp,1,no,None,yes
"""


def table_of(rows, **options):
    """From strings of outcomes, one for each row. The tests are t0, t1, ..."""
    records = [
        {"name": f"r{number}"} | {f"t{place}": cell for place, cell in enumerate(row)}
        for number, row in enumerate(rows)
    ]
    return Table.from_records(records, **{"as_written": True, **options})


def opener_costs(problem):
    """The exact cost of every test that the problem may open with.

    A position holds each of its rows, with the values that are still possible in each cell.
    """
    table, weights = problem.game, problem.weights.values
    last, target = len(weights) - 1, dict(zip(table.answers, table.targets, strict=True))
    rise = weights[0] if weights[1] == INF else weights[1] - weights[0]
    traits = list(table.traits.values())
    column_of = {name: traits.index(test.trait) for name, test in table.tests.items()}
    whole = {
        row: tuple(frozenset(trait.values_in(trait.codes[place])) for trait in traits)
        for place, row in enumerate(table.answers)
    }
    is_certain = all(len(cell) == 1 for cells in whole.values() for cell in cells)

    @cache
    def mass(position):
        return sum(
            table.weight_of[row] * Fraction(prod(map(len, cells)), prod(map(len, whole[row])))
            for row, cells in position
        )

    def extra(test, position):
        return table.tests[test].cost != 1 and rise * (table.tests[test].cost - 1) * mass(position)

    @cache
    def groups(test, position):
        column, outcome_of, found = column_of[test], table.tests[test].outcome_of, {}
        for row, cells in position:
            for outcome in {*map(outcome_of, cells[column])}:
                left = frozenset(value for value in cells[column] if outcome_of(value) == outcome)
                narrowed = (*cells[:column], left, *cells[column + 1 :])
                found[outcome] = (*found.get(outcome, ()), (row, narrowed))
        return found

    @cache
    def legal(position):
        pairs = [(a, b) for (r, a), (s, b) in combinations(position, 2) if target[r] != target[s]]
        telling = {c for c in range(len(traits)) if any(not a[c] & b[c] for a, b in pairs)}
        return [t for t in table.guesses if column_of[t] in telling or (telling and is_certain)]

    def cost(test, position, used):
        below = groups(test, position).values()
        return extra(test, position) + sum(value(group, used + 1) for group in below)

    @cache
    def value(position, used):
        if not legal(position) or used == last:
            weight = weights[-1] if legal(position) else weights[used - 1]
            return INF if weight == INF else weight * mass(position)
        if forced := problem.start[used - len(problem.after) :][:1]:
            return cost(forced[0], position, used)
        tests = [t for t in legal(position) if may_idle or len(groups(t, position)) > 1]
        return min(cost(test, position, used) for test in tests)

    # Wasting a turn can pay only if the weights fall, or if a loss is cheaper than a dear test.
    may_idle = list(weights) != sorted(weights) or (table.has_costs and weights[-1] != INF)
    position = tuple(whole.items())
    for test, outcome in problem.after:
        position = groups(test, position)[outcome]
    before = sum(extra(test, position) for test, _ in problem.after)
    first = problem.start[:1] or problem.openers or legal(position)
    return {test: before + cost(test, position, len(problem.after)) for test in first}


def optimum(problem):
    return 0 if problem.is_settled else min(opener_costs(problem).values())


def random_table(rng, most_rows, with_costs):
    """Dense and sparse tests, twins, copied and constant columns, and targets that rows share."""
    rows, columns, sparse = rng.randint(2, most_rows), [], rng.random() < 0.25
    for _ in range(9 if sparse else 0):
        few = rng.sample(range(rows), min(rows, rng.randint(1, 3)))
        columns.append(["ab"[row in few] for row in range(rows)])
    for _ in range(0 if sparse else rng.randint(1, 9)):
        odds = rng.choice([[1, 1], [1, 1], [6, 1], [12, 1], [1, 1, 1], [9, 1, 1, 1]])
        columns.append(rng.choices("abcd"[: len(odds)], odds, k=rows))
    if rng.random() < 0.4:
        columns = [[cell == "a" for cell in column] for column in columns]
    columns += rng.sample(columns, rng.randint(0, 1))
    targets, priors = rng.choice([0, 0, 2, 4]), rng.choice([[1], [1], [1, 2, 9, 40, "1/3", 0]])
    records = [
        {"name": f"r{row}", "kind": rng.randrange(targets) if targets else row}
        | {"prior": rng.choice(priors) if row else 1}
        | {f"t{place}": column[row] for place, column in enumerate(columns)}
        for row in range(rows)
    ]
    prices = rng.choice([[1, 2, 3], [1, 1, 10], [0, Fraction(1, 2), 4], [3]])
    costs = {f"t{place}": rng.choice(prices) for place in range(len(columns))}
    return Table.from_records(
        records,
        target="kind",
        prior="prior",
        as_written=True,
        costs=costs if with_costs else None,
        yes_no=rng.random() < 0.1,
    )


def random_problem(seed, most_rows=11):
    rng = random.Random(seed)
    with_costs, depth = rng.random() < 0.4, rng.randint(1, 5)
    table = random_table(rng, most_rows, with_costs)
    steps = [rng.choice([0, 1, 1, 2, 7, 10**20]) for _ in range(depth + 1)]
    even = [2 + 2 * turn for turn in range(depth + 1)]
    choices = ["average", "average", [*range(1, depth + 1), INF], even, [w + 3 for w in even]]
    if not with_costs:
        rising = [sum(steps[: turn + 1]) for turn in range(depth + 1)]
        falling = [rng.choice([0, 1, 2, 5, 9, INF]) for _ in range(min(depth, 3) + 1)]
        choices += ["minimax", "within:2", rising, [*rising[:-1], INF], falling]
    problem = Problem(table, weights=rng.choice(choices))
    test, row = rng.choice(table.guesses), rng.choice(table.answers)
    room, kind = problem.weights.max_guesses > 1, rng.random()
    if kind < 0.12 and room and table.reply(test, row) in table.split(test, table.answers)[1]:
        return problem.at([(test, table.reply(test, row))])
    if 0.12 < kind < 0.24:
        return problem.replace(start=rng.choices(table.guesses, k=1 + room))
    if 0.24 < kind < 0.3:
        return problem.replace(openers=rng.choices(table.guesses, k=2))
    return problem


def random_real_table(rng, most_rows=7, with_costs=False):
    """Unknown cells, cells that list several values, and measures that may have both."""
    rows, columns, measures = rng.randint(2, most_rows), {}, []
    unknown, several = rng.choice([(0, 0), (0.2, 0), (0.4, 0), (0, 0.3), (0.15, 0.25)])
    for place in range(rng.randint(1, 4)):
        values = "abcd"[: rng.choice([2, 2, 3, 4])]
        if rng.random() < (0.3 if unknown or several else 0.7):
            values = rng.sample(["-1", "0.5", "2", "2.25", "7", "30"], rng.randint(2, 4))
            measures.append(f"t{place}")
        odds = [1 - unknown - several, several, unknown]
        counts = rng.choices([1, min(len(values), rng.randint(2, 3)), 0], odds, k=rows)
        columns[f"t{place}"] = ["/".join(rng.sample(values, count)) or "?" for count in counts]
    targets, priors = rng.choice([0, 0, 2, 3]), rng.choice([[1], [1], [1, 2, 9, 40, "1/3", 0]])
    records = [
        {"name": f"r{row}", "kind": rng.randrange(targets) if targets else row}
        | {"prior": rng.choice(priors) if row else 1}
        | {name: cells[row] for name, cells in columns.items()}
        for row in range(rows)
    ]
    prices = rng.choice([[1, 2, 3], [1, 1, 10], [0, Fraction(1, 2), 4]])
    return Table.from_records(
        records,
        target="kind",
        prior="prior",
        as_written=True,
        unknown="?",
        either="/",
        measure=measures,
        costs={name: rng.choice(prices) for name in columns} if with_costs else None,
        yes_no=rng.random() < 0.2,
    )


def random_real_problem(seed, most_rows=7):
    rng = random.Random(seed)
    with_costs, depth = rng.random() < 0.35, rng.randint(1, 4)
    table = random_real_table(rng, most_rows, with_costs)
    even = [2 + 2 * turn for turn in range(depth + 1)]
    choices = ["average", "average", "average", [*range(1, depth + 1), INF], even]
    if not with_costs:
        rising = [*accumulate(rng.choice([0, 1, 1, 2, 7]) for _ in range(depth + 1))]
        choices += ["minimax", "fewest-losses", "within:2", rising, [*rising[:-1], INF]]
    problem = Problem(table, weights=rng.choice(choices))
    test, room, kind = rng.choice(table.guesses), problem.weights.max_guesses > 1, rng.random()
    if kind < 0.15 and room and (groups := table.split(test, table.answers)[1]):
        return problem.at([(test, rng.choice(sorted(groups)))])
    if 0.15 < kind < 0.25:
        return problem.replace(start=rng.choices(table.guesses, k=1 + room))
    if 0.25 < kind < 0.3:
        return problem.replace(openers=rng.choices(table.guesses, k=2))
    return problem
