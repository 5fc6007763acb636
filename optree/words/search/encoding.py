"""A word game as the integers that the engine and the writer of certificates work on."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree._engine import Engine, Search, Stop
from optree.model.problem import Problem
from optree.search.any_search import Steps
from optree.search.encoding import Branch, Branches, Encoding
from optree.search.goals import Opener
from optree.search.replies import ReplyTable
from optree.search.scale import INFINITE, Scale
from optree.search.settings import Settings
from optree.words.game import Game
from optree.words.search import lost_family
from optree.words.search.codes import has_every_code, numbered
from optree.words.search.legality import Legality, as_bits
from optree.words.search.ordering import size_estimates, traits

TIED_SIZE = 256  # breaking ties in larger positions would take as long as the proof
TIED_CODES = 40  # the same in a peg game, whose positions are deeper for their size
_TRAPS_PART = 16  # a limit on memory may be passed by this part of it, for a moment


class WordEncoding(Encoding):
    """Answers are numbered heaviest first.

    The `free_guesses` come first, by how many groups they make. Any guess after them is played
    only where the problem names it.
    """

    ends_one_at_a_time = True

    def __init__(
        self, problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
    ) -> None:
        game = self._game = Game.of(problem)
        self.rules = game.rules
        masses = dict(sorted(game.masses(problem.candidates).items(), key=lambda item: -item[1]))
        self.answers, self.masses = list(masses), list(masses.values())
        words = problem.at(problem.after).first_guesses()
        self.free_guesses = free = len(words)
        words += sorted({*problem.start, *(problem.openers or ())}.difference(words))

        self.table = ReplyTable(game.rules.table, self.answers, words, memory, check)
        counts = self.table.group_counts
        # By guess: its row in the table.
        self.order = np.r_[np.argsort(-counts[:free], kind="stable"), free : len(words)]
        self.replies = self.table.by_answer(self.order)  # [answer, guess]
        self.group_counts = counts[self.order]
        self.guesses = [words[row] for row in self.order.tolist()]
        self.guess_number = {word: number for number, word in enumerate(self.guesses)}
        self.answer_number = {word: number for number, word in enumerate(self.answers)}
        self.guess_of = np.array([self.guess_number[word] for word in self.answers], np.intp)
        is_symmetric = set(self.masses) == {1} and has_every_code(game)
        self.codes = numbered(self.guesses, game) if is_symmetric else None
        self.tied_size = TIED_CODES if is_symmetric else TIED_SIZE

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
        self.estimates = size_estimates(len(self.answers))

    @property
    def size(self) -> int:
        """The bytes that its arrays take."""
        return int(self.table.labels.nbytes + self.replies.nbytes + self.holds.nbytes)

    def engine(self, memory: int, settings: Settings) -> Engine:
        return Engine(
            self,
            memory=memory,
            kernel=settings.kernel_here(),
            without=settings.without - {lost_family.RULE},
        )

    def search(
        self,
        engine: Engine,
        scale: Scale,
        weights: Sequence[int],
        stop: Stop | None = None,
    ) -> Search:
        return Search(engine, weights, stop)

    def openers(self, problem: Problem, search: Search, distinct: bool) -> list[Opener]:
        """Those that make the most groups come first."""
        words = problem.first_guesses()
        counts, number = self.group_counts.tolist(), self.guess_number
        if distinct and self.codes is not None:
            words = [self.guesses[g] for g in search.distinct((), [number[w] for w in words])]
        words.sort(key=lambda word: -counts[number[word]] - (word in self.answer_number))
        traits = self.traits.tolist()
        return [Opener(w, search.opener_bound(number[w]), traits[number[w]]) for w in words]

    def step(self, guess: str, group: str) -> tuple[int, int]:
        """A guess, and an answer that is still possible."""
        return self.guess_number[guess], self.answer_number[group]

    def branches(
        self,
        search: Search,
        scale: Scale,
        steps: Steps,
        guess: int,
        candidates: Sequence[int],
        recalled: bool = False,
    ) -> Branches:
        word, groups = self.guesses[guess], search.groups(steps, guess, recalled)
        ended = scale.charge(len(steps), word) if self.answer_number.get(word) in candidates else 0
        return ended, [
            Branch((guess, group[0]), self.answers[group[0]], group, bound)
            for group, bound in groups
        ]

    def is_surely_lost(self, weights: Sequence[int], settings: Settings, stop: Stop) -> bool:
        def replies(answers: list[int]) -> NDArray[Any]:
            return self.replies[answers, : len(self.guesses)].T

        if lost_family.RULE in settings.without:
            return False
        allowed = [weight < INFINITE for weight in weights]
        memory = settings.memory and settings.memory // _TRAPS_PART
        return bool(lost_family.lost_family(self.answers, replies, allowed, stop, memory))
