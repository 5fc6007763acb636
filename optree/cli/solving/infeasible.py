"""What `solve` and `rank` say about a problem that they have proven infeasible."""

import textwrap
from collections.abc import Iterable

from optree.io.display import counted
from optree.io.running import Clock
from optree.model.problem import Problem
from optree.study.infeasible import LONGEST_LIST, LostPosition, lost_positions
from optree.words.game import Game

_SECONDS = 10.0
_MOST_ROWS = 8
_MARGIN = 9


def print_reasons(problems: Iterable[Problem], seconds_left: float) -> None:
    """The reasons that can be found in a few seconds."""
    clock = Clock(min(_SECONDS, seconds_left))
    for problem in problems:
        if clock.is_up:
            return
        if not isinstance(problem.game, Game) or problem.openers:
            continue
        positions = lost_positions(problem, clock)
        if positions and (
            problem.start or positions[0].pattern or len(positions[0].answers) <= LONGEST_LIST
        ):
            _print("why", _reason(problem, positions[0]))
        if others := [_rows(position) for position in positions[1:]]:
            more = f" and {len(others) - _MOST_ROWS:,} more" if others[_MOST_ROWS:] else ""
            _print("", f"also lost after {', '.join(others[:_MOST_ROWS])}{more}")


def _reason(problem: Problem, position: LostPosition) -> str:
    after = f"after {_rows(position)}, " if position.rows else ""
    left = counted(problem.weights.max_guesses - len(position.rows), "guess", "guesses")
    count, answers, listed = len(position.answers), counted(position.candidates, "answer"), ""
    if count <= LONGEST_LIST:
        listed = f": {' '.join(position.answers)}"
    if position.pattern and count < position.candidates:
        family = f"even the {count:,} answers like {position.pattern}"
        return f"{after}with {left} left, no play is sure to win {family}"
    some = f"these {count} of the" if listed and count < position.candidates else "the"
    return f"{after}with {left} left, no play is sure to win {some} {answers}{listed}"


def _rows(position: LostPosition) -> str:
    return " ".join(map(str, position.rows))


def _print(label: str, text: str) -> None:
    first, later = label.ljust(_MARGIN), " " * _MARGIN
    print(textwrap.fill(text, 100, initial_indent=first, subsequent_indent=later), flush=True)
