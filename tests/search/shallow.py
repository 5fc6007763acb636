"""A solver with no pruning for games of three guesses, in NumPy so that the lists can be long."""

from functools import cache

import numpy as np


def opener_costs(problem):
    """The cost of every opener. The weights are finite and never fall, and answers weigh 1."""
    first, second, third, loss = problem.weights.values
    assert problem.weights.rising
    openers = tuple(problem.first_guesses())
    splits = _splits(problem.game, problem.mode, problem.guess_from, openers)
    costs = {}
    for word in openers:
        costs[word] = first * (word in problem.game.answers)
        for size, outcomes in splits[word]:
            # The last guess wins one answer of each group.
            costs[word] += min(
                wins * second + (groups - wins) * third + (size - groups) * loss
                for wins, groups in outcomes
            )
    return costs


@cache
def _splits(game, mode, guess_from, openers):
    """For each group of each opener: its size, and each (wins, groups) of a legal second guess."""
    words = game.guesses
    table = game.rules.table(words if mode == "strict" else game.answers, words).astype(int)
    answers = np.searchsorted(words, game.answers)
    replies = table[answers] if mode == "strict" else table
    letters = np.array([list(word) for word in words])
    found = {}
    for opener in openers:
        column, found[opener] = words.index(opener), []
        for reply in np.unique(replies[answers != column, column]):
            rows = np.flatnonzero(replies[:, column] == reply)
            groups = 1 + (np.diff(np.sort(replies[rows], axis=0), axis=0) != 0).sum(axis=0)
            wins = np.zeros(len(words), bool)
            wins[answers[rows]] = True
            legal = np.full(len(words), guess_from == "allowed") | wins
            legal[answers] |= guess_from == "answers"
            if mode == "strict":
                legal &= table[:, column] == reply
            elif mode == "hard":
                colours = game.reply(opener, game.answers[rows[0]])
                legal &= _hard_legal(letters, opener, colours, game.rules.name == "simple")
            scores = np.unique((2 * groups + wins)[legal]).tolist()
            found[opener].append((len(rows), [(score % 2, score // 2) for score in scores]))
    return found


def _hard_legal(letters, guess, reply, simple):
    legal = np.ones(len(letters), bool)
    shown = [letter for letter, colour in zip(guess, reply, strict=True) if colour != "B"]
    for place, colour in enumerate(reply):
        if colour == "G":
            legal &= letters[:, place] == guess[place]
    for letter in set(shown):
        legal &= (letters == letter).sum(axis=1) >= (1 if simple else shown.count(letter))
    return legal
