"""A problem as the integers that the engine and the writer of certificates work on."""

from collections.abc import Callable

import numpy as np

from optree.model.problem import Problem
from optree.search.replies import ReplyTable
from optree.tables.search.encoding import answer_masses, table_data
from optree.words.search.legality import Legality, as_bits
from optree.words.search.ordering import families, size_estimates, traits


class Encoding:
    """Numbers for the candidates and for the guesses that are still legal. No weights are in it.

    Answers are numbered heaviest first. The `free_guesses` come first, by how many groups they
    make. Any guess after them is played only where the problem names it. A table's tests come
    cheapest first instead, and its twins share a number.
    """

    def __init__(
        self, problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
    ) -> None:
        game, table = problem.game, problem.table
        self.rules = game.rules
        masses = dict(sorted(answer_masses(problem).items(), key=lambda item: -item[1]))
        self.answers, self.masses = list(masses), list(masses.values())
        words = problem.at(problem.after).first_guesses()
        self.free_guesses = free = len(words)
        words += sorted({*problem.start, *(problem.openers or ())}.difference(words))

        self.table = ReplyTable(game.rules, self.answers, words, memory, check)
        counts = self.table.group_counts
        # By guess: its row in the table.
        self.order = np.r_[np.argsort(-counts[:free], kind="stable"), free : len(words)]
        if table:
            self.order = np.array(sorted(range(free), key=lambda i: table.tests[words[i]].cost))
        self.replies = self.table.by_answer(self.order)  # [answer, guess]
        self.group_counts = counts[self.order]
        self.guesses = [words[row] for row in self.order.tolist()]
        self.guess_number = {word: number for number, word in enumerate(self.guesses)}
        self.answer_number = {word: number for number, word in enumerate(self.answers)}
        guessable = () if table else self.answers
        self.guess_of = np.array([self.guess_number[word] for word in guessable], np.intp)
        self.table_data = table_data(table, masses, self.guesses) if table else None
        for first, *others in table.twins if table else ():
            if first in masses:
                self.answer_number |= dict.fromkeys(others, self.answer_number[first])

        only_candidates = problem.mode == "strict" and free == len(self.answers)
        only_candidates |= problem.guess_from == "candidates"
        self.legality = "candidates" if only_candidates else problem.mode
        self._add_questions(problem.mode)

    def _add_questions(self, mode: str) -> None:
        count, shared = len(self.guesses), self.rules.asks_what_it_holds
        holds, self.asked = np.zeros((0, count), np.bool_), np.zeros((count, 0), np.int32)
        if shared or self.legality == "strict":  # other rules have too many to build for nothing
            holds, self.asked = Legality(self.rules, self.guesses, mode).questions
        self.holds = as_bits(holds)  # [question]: the guesses that would answer yes
        self.traits = traits(holds, self.guess_of)  # by guess
        self.families = np.arange(len(self.answers))
        if shared:
            self.families = families([self.rules.tiles(word) for word in self.answers])
        self.estimates = size_estimates(len(self.answers))

    @property
    def size(self) -> int:
        """The bytes that its arrays take."""
        return int(self.table.labels.nbytes + self.replies.nbytes + self.holds.nbytes)
