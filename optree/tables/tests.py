"""A table's tests. Each asks about one trait: for its value, for one value, or "at most t?"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from optree.errors import InputError
from optree.io.numbers import Cost
from optree.io.text import quoted
from optree.tables.measures import number_and_unit, read_measure
from optree.tables.spelling import EMPTY, NO, YES, is_tick, outcome_meant
from optree.tables.trait import Trait

AT_MOST = " <= "
_OUTCOMES_SHOWN = 12


@dataclass(frozen=True)
class Test:
    """With a `span` it asks whether the value's place is from the first number to the second.

    Without one, each of the trait's values is an outcome.
    """

    name: str
    trait: Trait = field(repr=False)
    span: tuple[int, int] | None = None

    @property
    def outcomes(self) -> tuple[str, ...]:
        return (YES, NO) if self.span else self.trait.values

    @property
    def cost(self) -> Cost:
        return self.trait.cost

    @property
    def column(self) -> str:
        """The heading of the column that it asks about."""
        return self.trait.column

    @property
    def threshold(self) -> Fraction | None:
        """The t of "at most t?"."""
        thresholds = self.trait.thresholds
        return Fraction(thresholds[self.span[1]]) if self.span and thresholds else None

    @property
    def asks(self) -> tuple[str, str] | None:
        """The column and the v of "is it v?"."""
        if self.span and self.trait.one_at_a_time:
            return self.trait.name, self.trait.values[self.span[0]]
        return self.trait.asks

    def outcome_of(self, value: int) -> str:
        """For a place among the trait's values."""
        if self.span is None:
            return self.trait.values[value]
        return YES if self.span[0] <= value <= self.span[1] else NO

    def outcomes_in(self, code: str, possible: int) -> Sequence[str]:
        """Those that a cell can give, if only some of the trait's values are still `possible`."""
        if self.span is None:
            values = self.trait.values_in(code)
            return [self.trait.values[value] for value in values if possible >> value & 1]
        left = self.trait.mask_of(code) & possible
        return [outcome for outcome in (YES, NO) if left & self.mask_of(outcome)]

    def sure_outcome(self, values: int) -> str | None:
        """The outcome that all these values of the trait give, if there is one."""
        outcome = self.outcome_of(values.bit_length() - 1)
        return None if values & ~self.mask_of(outcome) else outcome

    def mask_of(self, outcome: str) -> int:
        """The trait's values that give an outcome."""
        if self.span is None:
            return 1 << self.trait.values.index(outcome)
        inside = (2 << self.span[1]) - (1 << self.span[0])
        return inside if outcome == YES else self.trait.every_value - inside

    def read_outcome(self, text: str) -> str:
        """An outcome as a person types it. Yes, y, true and 1 can stand for each other.

        For a measure, 1 is the number, which answers the question as any number does.
        """
        if (threshold := self.threshold) is not None:
            if not number_and_unit(text.strip())[0] and (said := outcome_meant(text, (YES, NO))):
                return said
            return YES if read_measure(text, self.trait) <= threshold else NO
        if self.trait.tick and (text == EMPTY or is_tick(text)):
            return NO if text == EMPTY else YES
        return one_of(self.outcomes, text, self.name)


def one_of(outcomes: Sequence[str], typed: str, name: str) -> str:
    """The outcome that a person means, of the test or the column with this name."""
    if (outcome := outcome_meant(typed, outcomes)) is not None:
        return outcome
    some = ", ".join(outcomes[:_OUTCOMES_SHOWN]) + (", ..." if outcomes[_OUTCOMES_SHOWN:] else "")
    raise InputError(f"{quoted(typed)} is not an outcome of {quoted(name)}, which has: {some}")


def tests_of(trait: Trait) -> Iterator[Test]:
    if trait.is_measure:
        for place, threshold in enumerate(trait.thresholds):
            yield Test(trait.name + AT_MOST + threshold, trait, (0, place))
    elif trait.one_at_a_time:
        for place, value in enumerate(trait.values):
            yield Test(f"{trait.name} = {value}", trait, (place, place))
    else:
        yield Test(trait.name, trait)
