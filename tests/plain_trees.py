"""Legal trees that need no search, for the tests of files and of the checker."""

from optree import Game, Node, Problem, Tree

ANSWERS = ["bumpy", "cigar", "dumpy", "hello", "jumpy", "llama", "rebut", "sissy"]
GAME = Game.from_lists(ANSWERS, ["jibed", "salet"])


def plain_tree(problem=None, **claims):
    """After any start words or opener, always guess the first candidate."""
    problem = problem or Problem(GAME)

    def grow(candidates, named, turn):
        guess = named[0] if named else candidates[0]
        groups = problem.game.groups(guess, candidates)
        if turn == problem.weights.max_guesses:
            groups = {}
        return Node(guess, {key: grow(group, named[1:], turn + 1) for key, group in groups.items()})

    named = problem.first_guesses()[:1] if problem.openers else problem.start
    return Tree(problem, grow(problem.candidates, named, len(problem.after) + 1), **claims)
