"""A tree under answers, a prior or weights that it was not made for."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from optree.check.replay import position
from optree.errors import InputError
from optree.io.display import counted, percent
from optree.io.numbers import Cost
from optree.io.records import Record, Recorded, plain
from optree.model.cost_text import cost_text
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.tree import Node, Tree, chances
from optree.model.walk import Visit
from optree.model.weights import AnyWeights, is_name
from optree.words.changes import with_lists
from optree.words.game import Game
from optree.words.vocabulary import Answers, checked_lists


@dataclass(frozen=True)
class Score(Recorded):
    """`tree` is the same play in the new problem, where an unreached answer is a loss."""

    tree: Tree
    unreached: tuple[str, ...]  # the answers that it never guesses, the heaviest first
    unlisted: tuple[str, ...]  # the words that it plays and the new game does not allow

    @property
    def reached_cost(self) -> Cost:
        """The cost without the unreached answers."""
        if not self.unreached:
            return self.tree.cost
        return self.tree.problem.cost_of(self._reached.items())

    @property
    def reached_mean(self) -> Fraction | None:
        """The mean without the unreached answers. None if they have all the weight."""
        if self.unreached_share == 1:
            return None
        as_losses = (self.tree.problem.weights.max_guesses + 1) * self.unreached_share
        return (self.tree.mean - as_losses) / (1 - self.unreached_share)

    @cached_property
    def unreached_share(self) -> Fraction:
        """The chance that the answer is an unreached one."""
        weights = chances(self.tree.problem)
        return Fraction(sum(weights[word] for word in self.unreached), sum(weights.values()))

    def records(self) -> list[Record]:
        """One for each answer. Its `turn` is None if it is not won."""
        weight_of, reached = self.tree.problem.game.weight_of, self._reached
        return [
            {
                "answer": word,
                "weight": plain(weight_of[word]),
                "turn": n,
                "reached": word in reached,
            }
            for word, n in self.tree.turns.items()
        ]

    @cached_property
    def _reached(self) -> dict[str, int | None]:
        unreached = set(self.unreached)
        return {word: turn for word, turn in self.tree.turns.items() if word not in unreached}

    def _heading(self) -> str:
        cost, mean = cost_text(self.reached_cost, self.tree.problem), self.reached_mean
        reached = counted(len(self._reached), self.tree.problem.game.terms.answer)
        return (
            f"{reached} reached, at a cost of {cost}"
            + ("" if mean is None else f" (mean {float(mean):.4f})")
            + f"; {len(self.unreached):,} never reached (chance {percent(self.unreached_share)})"
        )

    def _preview(self) -> list[Record]:
        return self.tree._preview()


def score_tree(
    tree: Tree,
    game: AnyGame | str | Answers | None = None,
    *,
    weights: AnyWeights | None = None,
    max_guesses: int | None = None,
) -> Score:
    """Play `tree` as it is against other answers, or cost it by other weights.

    `game` is a game, the name of one, or the answers alone, as a list or with their weights.
    What is not given stays the tree's own. Named weights are worked out for the new answers.
    """
    own = tree.problem
    game = Game.named(game) if isinstance(game, str) else own.game if game is None else game
    words = own.game if isinstance(own.game, Game) else None
    new = _word_game_like(words, game) if words else _table_like(own.game, game)
    played = {visit.guess for visit in tree.walk()}
    if unlisted := played.union(row.guess for row in own.after) & own.game.allowed - new.allowed:
        new = replace(new, guesses=tuple(sorted(new.allowed | unlisted)), name=None)
    if weights is None:
        weights = _name_of_weights(own) or own.weights
    if max_guesses is None and is_name(weights):
        max_guesses = own.weights.max_guesses
    problem = Problem(new, mode=own.mode, weights=weights, max_guesses=max_guesses, after=own.after)

    # An answer that the tree wins too late for the new weights is lost, but it is reached.
    whole = Tree(problem.replace(weights=own.weights), tree.root)
    for visit in whole.walk():
        if reason := problem.objection(visit.guess, visit.rows):
            place = position(visit.rows)
            raise InputError(f"{place}: {problem.mode} mode forbids {visit.guess}: {reason}")
    # A table's tree reaches every row, though it may leave one unsettled.
    unreached = [word for word, turn in whole.turns.items() if turn is None] if words else []
    unreached.sort(key=lambda word: -new.weight_of[word])
    scored = Tree(problem, tree.root and _reached_part(Tree(problem, tree.root).visit()))
    unlisted &= {visit.guess for visit in whole.walk()}
    return Score(scored, tuple(unreached), tuple(sorted(unlisted)))


def _name_of_weights(problem: Problem) -> str | None:
    """The name from which the weights can be worked out again. A user's own label is not one."""
    weights = problem.weights
    with suppress(InputError):
        if problem.replace(weights=weights.name or "", max_guesses=weights.max_guesses) == problem:
            return weights.name
    return None


def _table_like(own: AnyGame, given: AnyGame | Answers) -> AnyGame:
    if not isinstance(given, AnyGame):
        raise InputError("a table's tree is scored under a Table: the same one with another prior")
    if not own.plays_like(given):
        raise InputError("the tree was made for another table: only the priors may differ")
    return given


def _word_game_like(own: Game, given: AnyGame | Answers) -> AnyGame:
    replies_to_any_word = own.rules.has_colours or own.rules.has_pegs
    if isinstance(given, AnyGame):
        new = given
    elif replies_to_any_word:
        new = with_lists(own, given, None)
    else:
        answers, _, weights = checked_lists(given, ())
        if tuple(answers) != own.answers:
            raise InputError(
                "this game has replies only for its own answers: give a weight to each"
            )
        new = replace(own, answer_weights=weights, name=None)
    if not own.plays_like(new):
        raise InputError("the tree was made for a game that gives other replies")
    lengths = len(own.answers[0]), len(new.answers[0])
    if replies_to_any_word and lengths[0] != lengths[1]:
        raise InputError("the tree plays words of {} letters, and these have {}".format(*lengths))
    return new


def _reached_part(root: Visit) -> Node:
    nodes: dict[Visit, Node] = {}
    for visit in reversed([*root.walk()]):
        nodes[visit] = Node(visit.guess, {key: nodes[child] for key, child in visit.next.items()})
    return nodes[root]
