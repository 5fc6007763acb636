"""A table as a game. A position is over when it is settled, and no row is ever guessed."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from optree.errors import InputError
from optree.io.display import counted
from optree.io.files import FilePath
from optree.io.numbers import Cost, exact
from optree.io.text import quoted
from optree.model.kind import AnyGame, Opening, Parts, Row, Terms, Turns
from optree.model.problem import Problem
from optree.model.weights import Weights
from optree.tables import weights as table_weights
from optree.tables.reading import python_sheet, sheet
from optree.tables.reading.columns import Columns, interpret
from optree.tables.reading.csv_sheet import read_sheet
from optree.tables.reading.limits import require_size
from optree.tables.reading.options import Options, checked
from optree.tables.reading.roles import Roles
from optree.tables.tests import Test

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Leaf(NamedTuple):
    """Where tests end. It has several targets if the tests do not separate them."""

    targets: tuple[str, ...]  # the likeliest first
    rows: tuple[str, ...]

    def __str__(self) -> str:
        return " or ".join(self.targets)


@dataclass(frozen=True, repr=False)
class Table(AnyGame):
    """Objects, and tests that tell them apart. A tree for it finds out each row's target.

    Build one with `from_csv`, `from_dataframe`, `from_records` or `from_objects`. The options mean
    what those of `optree solve --table` mean, and `roles` says what each column was taken for.

    `answers` are the rows and `guesses` the tests, both in the table's order. A row is known by
    its name, and a number after it if another row or a test has that name.
    """

    terms = Terms("a table", "row", "test", "tests", "a verdict", "settled")
    parts = Parts(
        encoding="optree.tables.search.encoding:TableEncoding",
        grower="optree.tables.search.greedy:TableGrower",
        replay="optree.tables.replay:TableReplay",
        records="optree.tables.records:TableRecords",
        summary="optree.tables.summary:TableSummary",
        verdict="optree.tables.verdict:verdict_for",
    )
    rules_name = "tests"
    weights_follow_opening = True

    tests: Mapping[str, Test] = field(hash=False)  # by name, in the order of `guesses`
    names: tuple[str, ...] = ()
    target: str = ""  # the heading of what is to be found out
    targets: tuple[str, ...] = ()
    roles: Roles | None = field(default=None, compare=False)  # older tree files do not record them

    @classmethod
    def from_csv(cls, path: FilePath, **options: Unpack[Options]) -> "Table":
        """A file with a header row, as a spreadsheet saves it."""
        options = checked(options)
        return table_of(interpret(read_sheet(os.fspath(path), options), options))

    @classmethod
    def from_dataframe(cls, frame: Any, **options: Unpack[Options]) -> "Table":
        """A pandas DataFrame. Its index is the first column, unless it only numbers the rows."""
        return table_of(interpret(python_sheet.sheet_of_dataframe(frame), checked(options)))

    @classmethod
    def from_records(
        cls, records: Iterable[Mapping[Any, object]], **options: Unpack[Options]
    ) -> "Table":
        """A mapping from columns to values for each row."""
        return table_of(interpret(python_sheet.sheet_of_records(records), checked(options)))

    @classmethod
    def from_objects(
        cls,
        objects: Iterable[Any] | Mapping[Any, Cost | str],
        tests: Iterable[Any] | Mapping[Any, Cost | str],
        *,
        outcome: Callable[[Any, Any], object],
        target: Callable[[Any], object] | None = None,
        yes_no: bool = False,
        categories: Iterable[Any] = (),
        as_written: bool = False,
    ) -> "Table":
        """Any values, named by their text. `outcome(test, object)` is called once for each pair.

        A mapping gives each object a prior, or each test a cost. `target(object)` is what is to be
        found out, by default the object itself.

        A function makes no slips, so each distinct value is an outcome. But as in a file, decimals
        are a measure unless their test is among the `categories`, and "?" is an unknown value
        unless the table is taken `as_written`.
        """
        rows, columns = list(objects), list(tests)
        require_size(len(rows), len(columns))
        names = [sheet.cell_text(test) for test in columns]
        own, goal, prior = _distinct(["object", "target", "prior"], names)
        prior_of = objects if isinstance(objects, Mapping) else None
        cells = (
            [row, target(row) if target else row, prior_of[row] if prior_of else 1]
            + [outcome(test, row) for test in columns]
            for row in rows
        )
        values = python_sheet.sheet_of_values([own, goal, prior, *names], cells)
        options = Options(
            names=own,
            target=goal if target else own,
            prior=prior if prior_of else None,
            ignore=[goal, prior],
            categories=categories,
            as_written=as_written,
            costs=tests if isinstance(tests, Mapping) else None,
            yes_no=yes_no,
        )
        content = interpret(replace(values, computed=True), checked(options))
        content = content._replace(roles=content.roles and content.roles._replace(ignored=()))
        return table_of(content)

    @classmethod
    def of(cls, problem: Problem, use: str = "this") -> "Table":
        """The table of a problem that is given to something which only tables have."""
        if not isinstance(problem.game, Table):
            raise InputError(f"{use} is for tables, and does not take {problem.game.terms.game}")
        return problem.game

    def reply(self, guess: str, answer: str) -> str:
        test = self.tests[guess]
        return test.outcomes[ord(test.codes[self._place_of[answer]])]

    def codes(self, rows: Sequence[str], names: Sequence[str]) -> "NDArray[Any]":
        """The number of each outcome among those of its test, [row, test]."""
        import numpy as np

        tests = [self.tests[name] for name in names]
        narrow = all(test.encoding == "latin-1" for test in tests)
        data = "".join(test.codes for test in tests).encode("latin-1" if narrow else "utf-16-le")
        codes = np.frombuffer(data, "u1" if narrow else "<u2").reshape(len(tests), -1)
        return codes.T[[self._place_of[row] for row in rows]]

    def named_weights(self, name: str, max_guesses: int | None, opening: Opening) -> Weights:
        return table_weights.named_weights(self, name, max_guesses, *opening)

    def require_as_asked(self, weights: Weights, turns: Turns | None, is_searched: bool) -> None:
        table_weights.require_within_limit(weights, turns)
        if turns is not None and is_searched:
            table_weights.require_priced(self, weights, turns)

    def check(self, mode: str, guess_from: str, weights: Weights, after: Sequence[Row]) -> None:
        if mode != "normal":
            raise InputError(f"a table has no {mode} mode: use normal")
        if guess_from != "allowed":
            raise InputError(f"a table's rows are not tests, so it cannot guess from {guess_from}")
        if self.has_costs:
            table_weights.even_rise(weights, self)

    def surcharges(self, weights: Weights) -> Mapping[str, Cost]:
        """The weights charge every test as if it cost 1, so a cheaper one's is below 0."""
        if not self.has_costs:
            return {}
        rise = table_weights.even_rise(weights, self)
        return {name: exact(rise * (test.cost - 1)) for name, test in self.tests.items()}

    def masses(self, candidates: Sequence[str]) -> dict[str, int]:
        """The first of some twins stands for them all."""
        left, prior = set(candidates), self.whole_weight_of
        return {rows[0]: sum(prior[row] for row in rows) for rows in self.twins if rows[0] in left}

    def plays_like(self, other: AnyGame) -> bool:
        """The tables must also agree on what is to be found out."""
        if not isinstance(other, Table) or self.guesses != other.guesses:
            return False
        return (self.answers, self.tests, self.targets) == (
            other.answers,
            other.tests,
            other.targets,
        )

    def roles_record(self) -> dict[str, object]:
        return {"columns": self.roles._asdict()} if self.roles else {}

    def roles_text(self) -> str:
        return str(self.roles or "")

    def setting(self, mode: str) -> str:
        return self.terms.game

    @cached_property
    def has_costs(self) -> bool:
        return any(test.cost != 1 for test in self.tests.values())

    @cached_property
    def twins(self) -> Sequence[Sequence[str]]:
        """The rows, gathered into sets that no test separates."""
        alike: dict[str, list[str]] = {}
        cells = "".join(test.codes for test in self.tests.values())
        for place, row in enumerate(self.answers):
            alike.setdefault(cells[place :: len(self.answers)], []).append(row)
        return list(alike.values())

    @cached_property
    def class_of(self) -> Mapping[str, int]:
        """When a position is over, as data: its rows are all of one class.

        A class is a target. But twins whose targets differ are a class of their own: they are
        settled together, and with no other row.
        """
        numbers: dict[str | int, int] = {}
        class_of: dict[str, int] = {}
        for place, rows in enumerate(self.twins):
            target, *others = self.leaf(rows).targets
            number = numbers.setdefault(place if others else target, len(numbers))
            class_of.update(dict.fromkeys(rows, number))
        return class_of

    def is_settled(self, candidates: Iterable[str]) -> bool:
        return len({*map(self.class_of.__getitem__, candidates)}) <= 1

    def by_outcome(self, test: str, rows: Iterable[str]) -> dict[str, list[str]]:
        """All the groups that `test` makes, settled or not."""
        outcomes, codes, place_of = (
            self.tests[test].outcomes,
            self.tests[test].codes,
            self._place_of,
        )
        groups: dict[str, list[str]] = {}
        for row in rows:
            groups.setdefault(codes[place_of[row]], []).append(row)
        return {outcomes[ord(code)]: group for code, group in groups.items()}

    def split(
        self, guess: str, candidates: Iterable[str]
    ) -> tuple[list[str], dict[str, list[str]]]:
        groups = self.by_outcome(guess, candidates)
        settled = [outcome for outcome, group in groups.items() if self.is_settled(group)]
        return [row for outcome in settled for row in groups.pop(outcome)], groups

    def leaf(self, rows: Sequence[str]) -> Leaf:
        places = [self._place_of[row] for row in rows]
        weights: dict[str, Cost] = {}
        for row, place in zip(rows, places, strict=True):
            weights[self.targets[place]] = weights.get(self.targets[place], 0) + self.weight_of[row]
        targets = sorted(weights, key=lambda target: -weights[target])
        return Leaf(tuple(targets), tuple(self.names[place] for place in places))

    def inseparable(self) -> list[Leaf]:
        """The sets of rows that no test separates, although their targets differ."""
        return [leaf for leaf in map(self.leaf, self.twins) if len(leaf.targets) > 1]

    def read_guess(self, text: str) -> str:
        return (
            text if text in self.tests else sheet.find_name(text, self.guesses, "test", "the table")
        )

    def read_row(self, text: str) -> str:
        """A row's name as a person types it. A name that rows share means the first of them."""
        typed = sheet.cell_text(text)
        if typed in self._place_of:
            return typed
        row_of = dict(zip(self.answers, self.answers, strict=True))
        for name, row in zip(self.names, self.answers, strict=True):
            row_of.setdefault(name, row)
        return row_of[sheet.find_name(typed, [*row_of], "row", "the table")]

    def read_reply(self, text: str, guess: str) -> str:
        return self.tests[guess].read_outcome(text)

    def answers_spelt(self, text: str) -> Iterable[str]:
        return [self.read_row(text)]

    @cached_property
    def _place_of(self) -> Mapping[str, int]:
        return {row: place for place, row in enumerate(self.answers)}

    def __repr__(self) -> str:
        return f"<Table: {counted(len(self.answers), 'row')}, {counted(len(self.guesses), 'test')}>"


def table_of(columns: Columns) -> Table:
    names, tests, target, targets, priors, roles = columns
    require_size(len(names), len(tests))
    if not tests:
        raise InputError("the table has no column that is a test")
    if priors is not None and not any(priors):
        raise InputError("the priors must not all be 0")
    guesses = tuple(test.name for test in tests)
    name, count = Counter(guesses).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} tests are called {quoted(name)}")
    rows = tuple(_distinct(names, guesses))
    return Table(
        rows,
        guesses,
        {test.name: test for test in tests},
        answer_weights=None if priors is None else tuple(priors),
        names=tuple(names),
        target=target,
        targets=tuple(targets),
        roles=roles,
    )


def _distinct(names: Sequence[str], others: Iterable[str]) -> Iterable[str]:
    """The names, with a number after each that came before or is among the `others`."""
    counts = Counter(others)
    taken = {*counts, *names}
    for name in names:
        counts[name] += 1
        if counts[name] > 1:
            while f"{name} ({counts[name]})" in taken:
                counts[name] += 1
            name = f"{name} ({counts[name]})"
        yield name
