from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree.certificate.tables import Tables
from optree.certificate.traps import Traps

class Position:
    answers: bytes
    depth: int
    rows: tuple[Any, ...] | None
    needed: int
    traps: list[int] | None

class Counter:
    def __init__(self, tables: Tables) -> None: ...
    def splits_perfectly(self, answers: bytes, legal: NDArray[np.uint64]) -> bool: ...

class Prover:
    positions: int
    def __init__(
        self, tables: Tables, weights: list[int], goal: int, traps: Traps | None
    ) -> None: ...
    def refute(self, opener: int) -> bool: ...
    def claims(self) -> list[Position]: ...
    def size_bound(self, position: Position) -> int: ...
