"""What the prover has to show, in its own whole numbers, and the way back to the verifier's."""

from dataclasses import dataclass
from fractions import Fraction

from optree._table import KERNELS
from optree.certificate.verifier.cores import LARGEST_GAIN
from optree.certificate.verifier.statement import Statement
from optree.certificate.verifier.weights import WholeWeights
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.search.scale import INFINITE, Scale
from optree.words.search.encoding import WordEncoding

STEEP = 8  # a weight that is this many times the one before it


@dataclass(frozen=True)
class Goal:
    """That no tree costs less than `cost` under `weights`, which begin after the problem's rows."""

    weights: tuple[int, ...]
    cost: int
    stated_cost: int  # the same, in the certificate's units
    has_masses: bool
    core_depth: int  # 0 if cores are of no use

    @classmethod
    def of(cls, problem: Problem, statement: Statement) -> "Goal":
        scale, is_feasible = Scale(problem), statement.cost < INF
        if is_feasible:
            weights, mass = scale.weights, sum(scale.mass_of.values())
            cost = int(Fraction(statement.cost) / Fraction(scale.real(1)))
        else:  # all that counts is whether some answer is lost
            weights = tuple(int(weight == INFINITE) for weight in scale.weights)
            cost, mass = 1, len(problem.candidates)
        stated = WholeWeights(statement).goal
        takes_cores = problem.guess_from != "candidates" and max(cost, stated) <= LARGEST_GAIN
        depth = _core_depth(weights, cost, mass) if takes_cores else 0
        return cls(weights, cost, stated, is_feasible, depth)

    def stated(self, bound: int) -> int:
        """A bound of the prover's, in the certificate's units. Those are whole, so it rounds up."""
        return -(-min(bound, self.cost) * self.stated_cost // self.cost)


def _core_depth(weights: tuple[int, ...], cost: int, mass: int) -> int:
    """Two guesses before the one steep rise that makes most of the cost. 0 if there is none."""
    rise = next((depth for depth, weight in enumerate(weights) if weight * mass >= cost), 0)
    is_steep = rise >= 4 and STEEP * weights[rise - 1] <= weights[rise] < INFINITE
    return rise - 2 if is_steep else 0


class Task:
    """All that ext/proof/prover.pyx reads."""

    def __init__(self, problem: Problem, goal: Goal) -> None:
        self.encoding = WordEncoding(problem)
        self.kernel = KERNELS[0]
        self.weights, self.goal = goal.weights, goal.cost
        self.has_masses, self.core_depth = goal.has_masses, goal.core_depth
        self.start = [self.encoding.guess_number[word] for word in problem.start]
