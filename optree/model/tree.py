"""A strategy: what to guess after every reply."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from optree.errors import InputError
from optree.io.display import percent
from optree.io.files import FilePath
from optree.io.numbers import Cost, exact
from optree.io.records import Record, Recorded, plain
from optree.model.cost_text import cost_text
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.scope import scope
from optree.model.verdict import Verdict, Verdicts
from optree.model.walk import Ending, Visit
from optree.model.walk import Node as Node
from optree.model.weights import USUAL_GUESSES


@dataclass(frozen=True)
class Tree(Recorded):
    """A strategy for a problem, and what is known about it."""

    problem: Problem
    root: Node | None = field(repr=False)  # None if the problem is settled without any guess
    status: str = "feasible"  # "optimal" only after an exhaustive search
    lower_bound: Cost | None = None  # proven for every tree of this problem
    heuristic: str | None = None  # the greedy rule that built it, if one did

    @classmethod
    def load(cls, path: FilePath, problem: Problem | None = None) -> "Tree":
        """Read a tree in any format. Only optree's own records its problem."""
        from optree.formats.reading import read_tree

        return read_tree(path, problem)

    def save(self, path: FilePath) -> None:
        from optree.stored.tree_file import save

        save(self, path)

    def visit(self) -> Visit:
        """The root in its position. `next` leads on from there."""
        if self.root is None:
            raise InputError(
                f"this tree has no root, as no {self.problem.game.terms.guess} is needed"
            )
        return Visit(self.problem, self.root, self.problem.after, self.problem.candidates)

    def walk(self) -> Iterator[Visit]:
        """Every node that an answer reaches, depth first."""
        return self.visit().walk() if self.root else iter(())

    def path(self, answer: str) -> tuple[Row, ...]:
        """The rows of the game against `answer`, `after` included: the likeliest of its `paths`."""
        paths = self.paths(answer)
        return max(paths, key=paths.__getitem__)

    def paths(self, answer: str) -> dict[tuple[Row, ...], Cost]:
        """Each game that `answer` may give, with its chance. Only uncertain cells make several."""
        game, after = self.problem.game, self.problem.after
        word = next((word for word in game.answers_spelt(answer) if word in self.turns), None)
        if word is None:
            raise InputError(f"{answer!r} is not one of this tree's answers")
        if self.root is None:
            return {(): 1}
        ended = [rows for rows, _ in self._top.games(word)]
        whole = Fraction(game.shares([word], after)[word])
        return {rows: exact(game.shares([word], rows)[word] / whole) for rows in ended}

    def verdict(self, row: str | Mapping[str, object]) -> Verdict:
        """What a table's tree finds out about a row: one of its names, or a value for each column.

        It is text such as "cat", "cat or dog", or "cat (a guess)" if no row of the table fits. It
        also has `likeliest`, `chances`, `is_guess` and `note`.
        """
        verdict: Verdict = self._judge.verdict(row)
        return verdict

    def verdicts(self, cases: Any) -> Verdicts:
        """A list with the `verdict` of each row of a DataFrame or a file, or of each of some cases.

        A value that the table lacks gives a guess here, so that one odd case does not stop all.
        """
        verdicts: Verdicts = self._judge.verdicts(cases)
        return verdicts

    @cached_property
    def turns(self) -> Mapping[str, int | None]:
        """The guess on which each candidate is won at the latest, `after` rows included.

        None is a loss.
        """
        return self._top.turns if self.root else dict.fromkeys(self.problem.candidates, 0)

    @property
    def opener(self) -> str:
        """The first guess. It is empty if none is needed."""
        return self.root.guess if self.root else ""

    @cached_property
    def cost(self) -> Cost:
        return self._top.cost if self.root else 0

    @property
    def endings(self) -> Sequence[Ending]:
        """Each way in which an answer's game ends. The turn is 0 if no guess is needed."""
        if self.root is None:
            return [Ending(word, 0, 1) for word in self.problem.candidates]
        return self._top.endings

    @property
    def distribution(self) -> tuple[Cost, ...]:
        """How many answers are won on each guess, and last how many are lost.

        An answer that may end in several ways counts with its share in each.
        """
        return self._by_turn(dict.fromkeys(self.problem.candidates, 1))

    @cached_property
    def shares(self) -> tuple[Fraction, ...]:
        """The `distribution` by answer weight: the chance of a win on each guess, and of a loss."""
        masses = self._by_turn(chances(self.problem))
        return tuple(Fraction(mass) / Fraction(sum(masses) or 1) for mass in masses)

    @property
    def worst_case(self) -> int | None:
        """The most guesses that an answer needs. None if one is lost."""
        won = [turn for turn in self.turns.values() if turn is not None]
        return max(won) if len(won) == len(self.turns) else None

    @property
    def mean(self) -> Fraction:
        """The mean number of guesses, by answer weight. A loss counts one more than the last."""
        return Fraction(sum(turn * share for turn, share in enumerate(self.shares, 1)))

    def records(self) -> list[Record]:
        """One for each node, in the order of `walk`."""
        return [
            {
                "after": " ".join(map(str, visit.rows)),
                "turn": visit.turn,
                "guess": visit.guess,
                "candidates": len(visit.candidates),
                "mass": plain(visit.mass),
                "cost": plain(visit.cost),
            }
            for visit in self.walk()
        ]

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, where each visit would bring a copy of the tree below it."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def _heading(self) -> str:
        problem, standing = self.problem, "heuristic" if self.heuristic else self.status
        objective = problem.weights.name or problem.weights
        roles = problem.game.roles_text()
        return (
            f"Tree ({standing}; {scope(problem)}): opens with {self.opener}, "
            f"costs {cost_text(self.cost, problem)} under {objective}, mean {float(self.mean):.4f}"
        ) + (f". Its columns are {roles}" if roles else "")

    def _preview(self) -> list[Record]:
        outcomes = [*range(1, self.problem.weights.max_guesses + 1), "lost"]
        return [
            {"won on": outcome, "answers": plain(count), "chance": percent(share)}
            for outcome, count, share in zip(outcomes, self.distribution, self.shares, strict=True)
            if count
        ]

    def _by_turn(self, weights: Mapping[str, int]) -> tuple[Cost, ...]:
        masses: dict[int | None, Cost] = defaultdict(int)
        for word, turn, share in self.endings:
            masses[turn] += weights[word] * share
        turns = [*range(1, self.problem.weights.max_guesses + 1), None]
        return tuple(exact(masses[turn]) for turn in turns)

    @cached_property
    def _judge(self) -> Any:
        if (judge := self.problem.game.parts.verdict) is None:
            raise InputError("only a tree for a table gives verdicts")
        return resolve_name(judge)(self)

    @cached_property
    def _top(self) -> Visit:
        """One walk, from which all the tree's figures are worked out."""
        return self.visit()


def guesses_shown(distributions: Iterable[Sequence[Cost]]) -> int:
    """The columns that some distributions need: those past the usual six only if they are used."""
    wins = (enumerate(distribution[:-1], 1) for distribution in distributions)
    return max((n for each in wins for n, count in each if count or n <= USUAL_GUESSES), default=0)


def chances(problem: Problem) -> Mapping[str, int]:
    """Whole numbers in proportion to the candidates' chances: equal ones if all weigh 0."""
    weight_of = problem.game.whole_weight_of
    weights = {word: weight_of[word] for word in problem.candidates}
    return weights if any(weights.values()) else dict.fromkeys(weights, 1)
