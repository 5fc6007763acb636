"""The word ladder: reach a target by changing one letter at a time, through allowed words."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from optree.ladder.offensive import OFFENSIVE
from optree.words.game import Game

DEFAULT_TARGET = "nerdy"
PARS = range(4, 8)  # the steps that a daily puzzle may need
_DICTIONARY = "wordle-scowl"  # its guesses are English words that a desk dictionary has
_OBSCURE = 4  # a rung outside that dictionary is as bad as this many that are merely not answers


@dataclass(frozen=True)
class LadderStats:
    """The shape of the graph, as seen from one target."""

    links: int
    components: int
    isolated: tuple[str, ...]  # the words with no neighbour
    words_at: Counter[int]  # how many words lie each number of steps from the target
    answers_at: Counter[int]


class WordGraph:
    """A game's allowed words. Two are neighbours when they differ in exactly one place."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def neighbours(self, word: str) -> list[str]:
        families = (self._families.get(gap, ()) for gap in self._gaps(word))
        return sorted(other for family in families for other in family if other != word)

    def steps_to(self, target: str, avoided: Collection[str] = ()) -> dict[str, int]:
        """The fewest steps to `target` from each word that can reach it, nearest first.

        An `avoided` word may be either end of a ladder, but no rung between them.
        """
        steps = {target: 0}
        queue = deque([target])
        while queue:
            word = queue.popleft()
            for neighbour in self.neighbours(word):
                if neighbour not in steps:
                    steps[neighbour] = steps[word] + 1
                    if neighbour not in avoided:
                        queue.append(neighbour)
        return steps

    def next_rungs(self, target: str) -> dict[str, str]:
        """Where to go from each word that can reach `target` without an offensive rung.

        Of the shortest such ladders, this follows the one whose words are the commonest.
        """
        steps = self.steps_to(target, OFFENSIVE)
        rarity = {target: 0}  # of a word and the rungs after it
        rungs = {}
        for word in list(steps)[1:]:
            nearer = (w for w in self.neighbours(word) if w in rarity and steps[w] < steps[word])
            rungs[word] = min(nearer, key=rarity.__getitem__)
            if word not in OFFENSIVE:
                rarity[word] = self._rarity(word) + rarity[rungs[word]]
        return rungs

    def shortest(self, start: str, target: str) -> list[str] | None:
        """The ladder that `next_rungs` gives, both ends included, or None."""
        ladder = follow(self.next_rungs(target), start)
        return ladder if ladder[-1] == target else None

    def puzzle_starts(self, target: str) -> list[str]:
        """The answers that are as far from `target` as a daily puzzle should be."""
        steps = self.steps_to(target)
        return [word for word in self.game.answers if steps.get(word) in PARS]

    def stats(self, target: str) -> LadderStats:
        degrees = {word: len(self.neighbours(word)) for word in self.game.guesses}
        unseen, components = set(degrees), 0
        while unseen:
            unseen.difference_update(self.steps_to(unseen.pop()))
            components += 1
        steps = self.steps_to(target)
        return LadderStats(
            links=sum(degrees.values()) // 2,
            components=components,
            isolated=tuple(word for word, degree in degrees.items() if not degree),
            words_at=Counter(steps.values()),
            answers_at=Counter(steps[word] for word in self.game.answers if word in steps),
        )

    def _rarity(self, word: str) -> int:
        if word in self.game.weight_of:
            return 0
        return 1 if word in Game.named(_DICTIONARY).allowed else _OBSCURE

    def _gaps(self, word: str) -> Iterator[tuple[str, str]]:
        """What stands before and after each tile."""
        tiles = self.game.rules.tiles(word)
        return ((tiles[:place], tiles[place + 1 :]) for place in range(len(tiles)))

    @cached_property
    def _families(self) -> dict[tuple[str, str], list[str]]:
        """The words that fill each gap."""
        families: dict[tuple[str, str], list[str]] = {}
        for word in self.game.guesses:
            for gap in self._gaps(word):
                families.setdefault(gap, []).append(word)
        return families


def follow(next_rungs: dict[str, str], start: str) -> list[str]:
    """`start`, and the rungs from it as far as they go."""
    ladder = [start]
    while ladder[-1] in next_rungs:
        ladder.append(next_rungs[ladder[-1]])
    return ladder
