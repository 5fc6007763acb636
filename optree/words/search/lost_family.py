"""Proving that a game has no tree from one family of its answers, such as the words like _a_.

A tree that wins all the answers in time wins any part of them. So one family that cannot be won,
even if every guess is legal everywhere, settles the problem in every mode. Words that share a
letter in one place are the likeliest to be lost, as a guess learns nothing from that place.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from optree._halting import Halted, Stop
from optree._traps import MOST_ANSWERS, Traps

RULE = "lost-family"
_BLANK = "_"
# Most families are won at once, so all get a small effort before any gets a large one. Each effort
# is bytes of memory and steps of work. The large one takes a second or two.
_EFFORTS = ((2 * 2**20, 2 * 10**7), (64 * 2**20, 10**9))
_TRIED = 3  # families for each number of shared letters: a smaller one is seldom lost if they win
_REFINED = 12  # families that are split by one more letter, to find the largest of the next kind
_MOST_TURNS = 20  # the memory for lists grows with their square, and no real game is lost so late


class Family(NamedTuple):
    pattern: str  # such as "_a_s"
    answers: list[int]


def lost_family(
    answers: Sequence[str],
    replies: Callable[[list[int]], NDArray[Any]],
    allowed: Sequence[bool],
    stop: Stop,
    most_memory: int | None = None,
) -> Family | None:
    """A family that no play is sure to win in time. None proves nothing.

    `replies` gives the labels of some answers, [guess, answer]. `allowed` says whether a win on
    each guess to come, and last a loss, is allowed.
    """
    turns = max((turn for turn, is_allowed in enumerate(allowed, 1) if is_allowed), default=0)
    if allowed[-1] or not 1 <= turns <= _MOST_TURNS:
        return None
    undecided = [family for family in _largest_families(answers) if len(family.answers) > turns]
    for memory, work in _EFFORTS:
        families, undecided = undecided, []
        for family in families:
            labels = replies(family.answers)
            try:
                if Traps(labels, turns, min(memory, most_memory or memory), work, stop).trapped():
                    return family
            except Halted:
                undecided.append(family)
    return None


def _largest_families(answers: Sequence[str]) -> list[Family]:
    """Those that share the most letters come first, as they are the quickest to decide."""
    found: list[Family] = []
    level = [Family(_BLANK * min(map(len, answers)), list(range(len(answers))))]
    while level:
        level.sort(key=lambda family: -len(family.answers))
        found[:0] = [family for family in level if len(family.answers) <= MOST_ANSWERS][:_TRIED]
        parts = (part for family in level[:_REFINED] for part in _parts(family, answers))
        level = [*{part.pattern: part for part in parts if len(part.answers) > 1}.values()]
    return found


def _parts(family: Family, answers: Sequence[str]) -> Iterator[Family]:
    """The families that have one more letter in common."""
    for place, letter in enumerate(family.pattern):
        if letter == _BLANK:
            by_letter: dict[str, list[int]] = {}
            for answer in family.answers:
                by_letter.setdefault(answers[answer][place], []).append(answer)
            by_letter.pop(_BLANK, None)
            for shared, members in by_letter.items():
                yield Family(family.pattern[:place] + shared + family.pattern[place + 1 :], members)
