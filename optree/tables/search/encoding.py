"""A table for the search: twins as one row, rows in classes, and the cheapest tests first."""

from collections import Counter
from collections.abc import Callable, Sequence

from optree._halting import Stop
from optree._table_engine import Engine, Search
from optree.model.problem import Problem
from optree.search.any_search import Steps
from optree.search.encoding import Branch, Branches, Encoding
from optree.search.goals import Opener, group_name, reply_for
from optree.search.scale import INFINITE, Scale, beyond_the_least
from optree.search.settings import Settings
from optree.tables.search.arrays import EVERY_VALUE, Arrays, cells_of, members_of, prices_of
from optree.tables.size import require_small_key
from optree.tables.table import Table
from optree.tables.weights import is_cut_short, too_deep

_TIED_SIZE = 32  # a table has many more depths to try than a word game


class TableEncoding(Encoding):
    ends_one_at_a_time = False
    averaged_size = 256  # the least mean of more rows can take hours where `within:N` took a moment

    def __init__(
        self, problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
    ) -> None:
        table = self._table = Table.of(problem)
        require_small_key(problem)
        # With uncertain cells, a proof for even a few rows can be long, and is not made twice.
        self.tied_size = _TIED_SIZE if table.is_certain else 0
        self._must_stay_shallow = is_cut_short(problem.weights) and not table.is_certain
        masses, class_of = table.masses(problem.candidates), table.class_of
        of_class: Counter[int] = Counter()
        for row, mass in masses.items():
            of_class[class_of[row]] += mass
        place_of = {kind: place for place, (kind, _) in enumerate(of_class.most_common())}
        self.answers = sorted(masses, key=lambda row: place_of[class_of[row]])
        self._shares = table.shares(self.answers, problem.after)
        numbers = {row: number for number, row in enumerate(self.answers)}
        self.answer_number = {
            row: numbers[rows[0]] for rows in table.twins if rows[0] in numbers for row in rows
        }

        tests = self._tests = sorted(table.tests.values(), key=lambda test: test.cost)
        self.guesses = [test.name for test in tests]
        self.guess_number = {name: number for number, name in enumerate(self.guesses)}
        extras, _ = beyond_the_least({test.name: test.cost for test in tests})
        traits = list(table.traits.values())
        column_of = {trait.name: column for column, trait in enumerate(traits)}
        self.arrays = Arrays(
            cells_of(table, traits, self.answers),
            [len(trait.values) for trait in traits],
            {column_of[t.name]: members_of(table, t, problem.after) for t in traits if t.sets},
            [place_of[class_of[row]] for row in self.answers],
            [(column_of[t.trait.name], *(t.span or (EVERY_VALUE, EVERY_VALUE))) for t in tests],
            list(extras.values()),
            prices_of(tests),
        )

    @property
    def size(self) -> int:
        return self.arrays.cells.size * 3  # two bytes for a cell, and perhaps one for the engine's

    def engine(self, memory: int, settings: Settings) -> Engine:
        return Engine(self.arrays, memory=memory, without=settings.without)

    def search(
        self,
        engine: Engine,
        scale: Scale,
        weights: Sequence[int],
        stop: Stop | None = None,
    ) -> Search:
        masses = [int(scale.mass_of[row] * share) for row, share in self._shares.items()]
        refusal = too_deep() if self._must_stay_shallow else None
        return Search(engine, weights, masses, stop, scale.toll, scale.rounds, refusal)

    def openers(self, problem: Problem, search: Search, distinct: bool) -> list[Opener]:
        """In the engine's order, and then those that it would not try."""
        numbers = [self.guess_number[name] for name in problem.first_guesses()]
        tests = search.shortlist((), INFINITE)
        if not (distinct and tests):
            tests = [*filter(set(numbers).__contains__, dict.fromkeys(tests + numbers))]
        return [Opener(self.guesses[test], search.opener_bound(test), 0) for test in tests]

    def step(self, guess: str, group: str) -> tuple[int, int]:
        """A test and its outcome."""
        test = self.guess_number[guess]
        return test, self._tests[test].outcomes.index(reply_for(self._table, guess, group))

    def branches(
        self,
        search: Search,
        scale: Scale,
        steps: Steps,
        guess: int,
        candidates: Sequence[int],
        recalled: bool = False,
    ) -> Branches:
        ended, groups = search.groups(steps, guess, recalled)
        outcomes, branches = self._tests[guess].outcomes, []
        for outcome, rows, bound in groups:
            name = group_name(self._table, outcomes[outcome], [self.answers[rows[0]]])
            branches.append(Branch((guess, outcome), name, rows, bound))
        return ended, branches
