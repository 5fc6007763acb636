"""What is known about a tree: in a player's words, and in full for those who ask."""

from optree.io.display import counted, percent
from optree.io.numbers import INF, Cost
from optree.model.cost_text import cost_text
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.model.weights import Weights
from optree.words.game import Game


def standing(tree: Tree) -> str:
    """The status in a few words."""
    if tree.status == "optimal":
        chosen = tree.problem.start or tree.problem.openers
        return "Best for its opening" if chosen else "Best possible"
    return "Heuristic" if tree.heuristic else "Not proven best"


def players_claim(tree: Tree) -> str:
    """What was proven, and the rules under which it holds."""
    if tree.status != "optimal":
        return f"This strategy averages {_mean(tree)} guesses. It is not proven to be the best."
    return f"{_what_is_proven(tree)} {_conditions(tree.problem)}"


def facts(tree: Tree) -> list[tuple[str, str]]:
    """The problem and the result, as labelled text. Costs may be too large for JavaScript."""
    problem, game = tree.problem, Game.of(tree.problem)
    sizes = f"{len(game.answers):,} answers, {len(game.guesses):,} guesses"
    weights = ", ".join(map(str, problem.weights.values))
    labelled = {
        "Game": f"{game.name} ({sizes})" if game.name else sizes,
        "Colouring": "simple" if game.rules.name == "simple" else None,
        "Same tiles": ", ".join(f"{letter} = {tile}" for letter, tile in game.rules.same_tiles),
        "Answer weights": "from the list" if game.answer_weights else None,
        "Mode": problem.mode,
        "Guesses from": None if problem.guess_from == "allowed" else f"the {problem.guess_from}",
        "After": " ".join(map(str, problem.after)),
        "Fixed start": ", ".join(problem.start),
        "Openers": problem.openers and f"a list of {len(problem.openers):,}",
        "Greedy rule": tree.heuristic,
        "Weights": f"{weights} ({problem.weights.name})" if problem.weights.name else weights,
        "Cost": _cost(tree.cost, tree),
        "Proven bound": None if tree.lower_bound is None else _cost(tree.lower_bound, tree),
    }
    return [(label, fact) for label, fact in labelled.items() if fact]


def objective(problem: Problem) -> str | None:
    """The name that these weights go by, whether or not they were given by it."""
    weights, mass = problem.weights, sum(problem.game.whole_weight_of.values())
    names = ["average", "fewest-losses", *(f"within:{n}" for n in range(1, weights.max_guesses))]
    if weights.name == "minimax":  # which cannot be spelt out for every game
        names.append("minimax")
    for name in names:
        if Weights.parse(name, answers=mass, max_guesses=weights.max_guesses) == weights:
            return name
    return None


def _what_is_proven(tree: Tree) -> str:
    winner = f"No strategy that always wins within {tree.problem.weights.max_guesses}"
    match (objective(tree.problem) or "").split(":"):
        case ["average"]:
            return f"{winner} averages fewer than {_mean(tree)} guesses."
        case ["within", turns]:
            share = percent(sum(tree.shares[: int(turns)]))
            return f"{winner} wins by guess {turns} more often than this one, in {share} of games."
        case ["minimax"]:
            last = max(turn for turn, share in enumerate(tree.shares, 1) if share)
            return (
                f"{winner} has a better worst case than {counted(last, 'guess', 'guesses')}, or "
                f"meets it less often than this one, in {percent(tree.shares[last - 1])} of games."
            )
        case ["fewest-losses"]:
            return (
                f"No strategy loses less often than this one, in {percent(tree.shares[-1])} of "
                f"games. None that loses as rarely averages fewer than {_mean(tree)} guesses."
            )
    return "No strategy does better by the scoring that the details give."


def _conditions(problem: Problem) -> str:
    game = problem.game
    pools = {
        "allowed": counted(len(game.guesses), "allowed guess", "allowed guesses"),
        "answers": "only those as guesses",
        "candidates": "only those that still fit as guesses",
    }
    conditions = [
        f"for {counted(len(game.answers), 'answer')} and {pools[problem.guess_from]}",
        f"in {problem.mode} mode",
        game.answer_weights and "with likelier answers counting for more",
        game.rounded_to and "with those likelihoods rounded",
        problem.after and "after the rows that are already on the board",
        problem.start and f"among strategies that open with {', '.join(problem.start)}",
        problem.openers and f"among strategies with one of {len(problem.openers):,} chosen openers",
    ]
    return f"That holds {', '.join(condition for condition in conditions if condition)}."


def _mean(tree: Tree) -> str:
    return f"{float(tree.mean):.4f}"


def _cost(cost: Cost, tree: Tree) -> str:
    text = "infinite" if cost == INF else cost_text(cost, tree.problem)
    return f"{int(text):,}" if text.isdigit() else text
