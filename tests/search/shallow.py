"""A solver with no pruning for games of three guesses, in NumPy so that the lists can be long."""

from functools import cache

import numpy as np


def opener_costs(problem):
    """The cost of every opener. The weights are finite and never fall."""
    first, second, third, loss = problem.weights.values
    assert problem.weights.rising
    openers = tuple(problem.first_guesses())
    splits = _splits(problem.game, problem.mode, problem.guess_from, openers)
    costs = {}
    for word in openers:
        costs[word] = first * problem.game.weight_of.get(word, 0)
        for mass, outcomes in splits[word]:
            # The last guess wins the heaviest answer of each group.
            costs[word] += min(
                won * second + (early - won) * third + (mass - early) * loss
                for won, early in outcomes
            )
    return costs


@cache
def _splits(game, mode, guess_from, openers):
    """For each group of each opener: its mass, and what each legal second guess makes of it.

    That is the mass that it wins, and that of the heaviest answers of all its groups.
    """
    words = game.guesses
    table = game.rules.table(words if mode == "strict" else game.answers, words).astype(int)
    answers = np.searchsorted(words, game.answers)
    replies = table[answers] if mode == "strict" else table
    letters = np.array([list(word) for word in words])
    masses = np.array([game.weight_of[answer] for answer in game.answers], int)
    found = {}
    for opener in openers:
        column, found[opener] = words.index(opener), []
        for reply in np.unique(replies[answers != column, column]):
            rows = np.flatnonzero(replies[:, column] == reply)
            rows = rows[np.argsort(-masses[rows], kind="stable")]
            early = _heaviest_of_groups(replies[rows], masses[rows])
            won = np.zeros(len(words), int)
            won[answers[rows]] = masses[rows]
            wins = np.zeros(len(words), bool)
            wins[answers[rows]] = True
            legal = np.full(len(words), guess_from == "allowed") | wins
            legal[answers] |= guess_from == "answers"
            if mode == "strict":
                legal &= table[:, column] == reply
            elif mode == "hard":
                colours = game.reply(opener, game.answers[rows[0]])
                legal &= _hard_legal(letters, opener, colours, game.rules.name == "simple")
            best_other = (0, int(early[legal & ~wins].max(initial=0)))
            outcomes = {best_other, *zip(won[wins].tolist(), early[wins].tolist(), strict=True)}
            found[opener].append((int(masses[rows].sum()), outcomes))
    return found


def _heaviest_of_groups(replies, masses):
    """For each column: the mass of the rows that are the first to have their reply."""
    if masses[0] == masses[-1]:
        return masses[0] * (1 + (np.diff(np.sort(replies, axis=0), axis=0) != 0).sum(axis=0))
    repeats = np.array([(replies[:row] == replies[row]).any(axis=0) for row in range(len(masses))])
    return masses @ ~repeats


def _hard_legal(letters, guess, reply, simple):
    legal = np.ones(len(letters), bool)
    shown = [letter for letter, colour in zip(guess, reply, strict=True) if colour != "B"]
    for place, colour in enumerate(reply):
        if colour == "G":
            legal &= letters[:, place] == guess[place]
    for letter in set(shown):
        legal &= (letters == letter).sum(axis=1) >= (1 if simple else shown.count(letter))
    return legal
