"""What every game asks of its answers and guesses, whatever its rules."""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, NamedTuple

from optree.errors import InputError
from optree.io.numbers import INF, Cost, parse_cost
from optree.words.spelling import as_syllables, joins_jamo, normalise

LONGEST_WORD = 11
MOST_ANSWERS = 60_000  # the engine numbers answers with 16 bits
MOST_WORDS = 250_000

Answers = Iterable[Any] | Mapping[Any, Cost | str]
Spelled = dict[str, Any]  # each word in its one spelling, with the value that it was given as


class Lists(NamedTuple):
    answers: Spelled
    guesses: Spelled  # the answers among them
    weights: tuple[Cost, ...] | None


def checked_lists(answers: Answers, guesses: Iterable[Any], *, distinct: bool = False) -> Lists:
    """The sorted answers, the sorted guesses with the answers added, and the answers' weights.

    With `distinct`, two values that share a spelling are refused rather than merged.
    """
    answers = as_given(answers)
    given = _spelled(answers, "answers")
    if not given:
        raise InputError("the answer list is empty")
    listed = [*given, *_spelled(as_given(guesses), "guesses")]
    if joins_jamo([word for word, _ in listed]):
        listed = [(as_syllables(word), value) for word, value in listed]
        given = listed[: len(given)]
    allowed: Spelled = {}
    for word, value in listed:
        if allowed.setdefault(word, value) != value and distinct:
            raise InputError(f"{allowed[word]!r} and {value!r} would both be spelled {word!r}")
    if len(allowed) > MOST_WORDS:
        raise InputError(f"{len(allowed):,} words are more than the limit of {MOST_WORDS:,}")
    hidden = dict(sorted(dict(given).items()))
    if len(hidden) > MOST_ANSWERS:
        raise InputError(f"{len(hidden):,} answers are more than the limit of {MOST_ANSWERS:,}")
    weights = None
    if isinstance(answers, Mapping):
        positions(answers, "weighted answers")
        weights = tuple(_weight(word, answers[value]) for word, value in hidden.items())
        if not any(weights):
            raise InputError("the answers' weights must not all be 0")
    return Lists(hidden, dict(sorted(allowed.items())), weights)


def as_given(answers: Answers) -> Answers:
    """A pandas Series with a number for each word is a mapping. Any other is a list."""
    if isinstance(answers, Mapping) or not hasattr(answers, "items"):
        return answers
    pairs = list(answers.items())
    if not all(isinstance(word, str) and isinstance(value, Number) for word, value in pairs):
        return answers
    positions([word for word, _ in pairs], "weighted answers")
    return dict(pairs)


def refuse_costs(guesses: Iterable[Any] | None, answers: Answers) -> None:
    """Every guess costs the same, so numbers beside the guesses would count for nothing."""
    costs = as_given(() if guesses is None else guesses)
    answers = as_given(answers)
    if not isinstance(costs, Mapping) or (isinstance(answers, Mapping) and costs == answers):
        return
    if any(isinstance(cost, Number) and costs[guess] != 1 for guess, cost in costs.items()):
        raise InputError(
            "a game's guesses all cost the same: give them as a list, or use "
            "Table.from_objects for tests with costs"
        )


def positions(values: Iterable[Any], role: str) -> dict[str, int]:
    """Where each word stands in a list that must not repeat any."""
    position_of: dict[str, int] = {}
    for position, (word, _) in enumerate(_spelled(as_given(values), role)):
        if position_of.setdefault(word, position) != position:
            raise InputError(f"{word!r} is among the {role} twice")
    return position_of


def _spelled(values: Iterable[Any], role: str) -> list[tuple[str, Any]]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"the {role} must be a list of words, not {values!r:.40}")
    return [(_spelling(value, role), value) for value in values]


def _spelling(value: object, role: str) -> str:
    """A tuple such as (1, 2, 3) is spelled 1-2-3."""
    if value is None or isinstance(value, bytes):
        raise InputError(f"{value!r:.40} among the {role} is not a word")
    word = normalise("-".join(map(str, value)) if isinstance(value, tuple) else str(value))
    # Commas and colons separate words from each other and from replies, as in salet:BBYBG.
    if not word or not word.isprintable() or not set(" ,:").isdisjoint(word):
        raise InputError(
            f"{word[:40]!r} among the {role} is not a word: "
            "it must be printable text with no space, comma or colon"
        )
    return word


def _weight(word: str, given: Cost | str) -> Cost:
    try:
        weight = parse_cost(given)
    except InputError as error:
        raise InputError(f"the weight of {word!r}: {error}") from None
    if weight == INF:
        raise InputError(f"the weight of {word!r} must be finite")
    return weight
