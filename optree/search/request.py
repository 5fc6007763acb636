"""What is asked of one search."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from optree.errors import InputError
from optree.io.numbers import INF, Cost
from optree.model.problem import Problem

DEFAULT_TOP = 10


@dataclass(frozen=True)
class Request:
    """The best tree of a problem or, with `top`, the best tree of each of so many best openers."""

    problem: Problem
    top: int | None = None
    known: Mapping[str, Cost] = field(default_factory=dict)  # proven lower bounds, by opener
    cutoff: Cost = INF  # only trees that cost less are wanted
    quick: bool = False  # end once every opener has a quick bound
    # Only what the cost needs: no tie-break by worst case, and nothing done to improve the tree of
    # a search that may be stopped.
    plain: bool = False
    title: str = ""  # for the progress bar

    @classmethod
    def ranking(cls, problem: Problem, words: Iterable[str] | None, top: int | None) -> "Request":
        """For the arguments of `rank`, where there are no start words."""
        if top is not None and top < 1:
            raise InputError(f"top must be 1 or more, not {top}")
        if problem.is_settled:
            raise InputError("the table needs no test, so there is none to rank")
        if words is not None:
            if problem.openers is not None:
                raise InputError("give the words to rank or a list of openers, not both")
            named = [words] if isinstance(words, str) else list(words)
            for word in map(problem.game.read_guess, named):
                if reason := problem.objection(word, problem.after):
                    raise InputError(f"{problem.mode} mode forbids {word} here: {reason}")
            problem = problem.replace(openers=named)
        count = len(problem.first_guesses())
        top = min(count, top or (DEFAULT_TOP if problem.openers is None else count))
        if problem.game.weights_follow_opening and problem.after and problem.openers is None:
            problem = problem.replace(openers=problem.first_guesses())  # room to repeat a test
        return cls(problem, top)
