"""Walking a tree, one reply at a time."""

from optree.errors import InputError
from optree.formats.reading import shipped_tree
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.play.advice import TIME_LIMIT, Advice, Adviser
from optree.play.board import Board, read_played
from optree.play.mistypes import why_nothing_fits
from optree.play.shortlist import likeliest_first
from optree.words.game import Game


class Player:
    """Says what to guess. On the tree it needs neither NumPy nor the engine.

    >>> player = Player()
    >>> while not player.over:
    ...     player.play(player.game.reply(player.guess, "wound"))

    `strategy` is a tree, by default the shipped one. Off it, each position is solved in about
    `time_limit` seconds. Given a problem and no tree, every position is.
    """

    def __init__(
        self, strategy: Tree | Problem | None = None, *, time_limit: float = TIME_LIMIT
    ) -> None:
        if strategy is None:
            strategy = Tree.load(shipped_tree())
        self._root = strategy.root if isinstance(strategy, Tree) else None
        self._problem = strategy.problem if isinstance(strategy, Tree) else strategy
        self.adviser = Adviser(time_limit)
        self._advised: dict[tuple[Row, ...], Advice] = {}
        self.game = Game.of(self._problem, "a Player")
        self.board = Board(self._problem, self._problem.after)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.board.rows

    @property
    def won(self) -> bool:
        return self.board.won

    @property
    def over(self) -> bool:
        return self.board.over

    @property
    def candidates(self) -> list[str]:
        """The listed answers that fit or, if none does, the allowed words. Likeliest first."""
        return likeliest_first(self.game, self.board.candidates)

    @property
    def guess(self) -> str:
        return self.advice.guess

    @property
    def advice(self) -> Advice:
        """The next guess, with a note on how good it is if it does not come from the tree."""
        self._require_a_turn()
        if not self.board.candidates:
            raise InputError(why_nothing_fits(self.game, self.rows))
        if self.board.listed and (node := self._node()):
            return Advice(node.guess)
        if self.rows not in self._advised:
            self._advised[self.rows] = self.adviser.advise(self.board)
        return self._advised[self.rows]

    def play(self, reply: str, guess: str | None = None) -> None:
        """Record the reply, in any notation, to the advised guess or to a guess of your own."""
        self._require_a_turn()
        guess = self.guess if guess is None else read_played(self.game, guess)
        self.board = self.board.then(guess, self.game.rules.read_reply(reply, guess))

    def undo(self) -> None:
        """Take back the last row."""
        if self.rows == self._problem.after:
            raise InputError("there is no row to undo")
        self.board = Board(self._problem, self.rows[:-1])

    def correct(self, number: int, reply: str) -> None:
        """Change the reply in row `number`, counted from 1, and keep the rows after it."""
        self.board = self.board.corrected(number, reply)

    def _node(self) -> Node | None:
        node = self._root
        for guess, reply in self.rows[len(self._problem.after) :]:
            node = node.next.get(reply) if node and node.guess == guess else None
        return node

    def _require_a_turn(self) -> None:
        if self.over:
            raise InputError("the game is over")
