"""A solver for tables with no pruning, written from the manual, and small random tables."""

import random
from fractions import Fraction
from functools import cache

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
    """The exact cost of every test that the problem may open with."""
    table, weights = problem.game, problem.weights.values
    last, target = len(weights) - 1, dict(zip(table.answers, table.targets, strict=True))
    rise = weights[0] if weights[1] == INF else weights[1] - weights[0]
    outcome = cache(table.reply)

    def mass(rows):
        return sum(table.weight_of[row] for row in rows)

    def extra(test, rows):
        return table.tests[test].cost != 1 and rise * (table.tests[test].cost - 1) * mass(rows)

    @cache
    def groups(test, rows):
        replies = {outcome(test, row) for row in rows}
        return [tuple(row for row in rows if outcome(test, row) == reply) for reply in replies]

    def cost(test, rows, used):
        return extra(test, rows) + sum(value(group, used + 1) for group in groups(test, rows))

    @cache
    def value(rows, used):
        settled = len({target[row] for row in rows}) == 1 or all(
            len(groups(test, rows)) == 1 for test in table.guesses
        )
        if settled or used == last:
            weight = weights[used - 1] if settled else weights[-1]
            return INF if weight == INF else weight * mass(rows)
        forced = problem.start[used - len(problem.after) :][:1]
        return min(cost(test, rows, used) for test in forced or table.guesses)

    rows, used = problem.candidates, len(problem.after)
    before = sum(extra(test, rows) for test, _ in problem.after)
    return {test: before + cost(test, rows, used) for test in problem.first_guesses()}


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
