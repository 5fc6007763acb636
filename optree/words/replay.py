"""Replaying a word game's tree by the referee's rules."""

from optree.check.replay import Replay, Rows
from optree.model.problem import Problem
from optree.words.game import Game
from optree.words.referee import SCORERS, Scorer, breach


class WordReplay(Replay):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        rules = Game.of(problem).rules
        # A user's own rules exist nowhere else, so their replies are taken as given.
        self.scorer: Scorer = SCORERS.get(rules.name, rules.reply)
        self.same_tiles = str.maketrans(dict(rules.same_tiles))

    def tiles(self, word: str) -> str:
        return word.translate(self.same_tiles) if self.same_tiles else word

    def score(self, guess: str, answer: str) -> str:
        return self.scorer(self.tiles(guess), self.tiles(answer))

    def fitting(self, rows: Rows) -> list[str]:
        return [
            answer
            for answer in self.game.answers
            if all(self.score(guess, answer) == reply for guess, reply in rows)
        ]

    def play(self, guess: str, rows: Rows, candidates: list[str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for answer in candidates:
            if answer == guess:
                self.settle([answer], len(rows) + 1, rows)
            else:
                groups.setdefault(self.score(guess, answer), []).append(answer)
        return groups

    def objection(self, guess: str, rows: Rows, candidates: list[str]) -> str | None:
        if reason := super().objection(guess, rows, candidates):
            return reason
        scored = [(self.tiles(word), reply) for word, reply in rows]
        if reason := breach(self.tiles(guess), scored, self.problem.mode, self.scorer):
            return f"{self.problem.mode} mode forbids {guess}: {reason}"
        return None
