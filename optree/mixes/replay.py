"""Play every answer through a mix of trees, and work out exactly what each costs on average."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from optree.check.replay import Fault, Rows
from optree.io.numbers import INF, Cost, exact
from optree.mixes.mix import Choice, Mix
from optree.words.replay import WordReplay

_Outcomes = dict[str, dict[int | None, Fraction]]


@dataclass(frozen=True)
class MixReport:
    """What a replay found. There are no costs if it could not be finished."""

    costs: Mapping[str, Cost]  # each candidate's expected cost
    error: str | None = None
    # For each candidate, the chance that it is won on each guess. None is a loss.
    outcomes: Mapping[str, Mapping[int | None, Cost]] = field(default_factory=dict)

    @property
    def upper(self) -> Cost | None:
        """The cost of the dearest answer."""
        return max(self.costs.values(), default=None)


def check_mix(mix: Mix, upper: Cost | None = None) -> MixReport:
    """Check that every tree of `mix` is complete and legal, and that it has this `upper` bound."""
    try:
        outcomes = _MixReplay(mix).play_all()
        outcomes = _shuffled(mix, outcomes) if mix.shuffled else outcomes
    except Fault as fault:
        return MixReport({}, str(fault))
    weight = mix.problem.weights.of
    costs = {
        answer: exact(sum(chance * Fraction(weight(turn)) for turn, chance in chances.items()))
        for answer, chances in outcomes.items()
    }
    report = MixReport(costs, outcomes=outcomes)
    if upper not in (None, report.upper):
        claim = f"the recorded upper bound is {upper}, but the dearest answer costs {report.upper}"
        return MixReport(report.costs, claim)
    return report


class _MixReplay:
    """Visits each position once, in order, with the chance that play gets there."""

    def __init__(self, mix: Mix) -> None:
        self.mix, self.rules = mix, WordReplay(mix.problem)
        rows = mix.problem.after
        self.candidates = self.rules.fitting(rows)
        self.reached: dict[int, tuple[Rows, list[str]]] = {0: (rows, self.candidates)}
        # The chance that a position is reached, if the answer is one of its candidates.
        self.chance: defaultdict[int, Fraction] = defaultdict(Fraction, {0: Fraction(1)})
        self.outcomes: _Outcomes = {answer: defaultdict(Fraction) for answer in self.candidates}

    def play_all(self) -> _Outcomes:
        for number, choices in enumerate(self.mix.positions):
            if number not in self.reached:
                raise Fault(self.mix.problem.after, f"no guess leads to position {number}")
            rows, candidates = self.reached.pop(number)
            if not choices or min(choice.weight for choice in choices) < 1:
                raise Fault(rows, "a position needs one or more guesses, each of weight 1 or more")
            chance, total = self.chance.pop(number), sum(choice.weight for choice in choices)
            for choice in choices:
                share = chance if choice.weight == total else chance * choice.weight / total
                self.play(number, choice, share, rows, candidates)
        return self.outcomes

    def play(
        self, number: int, choice: Choice, chance: Fraction, rows: Rows, candidates: list[str]
    ) -> None:
        guess, turn, last = choice.guess, len(rows) + 1, self.rules.last
        if reason := self.rules.objection(guess, rows, candidates):
            raise Fault(rows, reason)
        groups: dict[str, list[str]] = {}
        for answer in candidates:
            if answer == guess or turn == last:
                price = self.mix.problem.weights.values[turn - (answer == guess)]
                if price == INF:
                    outcome = f"is won on guess {turn}" if answer == guess else "is lost"
                    raise Fault(rows, f"{answer} {outcome}, which the weights forbid")
                self.outcomes[answer][turn if answer == guess else None] += chance
            else:
                groups.setdefault(self.rules.score(guess, answer), []).append(answer)
        if odd := groups.keys() ^ choice.next.keys():
            reason = "there is no next guess" if min(odd) in groups else "no answer is left"
            raise Fault((*rows, (guess, min(odd))), reason)
        for reply, group in groups.items():
            self.reach(number, choice.next[reply], (*rows, (guess, reply)), group)
            self.chance[choice.next[reply]] += chance

    def reach(self, source: int, number: int, rows: Rows, candidates: list[str]) -> None:
        """Two paths may share a position only if the same guesses are legal and cost the same."""
        if not source < number < len(self.mix.positions):
            raise Fault(rows, f"there is no position {number} after position {source}")
        first_rows, first_candidates = self.reached.setdefault(number, (rows, candidates))
        alike = len(first_rows) == len(rows) and first_candidates == candidates
        if not alike or (self.mix.problem.mode != "normal" and first_rows != rows):
            raise Fault(rows, f"position {number} is also used for another position")


def _shuffled(mix: Mix, outcomes: _Outcomes) -> _Outcomes:
    """A random permutation turns a code into each code with the same repeats equally often."""
    if not _is_symmetric(mix):
        raise Fault(mix.problem.after, "the mix is shuffled, but this problem has no such symmetry")
    alike = defaultdict(list)
    for code in outcomes:
        alike[tuple(sorted(Counter(code).values()))].append(code)
    means: _Outcomes = {}
    for codes in alike.values():
        mean: dict[int | None, Fraction] = defaultdict(Fraction)
        for code in codes:
            for turn, chance in outcomes[code].items():
                mean[turn] += chance / len(codes)
        means |= dict.fromkeys(codes, mean)
    return {code: means[code] for code in outcomes}


def _is_symmetric(mix: Mix) -> bool:
    """Whether swapping any two places, or any two symbols, leaves the problem as it is."""
    problem, game = mix.problem, mix.problem.game
    restricted = problem.start or problem.after or problem.openers is not None
    if restricted or game.rules_name != "pegs" or game.answers != game.guesses:
        return False
    codes = set(game.answers)
    swaps = [str.maketrans(a + b, b + a) for a, b in pairwise(sorted({*"".join(codes)}))]
    return all(
        {code[1:] + code[:1], code[1:2] + code[:1] + code[2:], *map(code.translate, swaps)} <= codes
        for code in codes
    )
