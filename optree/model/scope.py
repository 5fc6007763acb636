"""What a problem restricts, which decides what its optimum says about other problems' trees."""

from optree.io.display import counted
from optree.model.problem import GUESS_FROM, MODES, Problem


def scope(problem: Problem) -> str:
    """The mode and every restriction on guesses, such as "hard mode, start salet"."""
    parts = [problem.game.setting(problem.mode)]
    if problem.guess_from != "allowed":
        parts.append(f"from {problem.guess_from}")
    if problem.start:
        parts.append(f"start {','.join(problem.start)}")
    if problem.openers:
        parts.append(counted(len(problem.openers), "opener"))
    if problem.game.rounded_to:
        parts.append("rounded weights")
    return ", ".join(parts)


def covers(wide: Problem, narrow: Problem) -> bool:
    """Whether `wide` surely allows every guess that `narrow` does, in two comparable problems."""
    named = set(narrow.start or narrow.openers or ())  # exempt from `guess_from` and `askable`
    if wide.start or wide.openers:
        if wide.openers and not (named and set(narrow.first_guesses()) <= set(wide.openers)):
            return False
        if narrow.start[: len(wide.start)] != wide.start:
            return False
        named = set(narrow.start[max(1, len(wide.start)) :])
    return (
        MODES.index(wide.mode) <= MODES.index(narrow.mode)
        and GUESS_FROM.index(wide.guess_from) <= GUESS_FROM.index(narrow.guess_from)
        and ((wide.guess_from == "allowed" and wide.game.is_certain) or not named)
        and wide.game.allowed >= narrow.game.allowed
    )
