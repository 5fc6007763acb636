"""The rules once more, as plainly as they can be written.

Nothing here is shared with the engine or with optree.words.rules, so one mistake cannot fool both.
"""

from collections.abc import Callable, Sequence

Scorer = Callable[[str, str], str]


def wordle_colours(guess: str, answer: str) -> str:
    """Greens first. Then, from the left, each letter of the answer makes at most one yellow."""
    colours = ["B"] * len(guess)
    unmatched: dict[str, int] = {}
    for place, letter in enumerate(answer):
        if guess[place] == letter:
            colours[place] = "G"
        else:
            unmatched[letter] = unmatched.get(letter, 0) + 1
    for place, letter in enumerate(guess):
        if colours[place] == "B" and unmatched.get(letter):
            colours[place] = "Y"
            unmatched[letter] -= 1
    return "".join(colours)


def simple_colours(guess: str, answer: str) -> str:
    """Every misplaced letter that the answer has is yellow."""
    return "".join(
        "G" if answer[place] == letter else "Y" if letter in answer else "B"
        for place, letter in enumerate(guess)
    )


def peg_counts(guess: str, answer: str) -> str:
    """How many pegs are exact, and how many more have the right colour."""
    exact = sum(answer[place] == peg for place, peg in enumerate(guess))
    shared = sum(min(guess.count(peg), answer.count(peg)) for peg in set(guess))
    return f"{exact},{shared - exact}"


SCORERS: dict[str, Scorer] = {
    "wordle": wordle_colours,
    "simple": simple_colours,
    "pegs": peg_counts,
}


def breach(guess: str, rows: Sequence[tuple[str, str]], mode: str, score: Scorer) -> str | None:
    """What `mode` has against `guess` after `rows`, or None if it is legal."""
    for played, reply in rows:
        if mode == "strict" and score(played, guess) != reply:
            return f"it does not fit {played}:{reply}"
        if mode == "hard":
            revealed = [played[place] for place, colour in enumerate(reply) if colour != "B"]
            for place, colour in enumerate(reply):
                if colour == "G" and guess[place] != played[place]:
                    return f"letter {place + 1} must be {played[place]}"
            for letter in revealed:
                needed = 1 if score is simple_colours else revealed.count(letter)
                if guess.count(letter) < needed:
                    return f"it must contain {letter}" + (f" {needed} times" if needed > 1 else "")
    return None
