"""What a tree finds out about a case that need not be one of its answers."""

from collections.abc import Mapping
from fractions import Fraction

from optree.io.display import counted
from optree.io.records import Record, Recorded


class Verdict(str):
    """Such as "cat", "cat or dog", or "cat (a guess)" for a case that no row of the table fits."""

    likeliest: str
    chances: Mapping[str, Fraction]  # of each target, the likeliest first. A guess has none
    note: str  # why it is a guess

    @property
    def is_guess(self) -> bool:
        return not self.chances

    @classmethod
    def among(cls, chances: Mapping[str, Fraction]) -> "Verdict":
        verdict = cls(" or ".join(chances))
        verdict.likeliest, verdict.chances, verdict.note = next(iter(chances)), chances, ""
        return verdict

    @classmethod
    def guessed(cls, target: str, note: str) -> "Verdict":
        verdict = cls(f"{target} (a guess)")
        verdict.likeliest, verdict.chances, verdict.note = target, {}, note
        return verdict


class Verdicts(list[Verdict], Recorded):
    """One for each case, in their order."""

    def records(self) -> list[Record]:
        return [
            {
                "verdict": str(verdict),
                "likeliest": verdict.likeliest,
                "chance": None if verdict.is_guess else float(verdict.chances[verdict.likeliest]),
                "guess": verdict.is_guess,
                "note": verdict.note,
            }
            for verdict in self
        ]

    def _heading(self) -> str:
        guesses = counted(sum(verdict.is_guess for verdict in self), "guess", "guesses")
        return f"{counted(len(self), 'verdict')}, with {guesses}"
