"""Checking claims by the rules of inference, which are numbered as in docs/proofs/certificates.md.

A claim says that every tree for a position costs at least some bound. It is accepted if each guess
that may be played there is shown to cost that much, from claims that were accepted before it.
"""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import accumulate
from operator import index
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree._recount import count_groups
from optree.certificate.verifier.cores import Cores
from optree.certificate.verifier.game import require
from optree.certificate.verifier.statement import NotProven, StatedPosition, Statement
from optree.certificate.verifier.weights import WholeWeights

MOST_MEMORY = 2**30


class Claim(NamedTuple):
    line: int
    position: StatedPosition
    bound: int
    guesses: NDArray[np.bool_]  # those that it is about
    cores: list[int]  # the numbers of those that it cites
    is_conclusion: bool = False  # then it is about some openers only, and nothing may rest on it


class Argument:
    """The cores of one section, and its claims that have been accepted so far."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self.game, self.root = statement, statement.game, statement.root
        self.weights = WholeWeights(statement)
        self.proven: dict[tuple[int, ...], dict[int, int]] = {}  # [used, *candidates][legal]
        self.cores: dict[int, Cores] = {}  # by the guesses used
        self._add_trap = cache(self._add_core)  # version 1 spells a core out wherever it is cited
        self.memory = 0

    def read(self, line: int, record: dict[str, Any]) -> Claim | None:
        """A line's claim, not yet checked. A core claims nothing, and is only counted."""
        position, number = self.root, self.game.number
        if "core" in record:
            self._add_core(index(record["used"]), self._answers(record["core"]))
            return None
        if "openers" in record:
            openers = np.zeros(len(self.game.words), np.bool_)
            openers[[number[word] for word in record["openers"]]] = True
            return Claim(line, position, self.weights.goal, openers, [], is_conclusion=True)
        if "answers" in record:
            answers = np.array(self._answers(number[word] for word in record["answers"]))
            position = StatedPosition(index(record["used"]), answers, position.legal)
        else:
            for guess, reply in record["rows"]:
                position = self.statement.following(position, number[guess], self.game.code[reply])
        self._require_within_game(position.used)
        cited = [*accumulate(map(index, record.get("cores", [])))]
        for trap in record.get("traps", []):
            cited.append(self._add_trap(position.used + 1, self._answers(number[w] for w in trap)))
        return Claim(
            line, position, index(record["bound"]), self.statement.choices(position), cited
        )

    def _answers(self, numbers: Iterable[int]) -> tuple[int, ...]:
        answers = sorted({*map(index, numbers)})
        are_answers = answers and answers[0] >= 0 and answers[-1] < self.game.answers
        require(are_answers, "a set is empty, or not of answers")
        return tuple(answers)

    def _require_within_game(self, used: int) -> None:
        require(self.root.used < used < self.statement.last, "the position is outside the game")

    def _add_core(self, used: int, answers: tuple[int, ...]) -> int:
        self._require_within_game(used)
        self._spend(16 + 4 * len(answers) + len(self.game.words) // 8)
        if used not in self.cores:
            self._spend(self.game.replies.nbytes)
            self.cores[used] = Cores(self.weights, used)
        return self.cores[used].add(list(answers))

    def check(self, claims: Sequence[Claim]) -> None:
        """Accept these claims in turn, or raise NotProven. Only the counting is done together."""
        if not claims:
            return
        # A guess that was not counted is taken to make any number of groups, so this is for speed.
        counted = np.zeros(len(self.game.words), np.bool_)
        limits = [self.most_groups(claim) for claim in claims]
        for claim, (most, _) in zip(claims, limits, strict=True):
            counted[claim.position.candidates] = True
            if 0 < most < len(claim.position.candidates):
                counted |= claim.guesses
        sets = [claim.position.candidates for claim in claims]
        counts = count_groups(self.game.replies, len(self.game.code), sets, counted)

        for claim, groups, limit in zip(claims, counts, limits, strict=True):
            guesses = self.left_by_counting(claim, groups, *limit)
            if claim.cores:
                guesses = self.left_by_cores(claim, guesses)
            for guess in np.flatnonzero(guesses).tolist():
                if (bound := self.sum_of_groups(claim.position, guess)) < claim.bound:
                    shown = f"{self.game.words[guess]!r} is only shown to cost {bound}"
                    raise NotProven(f"line {claim.line} claims {claim.bound}, but {shown}")
            if not claim.is_conclusion:
                self.accept(claim)

    def sum_of_groups(self, position: StatedPosition, guess: int) -> int:
        """Rule 2: a guess costs its own win, and at least the bound of each other group."""
        used, candidates, legal = position
        replies = self.game.replies[guess].take(candidates)
        groups = defaultdict(list)
        for answer, reply in zip(candidates.tolist(), replies.tolist(), strict=True):
            groups[reply].append(answer)
        total, size_bound = 0, self.weights.size_bound
        for reply, group in groups.items():
            if group == [guess]:
                total += size_bound(used, group)
                continue
            bound = size_bound(used + 1, group)
            if proven := self.proven.get((used + 1, *group)):
                # Rule 3: what holds with every guess still legal holds with fewer.
                left = self.game.still_legal(legal, self.statement.mode, guess, reply)
                bound = max(bound, proven.get(left, 0), proven.get(self.root.legal, 0))
            total += bound
        return total

    def most_groups(self, claim: Claim) -> list[int]:
        """Rule 4: with no more groups than this, a guess that wins 0 or 1 costs the bound."""
        used, candidates, _ = claim.position
        cost = partial(self.weights.count_bound, used, self.weights.totals(candidates.tolist()))
        counts = range(1, len(candidates) + 1)
        return [
            bisect_left(counts, True, key=lambda groups: cost(0, groups) < claim.bound),
            bisect_left(counts, True, key=lambda groups: cost(1, groups) < claim.bound),
        ]

    def left_by_counting(
        self, claim: Claim, groups: NDArray[np.uint16], most: int, most_if_candidate: int
    ) -> NDArray[np.bool_]:
        """The claim's guesses that rule 4 does not settle."""
        candidates = claim.position.candidates
        too_many = np.minimum(groups, len(candidates)) > most
        too_many[candidates] = groups[candidates] > most_if_candidate
        return too_many & claim.guesses

    def left_by_cores(self, claim: Claim, guesses: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Rule 5: the cores that a guess leaves whole, each in a group of its own, add up."""
        used, candidates, _ = claim.position
        cores = None if self.statement.guess_from == "candidates" else self.cores.get(used + 1)
        if cores is None or not cores.lie_within(claim.cores, candidates):
            raise NotProven(f"line {claim.line} cites a core that is missing or does not apply")
        need = claim.bound - self.weights.size_bound(used, candidates.tolist())
        return cores.left_of(guesses, claim.cores, need)

    def accept(self, claim: Claim) -> None:
        used, candidates, legal = claim.position
        proven = self.proven.setdefault((used, *candidates.tolist()), {})
        proven[legal] = max(claim.bound, proven.get(legal, 0))
        self._spend(500 + 40 * len(candidates))
        self._spend(0 if legal is self.root.legal else sys.getsizeof(legal))

    def _spend(self, memory: int) -> None:
        self.memory += memory
        require(self.memory <= MOST_MEMORY, f"a section needs more than {MOST_MEMORY >> 20} MB")
