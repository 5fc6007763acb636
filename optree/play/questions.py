"""`optree play` for a table: it asks the tree's questions, and gives the verdict."""

import re
from collections.abc import Iterator, Sequence

from optree.errors import InputError
from optree.io.display import counted
from optree.io.text import quoted
from optree.model.result import Ranked, Unsettled
from optree.model.tree import Tree
from optree.play.inquiry import Inquiry
from optree.play.screen import Screen
from optree.tables.case import CaseReader
from optree.tables.key import (
    cost_with_unit,
    ending_of,
    labels_of,
    question_text,
    shown_order,
    some_of,
    with_chances,
)
from optree.tables.measures import number_and_unit
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.reading.sheet import find_name
from optree.tables.spelling import NO, YES, folded, outcome_meant
from optree.tables.table import Table

_HELP = (
    "Type an outcome or its beginning, or: skip (you cannot tell), COLUMN=VALUE (something else "
    "that you know), best (the best tests), list (what is still possible), undo, quit."
)
_OUTCOMES_SHOWN, _TARGETS_SHOWN, _TESTS_RANKED = 12, 60, 5
_COMMAND = re.compile(r"/?(skip|list|undo|quit|help|\?|best(?: [1-9]\d{0,3})?|)")


class Questioner:
    def __init__(self, tree: Tree, screen: Screen, time_limit: float) -> None:
        self._tree, self._table, self._screen = tree, Table.of(tree.problem), screen
        self._reader = CaseReader(self._table)
        self._steps = [Inquiry.begin(tree, time_limit)]  # the last waits for its answer

    def converse(self) -> bool:
        """Read lines until the verdict or the end of input. False if the last was a mistake."""
        if self._screen.interactive and self._tree.root:
            self._screen.say(_HELP, "dim")
        if self._show():
            return True
        understood = True
        for line in self._screen.typed():
            try:
                if self._take(line.text.strip()):
                    return True
                understood = True
            except InputError as error:
                self._screen.complain(str(error))
                understood = False
        return understood

    def play_against(self, name: str) -> None:
        """Answer every question for one of the table's rows, by the likeliest of its paths."""
        row, inquiry = self._table.read_row(name), self._steps[0]
        if row not in inquiry.rows:
            raise InputError(f"{quoted(row)} is not one of the rows that this tree is for")
        path, done = self._tree.path(row), inquiry.tests_done
        for turn, (test, outcome) in enumerate(path[done:], done):
            has_others = self._table.replies(test, row, path[:turn])[1:]
            self._screen.say(
                f"{turn - done + 1}. {question_text(inquiry.test)} {outcome}"
                + " (one of its possible answers)" * bool(has_others)
            )
            inquiry = inquiry.answered(outcome)
        self._give_verdict(inquiry)

    def _take(self, text: str) -> bool:
        """True if that ends the game. An outcome comes before a command of the same name."""
        inquiry = self._steps[-1]
        test = inquiry.test
        if test.trait.is_measure and number_and_unit(text)[0]:
            return self._go_on(self._told(test.column, text))
        try:
            outcome = test.read_outcome(text)
        except InputError:
            if command := _COMMAND.fullmatch(folded(text)):
                return self._obey(*command[1].split() or [""])
            if following := self._volunteered(text):
                return self._go_on(following)
            if (begun := _begun_with(text, test.outcomes)) is None:
                raise
            outcome = begun
        return self._go_on(inquiry.answered(outcome))

    def _volunteered(self, text: str) -> Inquiry | None:
        """For any column and its value, or for what a cell of the column asked about may hold."""
        signs = [sign.start() for sign in re.finditer("[=:]", text)]
        for at in signs:
            if column := self._reader.column_meant(text[:at]):
                return self._told(column, text[at + 1 :].strip())
        if "=" in text:
            find_name(
                text.partition("=")[0].strip(), [*self._reader.traits_of], "column", "the table"
            )
        test = self._steps[-1].test
        values = [t.asks[1] for t in self._reader.traits_of[test.column] if t.asks]
        is_a_value = test.asks and outcome_meant(text, values or test.trait.values)
        if is_a_value or may_be_unknown(text) or self._table.notation.parts(text) != [text]:
            return self._told(test.column, text)
        return None

    def _told(self, column: str, text: str) -> Inquiry:
        return self._steps[-1].told(self._reader.read(column, text))

    def _obey(self, command: str, count: str = "") -> bool:
        inquiry = self._steps[-1]
        if command == "skip":
            return self._go_on(inquiry.without_the_column())
        if command == "undo":
            if len(self._steps) == 1:
                raise InputError("there is nothing to undo")
            self._steps.pop()
            self._show()
        elif command == "list":
            self._screen.say(some_of(with_chances(inquiry.leaf), _TARGETS_SHOWN))
        elif command == "best":
            self._rank(int(count or _TESTS_RANKED))
        elif command in ("help", "?"):
            self._screen.say(_HELP)
        return command == "quit"

    def _go_on(self, inquiry: Inquiry) -> bool:
        self._steps.append(inquiry)
        self._screen.note(inquiry.caveat)
        return self._show()

    def _show(self) -> bool:
        """Ask the next question, or else give the verdict and return True."""
        inquiry = self._steps[-1]
        if inquiry.node is None:
            self._give_verdict(inquiry)
            return True
        test, possible = inquiry.test, inquiry.outcomes()
        labels = labels_of(test)
        outcomes = [labels.get(each, each) for each in shown_order(test) if each in possible]
        if any("," in outcome for outcome in outcomes):
            outcomes = [f'"{outcome}"' for outcome in outcomes]
        choices = some_of(outcomes + ["or the number"] * test.trait.is_measure, _OUTCOMES_SHOWN)
        facts = [
            f"{counted(len(inquiry.rows), 'row')} left",
            cost_with_unit(self._table, test.cost),
        ]
        left = ", ".join(filter(None, facts))
        self._screen.say(f"{len(self._steps)}. {question_text(test)} [{choices}] ({left})")
        return False

    def _give_verdict(self, inquiry: Inquiry) -> None:
        ending = ending_of(inquiry.leaf, is_settled=inquiry.is_settled(with_skipped=False))
        remark = ending.remark
        if ending.settled and not inquiry.is_settled(with_skipped=True):
            remark = "only what you could not tell separates them"
        self._screen.say(
            f"{self._table.target}: {ending.verdict}{remark and f' ({remark})'}", "bold"
        )

    def _rank(self, top: int) -> None:
        ranking = self._steps[-1].ranking(top)
        unproven = sorted((row for row in ranking.unsettled if row.tree), key=lambda r: r.cost or 0)
        entries: list[Ranked | Unsettled] = [*ranking.entries, *unproven]
        rows = [[*self._figures(entry)] for entry in entries[:top] if entry.tree]
        if rows:
            unit = self._table.notation.cost_unit or "cost"
            titles = ["test", *[f"mean {unit}"] * self._table.has_costs, "mean tests", "worst", ""]
            self._screen.table(titles, rows, "<")
        if not ranking.complete:
            self._screen.note("the search ran out of time, so better tests may be missing")

    def _figures(self, entry: Ranked | Unsettled) -> Iterator[str]:
        """What is still to pay from here on, if this test is the next."""
        assert entry.tree is not None
        tree, tests = entry.tree, self._table.tests
        yield question_text(tests[entry.guess])
        if self._table.has_costs:
            paid = sum(visit.mass * tests[visit.guess].cost for visit in tree.walk())
            yield f"{float(paid / tree.visit().mass):.2f}"
        yield f"{float(tree.mean):.2f}"
        yield str(tree.worst_case or "unsettled")
        yield "" if isinstance(entry, Ranked) else "best so far"


def _begun_with(text: str, outcomes: Sequence[str]) -> str | None:
    """The only outcome that begins so. But "no" does not begin "normal", nor 1 begin 12 or 1.5."""
    beginning = re.compile(re.escape(folded(text)) + r"(?![.,]?\d)" * text[-1:].isdigit())
    begun = [outcome for outcome in outcomes if beginning.match(folded(outcome))]
    return begun[0] if len(begun) == 1 and folded(text) not in (YES, NO, "y", "n") else None
