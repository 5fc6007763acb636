"""The game in which the player has only the known trees, as a linear program.

Its variables are the guesses' flows. A guess's flow is the chance that it is played, if the answer
is among its position's candidates. The flows out of a position add up to the flows into it, and
an answer's expected cost is linear in them. The program minimises the dearest answer's cost, and
its dual gives the setter's chances. All of this is in floats, and proves nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from scipy.sparse import block_array, csr_array, eye_array

from optree.io.running import Clock
from optree.mixes.equilibrium.known import KnownTrees
from optree.mixes.equilibrium.setter import Floats, Setter

SMALL = 4000  # guesses: up to here HiGHS is quick
LARGEST_FOR_HIGHS = 40_000  # guesses, when the tolerance is too fine for regrets
FINE = 2e-5  # a tolerance, relative to the highest price
MOST_STEPS = 2000
STEPS_BETWEEN_CHECKS = 50
NEGLIGIBLE = 1e-3  # of its position's likeliest guess


class Solution(NamedTuple):
    policy: Floats  # each guess's chance in its position
    chances: Floats  # the setter's


class _Turn(NamedTuple):
    guesses: slice
    firsts: NDArray[np.intp]  # where each position's guesses begin, within the turn
    owners: NDArray[np.intp]  # each guess's position, within the turn
    leads_to: csr_array  # [guess, position of the next turn]


class Program:
    def __init__(self, known: KnownTrees, setter: Setter) -> None:
        turns, weights = list(known.turns()), known.problem.weights
        positions = [position for turn in turns for position in turn]
        self.guesses = [guess for position in positions for guess in position.guesses.values()]
        counts = np.array([len(position.guesses) for position in positions])
        self._firsts = np.cumsum(counts) - counts
        self._owners = np.repeat(np.arange(len(positions)), counts)

        number = {position: place for place, position in enumerate(positions)}
        targets = [number[each] for guess in self.guesses for each in guess.next.values()]
        starts = np.cumsum([0, *(len(guess.next) for guess in self.guesses)])
        shape = len(self.guesses), len(positions)
        self._leads_to = csr_array((np.ones(len(targets)), np.array(targets, int), starts), shape)
        self._turns = self._by_turn([len(turn) for turn in turns])

        endings = []  # a kind of answer, the guess that ends its game, and the price
        for position, first in zip(positions, self._firsts.tolist(), strict=True):
            is_last = position.turn == weights.max_guesses
            for column, word in enumerate(position.guesses, first):
                for answer in position.candidates if is_last else [word]:
                    if answer in position.candidates:
                        price = weights.of(position.turn if answer == word else None)
                        endings.append((setter.kind_of[answer], column, float(price)))
        kinds, columns, prices = map(np.array, zip(*endings, strict=True))
        self._unit = prices.max() or 1.0
        shares = prices / self._unit / setter.sizes[kinds]
        self._costs = csr_array((shares, (kinds, columns)), (len(setter.sizes), len(self.guesses)))

    @property
    def is_small(self) -> bool:
        return len(self.guesses) <= SMALL

    def upper(self, policy: Floats) -> float:
        """What the dearest answer costs."""
        return float((self._costs @ self.flows(policy)).max() * self._unit)

    def reply(self, chances: Floats) -> float:
        """What the best known tree costs against the setter's chances."""
        costs, below = chances @ self._costs, np.zeros(0)
        for turn in reversed(self._turns):
            below = np.minimum.reduceat(costs[turn.guesses] + turn.leads_to @ below, turn.firsts)
        return float(below[0] * self._unit)

    def flows(self, policy: Floats) -> Floats:
        flows, inflows = np.empty_like(policy), np.ones(1)
        for turn in self._turns:
            flows[turn.guesses] = policy[turn.guesses] * inflows[turn.owners]
            inflows = flows[turn.guesses] @ turn.leads_to
        return flows

    def policy(self, amounts: Floats) -> Floats:
        """Chances in proportion to `amounts`. They are even in a position where all are 0."""
        amounts = amounts + 1e-200
        return np.asarray(amounts / np.add.reduceat(amounts, self._firsts)[self._owners])

    def rounded(self, policy: Floats, total: int) -> NDArray[np.int64]:
        """Whole weights that add up to `total` in each position, before any common factor goes."""
        ends = np.cumsum(policy)
        ends -= (ends - policy)[self._firsts][self._owners]
        marks = np.rint(ends * total).astype(np.int64)
        weights = np.diff(marks, prepend=0)
        weights[self._firsts] = marks[self._firsts]
        return np.asarray(weights // np.gcd.reduceat(weights, self._firsts)[self._owners])

    def solve(self, tolerance: float, clock: Clock) -> Solution:
        """A solution whose two sides differ by `tolerance` at most, if there is time."""
        is_fine = tolerance < FINE * self._unit and len(self.guesses) <= LARGEST_FOR_HIGHS
        solution = self._by_highs() if self.is_small or (is_fine and not clock.is_up) else None
        return solution or self._by_regrets(tolerance, clock)

    def _by_highs(self) -> Solution | None:
        (kinds, guesses), positions = self._costs.shape, len(self._firsts)
        leaves = eye_array(positions, format="csr")[self._owners]
        found = linprog(
            c=np.r_[np.zeros(guesses), 1],
            A_ub=block_array([[self._costs, csr_array(-np.ones((kinds, 1)))]]),
            b_ub=np.zeros(kinds),
            A_eq=block_array([[(leaves - self._leads_to).T, csr_array((positions, 1))]]),
            b_eq=np.r_[1, np.zeros(positions - 1)],
            method="highs",
        )
        if not found.success:
            return None
        chances = _proportions(np.maximum(-found.ineqlin.marginals, 0))
        return Solution(self.policy(np.maximum(found.x[:-1], 0)), chances)

    def _by_regrets(self, tolerance: float, clock: Clock) -> Solution:
        """Predictive CFR+: each side in turn favours what would have served it best so far."""
        kinds, guesses = self._costs.shape
        regrets, setter_regrets = np.zeros(guesses), np.zeros(kinds)
        policy, chances = self.policy(regrets), _proportions(setter_regrets)
        all_flows, all_chances = np.zeros(guesses), np.zeros(kinds)
        for step in range(1, MOST_STEPS + 1):
            latest = self._regrets(policy, chances)
            regrets = np.maximum(regrets + latest, 0)
            policy = self.policy(np.maximum(regrets + latest, 0))
            flows = self.flows(policy)
            costs = self._costs @ flows
            latest = costs - chances @ costs
            setter_regrets = np.maximum(setter_regrets + latest, 0)
            chances = _proportions(np.maximum(setter_regrets + latest, 0))
            all_flows += step**2 * flows
            all_chances += step**2 * chances
            if step % STEPS_BETWEEN_CHECKS == 0 and (
                clock.is_up
                or self.upper(self.policy(all_flows)) - self.reply(_proportions(all_chances))
                <= tolerance
            ):
                break
        likeliest = np.maximum.reduceat(all_flows, self._firsts)[self._owners]
        all_flows[all_flows < NEGLIGIBLE * likeliest] = 0
        return Solution(self.policy(all_flows), _proportions(all_chances))

    def _regrets(self, policy: Floats, chances: Floats) -> Floats:
        """How much less each guess costs than its position does."""
        costs, below = chances @ self._costs, np.zeros(0)
        regrets = np.empty_like(policy)
        for turn in reversed(self._turns):
            each = costs[turn.guesses] + turn.leads_to @ below
            below = np.add.reduceat(each * policy[turn.guesses], turn.firsts)
            regrets[turn.guesses] = below[turn.owners] - each
        return regrets

    def _by_turn(self, sizes: list[int]) -> list[_Turn]:
        ends = np.cumsum([0, *sizes, 0]).tolist()
        firsts = np.r_[self._firsts, len(self.guesses)]
        turns = []
        for low, high, next_high in zip(ends, ends[1:], ends[2:], strict=False):
            guesses = slice(firsts[low], firsts[high])
            places = firsts[low:high] - firsts[low], self._owners[guesses] - low
            turns.append(_Turn(guesses, *places, self._leads_to[guesses, high:next_high]))
        return turns


def _proportions(amounts: Floats) -> Floats:
    amounts = amounts + 1e-200
    return np.asarray(amounts / amounts.sum())
