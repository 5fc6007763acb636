"""A table as a game. A position is over when it is settled, and no row is ever guessed."""

import math
import os
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Unpack

from optree.errors import InputError
from optree.io.display import counted
from optree.io.files import FilePath
from optree.io.numbers import Cost, exact
from optree.io.text import quoted
from optree.model.kind import AnyGame, Opening, Parts, Row, Terms, Turns
from optree.model.problem import Problem
from optree.model.weights import Weights
from optree.tables import weights as table_weights
from optree.tables.leaf import Leaf, likeliest_first
from optree.tables.measures import read_measure
from optree.tables.reading import python_sheet, sheet
from optree.tables.reading.columns import Columns, interpret
from optree.tables.reading.files import read_sheet
from optree.tables.reading.limits import require_few_thresholds, require_size
from optree.tables.reading.notation import Notation
from optree.tables.reading.options import Options, checked
from optree.tables.reading.roles import Roles
from optree.tables.spelling import folded
from optree.tables.tests import AT_MOST, Test, tests_of
from optree.tables.trait import Trait, Values

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class Table(AnyGame):
    """Objects, and tests that tell them apart. A tree for it finds out each row's target.

    Build one with `from_file`, `from_dataframe`, `from_records` or `from_objects`. The options mean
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
        verdict="optree.tables.verdict:Judge",
        old_checkpoint="optree.tables.old_checkpoints:carried_over",
    )
    rules_name = "tests"
    weights_follow_opening = True

    tests: Mapping[str, Test] = field(hash=False)  # by name, in the order of `guesses`
    names: tuple[str, ...] = ()
    target: str = ""  # the heading of what is to be found out
    targets: tuple[str, ...] = ()
    roles: Roles | None = field(default=None, compare=False)  # older tree files do not record them
    notation: Notation = field(default=Notation(), compare=False)

    @classmethod
    def from_file(
        cls, path: FilePath, *, sheet: str | None = None, **options: Unpack[Options]
    ) -> "Table":
        """A CSV or a workbook's `sheet`, with a header row, or an ARFF file."""
        options = checked(options)
        return table_of(interpret(read_sheet(os.fspath(path), sheet, options), options))

    from_csv = from_file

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
        measure: Iterable[Any] = (),
        unknown: str | Iterable[str] | None = None,
        either: str | None = None,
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
        own, goal, prior = distinct(["object", "target", "prior"], names)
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
            measure=measure,
            unknown=unknown,
            either=either,
            as_written=as_written,
            costs=tests if isinstance(tests, Mapping) else None,
            yes_no=yes_no,
        )
        # A function may return None for "no", so here that is not taken for an unknown value.
        columns_of = {name: replace(c, has_missing=False) for name, c in values.columns.items()}
        content = interpret(replace(values, columns=columns_of, computed=True), checked(options))
        content = content._replace(roles=content.roles and content.roles._replace(ignored=()))
        return table_of(content)

    @classmethod
    def of(cls, problem: Problem, use: str = "this") -> "Table":
        """The table of a problem that is given to something which only tables have."""
        if not isinstance(problem.game, Table):
            raise InputError(f"{use} is for tables, and does not take {problem.game.terms.game}")
        return problem.game

    def reply(self, guess: str, answer: str) -> str:
        first, *others = self.replies(guess, answer, ())
        if others:
            raise InputError(f"{quoted(guess)} has several possible outcomes for {quoted(answer)}")
        return first

    def replies(self, guess: str, answer: str, path: Sequence[Row]) -> Sequence[str]:
        return [*self.by_outcome(guess, [answer], path)]

    def codes(self, rows: Sequence[str], names: Sequence[str]) -> "NDArray[Any]":
        """The number of each outcome among those of its test, [row, test]. For certain traits."""
        import numpy as np

        tests = [self.tests[name] for name in names]
        traits = {test.trait.name: test.trait for test in tests}
        narrow = all(trait.encoding == "latin-1" for trait in traits.values())
        data = "".join(trait.codes for trait in traits.values())
        codec, kind = ("latin-1", "u1") if narrow else ("utf-16-le", "<u2")
        cells = np.frombuffer(data.encode(codec), kind)
        cells = cells.reshape(len(traits), -1)[:, [self.place_of[row] for row in rows]]
        number = {name: number for number, name in enumerate(traits)}
        codes = cells[[number[test.trait.name] for test in tests]]
        for line, test in zip(codes, tests, strict=True):
            if test.span:
                line[:] = (line < test.span[0]) | (line > test.span[1])
        return np.ascontiguousarray(codes.T)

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
        record: dict[str, object] = {"columns": self.roles._asdict()} if self.roles else {}
        if self.notation != Notation():
            record["notation"] = self.notation._asdict()
        return record

    def roles_text(self) -> str:
        return str(self.roles or "")

    def setting(self, mode: str) -> str:
        return self.terms.game

    @cached_property
    def traits(self) -> Mapping[str, Trait]:
        """What the tests ask about, by name and in the table's order."""
        return {test.trait.name: test.trait for test in self.tests.values()}

    @cached_property
    def is_certain(self) -> bool:
        return all(trait.is_certain for trait in self.traits.values())

    @property
    def has_sets_or_measures(self) -> bool:
        """Files of version 2 have neither."""
        return any(trait.sets or trait.is_measure for trait in self.traits.values())

    @cached_property
    def share_unit(self) -> Fraction:
        """Every row's share, after any tests, is a whole multiple of this."""
        uncertain = [trait for trait in self.traits.values() if not trait.is_certain]
        rows = zip(*(map(trait.values_in, trait.codes) for trait in uncertain), strict=True)
        return Fraction(1, math.lcm(*(math.prod(map(len, cells)) for cells in rows)))

    @cached_property
    def place_of(self) -> Mapping[str, int]:
        return {row: place for place, row in enumerate(self.answers)}

    @cached_property
    def target_of(self) -> Mapping[str, str]:
        return dict(zip(self.answers, self.targets, strict=True))

    @cached_property
    def has_costs(self) -> bool:
        return any(test.cost != 1 for test in self.tests.values())

    @cached_property
    def twins(self) -> Sequence[Sequence[str]]:
        """The rows, gathered into sets that have the same cells."""
        alike: dict[str, list[str]] = {}
        cells = "".join(trait.codes for trait in self.traits.values())
        for place, row in enumerate(self.answers):
            alike.setdefault(cells[place :: len(self.answers)], []).append(row)
        return list(alike.values())

    @cached_property
    def class_of(self) -> Mapping[str, int]:
        """Which rows have to be told apart: those of different classes.

        A class is a target. But twins whose targets differ are a class of their own: they stay
        together, and any other row differs in its target from one of them.
        """
        numbers: dict[str | int, int] = {}
        class_of: dict[str, int] = {}
        for place, rows in enumerate(self.twins):
            key = place if self._is_mixed(rows) else self.target_of[rows[0]]
            number = numbers.setdefault(key, len(numbers))
            class_of.update(dict.fromkeys(rows, number))
        return class_of

    def is_settled(self, candidates: Iterable[str], path: Sequence[Row] = ()) -> bool:
        """Whether no trait tells two of the rows apart."""
        rows = list(candidates)
        if len({*map(self.class_of.__getitem__, rows)}) <= 1:
            return True
        return not self.is_certain and not any(self._telling(rows, path))

    def askable(self, candidates: Sequence[str], path: Sequence[Row]) -> Sequence[str]:
        """Only the tests of traits that tell two rows apart, if any cell has several values.

        Any other test merely shifts the chances, and a key of such tests is vast.
        """
        if self.is_certain:
            return self.guesses
        telling = {trait.name for trait in self._telling(candidates, path)}
        return [name for name, test in self.tests.items() if test.trait.name in telling]

    def by_outcome(
        self, test: str, rows: Iterable[str], path: Sequence[Row] = ()
    ) -> dict[str, list[str]]:
        """All the groups that `test` makes, settled or not. A row is in each that it may be in."""
        asked, place_of = self.tests[test], self.place_of
        trait, groups = asked.trait, defaultdict(list)
        if trait.is_certain:
            for row in rows:
                groups[asked.outcome_of(ord(trait.codes[place_of[row]]))].append(row)
            return dict(groups)
        possible = self.narrowed(path).get(trait.name, trait.every_value)
        outcomes_in = cache(lambda code: asked.outcomes_in(code, possible))
        for row in rows:
            for outcome in outcomes_in(trait.codes[place_of[row]]):
                groups[outcome].append(row)
        return dict(groups)

    def split(
        self, guess: str, candidates: Iterable[str], path: Sequence[Row] = ()
    ) -> tuple[list[str], dict[str, list[str]]]:
        groups, ended = self.by_outcome(guess, candidates, path), dict[str, None]()
        for outcome, group in [*groups.items()]:
            if self.is_settled(group, () if self.is_certain else (*path, Row(guess, outcome))):
                ended |= dict.fromkeys(groups.pop(outcome))
        return list(ended), groups

    def fitting(self, rows: Sequence[Row], words: Iterable[str] | None = None) -> list[str]:
        fit = list(self.answers if words is None else words)
        for done, (test, outcome) in enumerate(rows):
            fit = self.by_outcome(test, fit, rows[:done]).get(outcome, [])
        return fit

    def narrowed(self, path: Sequence[Row]) -> dict[str, int]:
        """The values that fit the outcomes so far, for the uncertain traits that were asked."""
        possible: dict[str, int] = {}
        for name, outcome in () if self.is_certain else path:
            trait = self.tests[name].trait
            if not trait.is_certain:
                before = possible.get(trait.name, trait.every_value)
                possible[trait.name] = before & self.tests[name].mask_of(outcome)
        return possible

    def rows_with(self, rows: Iterable[str], possible: Values) -> list[str]:
        """Those that have one of the possible values in each of these traits."""
        places = [*map(self.place_of.__getitem__, rows)]
        for name, values in possible.items():
            trait = self.traits[name]
            places = [place for place in places if trait.mask_of(trait.codes[place]) & values]
        return [*map(self.answers.__getitem__, places)]

    def shares(self, candidates: Iterable[str], path: Sequence[Row]) -> dict[str, Cost]:
        return self.shares_of(candidates, self.narrowed(path))

    def shares_of(self, rows: Iterable[str], possible: Values) -> dict[str, Cost]:
        """For each row, the product over its cells of the part of their values that is left."""
        narrowed = [(self.traits[name], left) for name, left in possible.items()]
        shares: dict[str, Cost] = {}
        for row in rows:
            place, top, bottom = self.place_of[row], 1, 1
            for trait, left in narrowed:
                cell = trait.mask_of(trait.codes[place])
                top, bottom = top * (cell & left).bit_count(), bottom * cell.bit_count()
            shares[row] = 1 if top == bottom else Fraction(top, bottom)
        return shares

    def values_left(self, trait: Trait, rows: Iterable[str], path: Sequence[Row]) -> set[int]:
        """The distinct cells that the rows have in a trait, as masks of what fits the path."""
        possible = self.narrowed(path).get(trait.name, trait.every_value)
        return {trait.mask_of(trait.codes[self.place_of[row]]) & possible for row in rows}

    def leaf(self, rows: Sequence[str], path: Sequence[Row] = ()) -> Leaf:
        return self.leaf_of(self.shares(rows, path))

    def leaf_of(self, shares: Mapping[str, Cost]) -> Leaf:
        """For rows with their shares. If all their priors are 0, they count alike."""
        has_mass = any(map(self.weight_of.__getitem__, shares))
        masses: dict[str, Cost] = defaultdict(int)
        for row, share in shares.items():
            masses[self.target_of[row]] += share * self.weight_of[row] if has_mass else share
        chances = likeliest_first(masses)
        names = tuple(self.names[self.place_of[row]] for row in shares)
        return Leaf(tuple(chances), names, tuple(chances.values()))

    def inseparable(self) -> list[Leaf]:
        """The sets of rows that have the same cells, although their targets differ."""
        return [self.leaf(rows) for rows in self.twins if self._is_mixed(rows)]

    def read_guess(self, text: str) -> str:
        """A threshold may be any number between the same two values."""
        if text in self.tests:
            return text
        column, sign, number = text.replace("≤", "<=").rpartition("<=")
        measures = {folded(name): trait for name, trait in self.traits.items() if trait.is_measure}
        if trait := measures.get(folded(column if sign else text)):
            below = bisect_right(trait.numbers, read_measure(number, trait)) if sign else 0
            if 0 < below < len(trait.values):
                return trait.name + AT_MOST + trait.thresholds[below - 1]
            example = trait.name + AT_MOST + trait.thresholds[len(trait.thresholds) // 2]
            raise InputError(
                f"{quoted(trait.name)} is a measure from {trait.values[0]} to {trait.values[-1]}, "
                f"so a test of it has a number between those, such as {quoted(example)}"
            )
        return sheet.find_name(text, self.guesses, "test", "the table")

    def read_row(self, text: str) -> str:
        """A row's name as a person types it. A name that rows share means the first of them."""
        typed = sheet.cell_text(text)
        if typed in self.place_of:
            return typed
        row_of = dict(zip(self.answers, self.answers, strict=True))
        for name, row in zip(self.names, self.answers, strict=True):
            row_of.setdefault(name, row)
        return row_of[sheet.find_name(typed, [*row_of], "row", "the table")]

    def read_reply(self, text: str, guess: str) -> str:
        return self.tests[guess].read_outcome(text)

    def answers_spelt(self, text: str) -> Iterable[str]:
        return [self.read_row(text)]

    def _is_mixed(self, rows: Iterable[str]) -> bool:
        return len({*map(self.target_of.__getitem__, rows)}) > 1

    def _telling(self, rows: Sequence[str], path: Sequence[Row]) -> Iterator[Trait]:
        """The traits that tell two of the rows apart."""
        places, classes = [self.place_of[r] for r in rows], [self.class_of[r] for r in rows]
        narrowed = self.narrowed(path)
        for name, trait in self.traits.items():
            if trait.tells_apart(places, classes, narrowed.get(name, trait.every_value)):
                yield trait

    def __repr__(self) -> str:
        return f"<Table: {counted(len(self.answers), 'row')}, {counted(len(self.guesses), 'test')}>"


def table_of(columns: Columns) -> Table:
    names, traits, target, targets, priors, roles, notation = columns
    require_few_thresholds(len(names), traits)
    tests = [test for trait in traits for test in tests_of(trait)]
    require_size(len(names), len(tests))
    if not tests:
        raise InputError("the table has no column that is a test")
    if priors is not None and not any(priors):
        raise InputError("the priors must not all be 0")
    guesses = tuple(test.name for test in tests)
    for called in (guesses, [trait.name for trait in traits]):
        name, count = Counter(called).most_common(1)[0]
        if count > 1:
            raise InputError(f"{count} tests are called {quoted(name)}")
    rows = tuple(distinct(names, guesses))
    return Table(
        rows,
        guesses,
        {test.name: test for test in tests},
        answer_weights=None if priors is None else tuple(priors),
        names=tuple(names),
        target=target,
        targets=tuple(targets),
        roles=roles,
        notation=notation,
    )


def distinct(names: Sequence[str], others: Iterable[str]) -> Iterable[str]:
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
