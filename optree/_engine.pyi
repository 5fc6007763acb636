from collections.abc import Iterable, Sequence

from optree._halting import Halted as Halted
from optree._halting import Stop as Stop
from optree.search.any_search import AnySearch, Steps
from optree.words.search.encoding import WordEncoding

HEAD_START: int

class Engine:
    def __init__(
        self, encoding: WordEncoding, *, memory: int, kernel: str, without: Iterable[str]
    ) -> None: ...

class Search(AnySearch):
    def __init__(
        self, engine: Engine, weights: Sequence[int], stop: Stop | None = None
    ) -> None: ...
    def sieve(self, path: Steps, guesses: Sequence[int], beta: int) -> list[int]: ...
    def distinct(self, path: Steps, guesses: list[int]) -> list[int]: ...
    def groups(
        self, path: Steps, guess: int, recalled: bool = False
    ) -> list[tuple[list[int], int]]: ...
