from collections.abc import Iterable, Sequence

from optree._halting import Stop
from optree.search.any_search import AnySearch, Steps
from optree.tables.search.arrays import Arrays

class Engine:
    def __init__(self, arrays: Arrays, *, memory: int, without: Iterable[str]) -> None: ...

class Search(AnySearch):
    def __init__(
        self,
        engine: Engine,
        weights: Sequence[int],
        masses: Sequence[int],
        stop: Stop | None = None,
        toll: int = 0,
        rounds: bool = False,
        too_deep: Exception | None = None,
    ) -> None: ...
    def play_out(self, path: Steps, effort: int, guess: int | None = None) -> int: ...
    def planned_guess(self, path: Steps) -> int | None: ...
    def promising(
        self, path: Steps, count: int, among: Sequence[int] | None = None
    ) -> list[int]: ...
    def groups(
        self, path: Steps, test: int, recalled: bool = False
    ) -> tuple[int, list[tuple[int, list[int], int]]]: ...
