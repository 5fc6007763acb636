"""Finding out one case's target: along a table's tree, and solved afresh wherever it is left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from optree.errors import InputError
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.model.result import Ranking
from optree.model.tree import Node, Tree
from optree.play.advice import RANKING_PATIENCE
from optree.tables.case import likeliest_like
from optree.tables.leaf import Leaf
from optree.tables.rest import rest_of, rows_in_range
from optree.tables.table import Table
from optree.tables.tests import Test
from optree.tables.trait import Values


@dataclass(frozen=True)
class Inquiry:
    """Where things stand. Each step gives a new one, so an earlier one can be gone back to."""

    problem: Problem
    time_limit: float  # for each search
    node: Node | None  # the test that waits for its outcome, or None at the end
    rows: Sequence[str]  # that are still possible
    possible: Values  # those that fit the outcomes so far
    numbers: Values  # of the measures whose number was given
    skipped: frozenset[str]  # traits that cannot be asked about
    tests_done: int
    caveat: str = ""  # if the last step needed a search, and that did not finish

    @classmethod
    def begin(cls, tree: Tree, time_limit: float) -> Inquiry:
        problem = tree.problem
        possible = Table.of(problem).narrowed(problem.after)
        done = len(problem.after)
        return cls(
            problem, time_limit, tree.root, problem.candidates, possible, {}, frozenset(), done
        )

    @property
    def table(self) -> Table:
        return Table.of(self.problem)

    @property
    def test(self) -> Test:
        assert self.node is not None
        return self.table.tests[self.node.guess]

    @property
    def leaf(self) -> Leaf:
        return self.table.leaf_of(self.table.shares_of(self.rows, self.possible))

    def outcomes(self) -> set[str]:
        """Those of the test that some row can give."""
        test, trait = self.test, self.test.trait
        codes = {trait.codes[self.table.place_of[row]] for row in self.rows}
        values = self.possible.get(trait.name, trait.every_value)
        return {outcome for code in codes for outcome in test.outcomes_in(code, values)}

    def is_settled(self, *, with_skipped: bool) -> bool:
        return not rest_of(
            self.table, self.rows, self.possible, () if with_skipped else self.skipped
        )

    def answered(self, outcome: str) -> Inquiry:
        return self._after(outcome)._past_known_numbers()

    def told(self, values: Values) -> Inquiry:
        """With the value of any column. That of the one that was asked about keeps to the tree."""
        test, told = self.test, self
        for name, given in values.items():
            trait = self.table.traits[name]
            if not trait.is_measure:
                told = told._within({name: given})
            elif given & self.possible.get(name, given):
                told = replace(told, numbers={**self.numbers, name: given})
                if trait is not test.trait:
                    told = replace(told, rows=rows_in_range(self.table, told.rows, trait, given))
            else:
                raise InputError("that goes against an earlier answer: type undo to go back")
        outcome = test.sure_outcome(values[test.trait.name]) if test.trait.name in values else None
        if (
            outcome is not None
            and (test.span is None or test.trait.is_measure)
            and len(values) == 1
        ):
            return told.answered(outcome)
        # A value such as oval/round is all that can be told of its column.
        vague = {name for name, given in values.items() if given.bit_count() > 1}
        return replace(told, skipped=self.skipped - values.keys() | vague)._afresh()

    def without_the_column(self) -> Inquiry:
        traits = (name for name, t in self.table.traits.items() if t.column == self.test.column)
        return replace(self, skipped=self.skipped.union(traits))._afresh()

    def ranking(self, top: int) -> Ranking:
        """The best tests to do now. Their trees are for the rest of the table."""
        from optree.search.api import Searches

        ranking = Ranking((), True)
        for problem in self._problems():
            with suppress(InputError):  # other weights may do
                tests = self._worth_asking(Table.of(problem))
                ranking = Searches(for_a_player=True).rank(
                    problem, tests, top=top, time_limit=RANKING_PATIENCE * self.time_limit
                )
                if ranking.interrupted:
                    raise KeyboardInterrupt
                if not ranking.complete or any(entry.tree for entry in ranking.entries):
                    break
        return ranking

    def _after(self, outcome: str) -> Inquiry:
        assert self.node is not None
        after = self._within({self.test.trait.name: self.test.mask_of(outcome)})
        return replace(after, node=self.node.next.get(outcome), tests_done=self.tests_done + 1)

    def _within(self, values: Values) -> Inquiry:
        left = {name: given & self.possible.get(name, given) for name, given in values.items()}
        if not (rows := self.table.rows_with(self.rows, left)):
            case = {**self.possible, **self.numbers, **values}
            raise InputError(
                "no row of the table has that together with the earlier answers: type undo to go "
                f"back. If they are all right, the likeliest {self.table.target} is "
                f"{likeliest_like(self.table, self.problem.candidates, case)}, which is a guess"
            )
        return replace(self, rows=rows, possible={**self.possible, **left}, caveat="")

    def _past_known_numbers(self) -> Inquiry:
        inquiry = self
        while inquiry.node and (outcome := inquiry._known_outcome(inquiry.test)):
            if outcome not in inquiry.outcomes():  # only a forced test can have just one
                return inquiry._afresh()
            inquiry = inquiry._after(outcome)
        return replace(inquiry, caveat=self.caveat)

    def _known_outcome(self, test: Test) -> str | None:
        number = self.numbers.get(test.trait.name)
        return None if number is None else test.sure_outcome(number)

    def _afresh(self) -> Inquiry:
        for problem in self._problems():
            try:
                tree = quick_tree(problem, self.time_limit)
            except InputError:
                if problem.weights.unlimited:
                    raise
                continue
            caveat = (
                "" if tree.status == "optimal" else "the rest of this key is not proven optimal"
            )
            return replace(self, node=tree.root, caveat=caveat)._past_known_numbers()
        return replace(self, node=None)

    def _problems(self) -> Iterator[Problem]:
        """What is left, if anything is: by the tree's own weights, and then with no limit."""
        if rest := rest_of(self.table, self.rows, self.possible, self.skipped):
            with suppress(InputError):  # the tests may have run out
                yield Problem(rest, weights=self.problem.weights.values[self.tests_done :])
            yield Problem(rest)

    def _worth_asking(self, rest: Table) -> list[str]:
        """Of the thresholds of a measure that split the rows alike, only the middle one."""
        alike: dict[object, list[str]] = {}
        cells = {name: rest.values_left(t, rest.answers, ()) for name, t in rest.traits.items()}
        seen = {name: reduce(or_, masks) for name, masks in cells.items()}
        for test in map(rest.tests.__getitem__, rest.askable(rest.answers, ())):
            values = seen[test.trait.name]
            if test.sure_outcome(values) is None and self._known_outcome(test) is None:
                split = test.trait.name, values & test.mask_of(test.outcomes[0])
                alike.setdefault(split, []).append(test.name)
        return [tests[(len(tests) - 1) // 2] for tests in alike.values()]


def quick_tree(problem: Problem, time_limit: float) -> Tree:
    """The best tree that is found in time. A large table gets a greedy one, which takes longer."""
    from optree.search.api import Searches
    from optree.search.greedy.trees import greedy_tree

    result = Searches(for_a_player=True).solve(problem, time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    if result.status == "infeasible":
        raise InputError("no tree settles every row within these weights and this many tests")
    if (tree := result.tree or greedy_tree(problem)).cost == INF:
        raise InputError(
            f"no tree within this many tests was found in {time_limit:g} s: raise --time-limit"
        )
    return tree
