"""Searches of tables that release 4fb7a4e stored. Its Python makes them from this file."""

from pathlib import Path

from optree import Problem, Table, rank, solve

FOLDER = Path(__file__).parents[1] / "data" / "tables-4fb7a4e"


def bits_and_names(bits, priors=None, names=None):
    """A test for each bit of a row's number, and one that is true of each of the first rows."""
    rows = range(2**bits)
    tests = [f"bit{bit}" for bit in range(bits)] + [f"is{row}" for row in rows[:names]]

    def outcome(test, row):
        return bool(row >> int(test[3:]) & 1) if test[0] == "b" else test == f"is{row}"

    objects = dict(zip(rows, priors, strict=True)) if priors else rows
    return Table.from_objects(objects, tests, outcome=outcome)


def minimax(table, **options):
    return Problem(table, weights="minimax", **options)


def late(**options):
    return Problem(bits_and_names(2, names=0), after=[("bit0", "no")], **options)


# By name: the command, and what makes its problem.
SEARCHES = {
    "minimax": (solve, lambda: minimax(bits_and_names(5))),
    "minimax-limit": (solve, lambda: minimax(bits_and_names(5), max_guesses=30)),
    "minimax-opener": (solve, lambda: minimax(bits_and_names(5), openers=["is0"])),
    "minimax-zero": (solve, lambda: minimax(bits_and_names(3, [7512345, 2487656, *[0] * 6]))),
    "minimax-rounded": (
        solve,
        lambda: minimax(bits_and_names(3, [7**23 + 3**n for n in range(8)])),
    ),
    "minimax-rank": (rank, lambda: minimax(bits_and_names(5))),
    "rank-after": (rank, late),
    "rank-after-vector": (rank, lambda: late(weights="1,2,3,inf")),
    "wide": (solve, lambda: Problem(bits_and_names(10, names=995), weights="fewest-losses")),
}

if __name__ == "__main__":
    for name, (command, problem) in SEARCHES.items():
        command(problem(), checkpoint=FOLDER / f"{name}.checkpoint", jobs=1, time_limit=20)
    table = Table.from_csv(FOLDER / "unclean.csv")
    solve(table, checkpoint=FOLDER / "unclean.checkpoint", jobs=1).tree.save(
        FOLDER / "unclean.json"
    )
