"""`optree play` for a table: it asks the tree's questions, and gives the verdict."""

from optree.errors import InputError
from optree.io.display import counted
from optree.io.text import quoted
from optree.model.tree import Tree
from optree.play.screen import Screen
from optree.tables.key import Ending, Question, key_of, some_of
from optree.tables.spelling import folded
from optree.tables.table import Table

_HELP = "Type an outcome, or: list (what is still possible), undo, quit."
_OUTCOMES_SHOWN, _TARGETS_SHOWN = 12, 60


class Questioner:
    def __init__(self, tree: Tree, screen: Screen) -> None:
        self._table, self._key, self._screen = Table.of(tree.problem), key_of(tree), screen
        self._asked = [self._key[0]]  # the last waits for its outcome

    def converse(self) -> bool:
        """Read lines until the verdict or the end of input. False if the last was a mistake."""
        if not self._asked[0].test:
            return self._follow("")
        if self._screen.interactive:
            self._screen.say(_HELP, "dim")
        self._ask()
        understood = True
        for line in self._screen.typed():
            try:
                if self._take(line.text):
                    return True
                understood = True
            except InputError as error:
                self._screen.complain(str(error))
                understood = False
        return understood

    def play_against(self, name: str) -> None:
        """Answer every question for one of the table's rows."""
        row, over = self._table.read_row(name), False
        if row not in self._asked[0].rows:
            raise InputError(f"{quoted(row)} is not one of the rows that this tree is for")
        while not over:
            test, outcome = self._asked[-1].test, ""
            if test:
                outcome = self._table.reply(test, row)
                self._screen.say(f"{len(self._asked)}. {self._asked[-1].text} {outcome}")
            over = self._follow(outcome)

    def _take(self, text: str) -> bool:
        """True if that ends the game. An outcome comes before a command of the same name."""
        question = self._asked[-1]
        try:
            outcome = self._table.tests[question.test].read_outcome(text)
        except InputError:
            if folded(text) == "quit":
                return True
            if not self._obey(folded(text), question):
                raise
            return False
        if outcome not in question.outcomes:
            raise InputError(
                f"no row of the table has {quoted(outcome)} together with the earlier outcomes: "
                "type undo to go back"
            )
        if self._follow(outcome):
            return True
        self._ask()
        return False

    def _obey(self, command: str, question: Question) -> bool:
        """False if there is no such command."""
        if command == "undo":
            if len(self._asked) == 1:
                raise InputError("there is nothing to undo")
            self._asked.pop()
            self._ask()
        elif command == "list":
            self._screen.say(some_of(self._table.leaf(question.rows).targets, _TARGETS_SHOWN))
        elif command in ("help", "?"):
            self._screen.say(_HELP)
        else:
            return not command
        return True

    def _follow(self, outcome: str) -> bool:
        """Go on to the next question, or else give the verdict and return True."""
        to = self._asked[-1].outcomes[outcome]
        if isinstance(to, Ending):
            remark = to.remark and f" ({to.remark})"
            self._screen.say(f"{self._table.target}: {to.verdict}{remark}", "bold")
            return True
        self._asked.append(self._key[to - 1])
        return False

    def _ask(self) -> None:
        question = self._asked[-1]
        outcomes = some_of([*question.outcomes], _OUTCOMES_SHOWN)
        facts = filter(None, [f"{counted(len(question.rows), 'row')} left", question.cost])
        self._screen.say(f"{len(self._asked)}. {question.text} [{outcomes}] ({', '.join(facts)})")
