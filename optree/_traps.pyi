from typing import Any

from numpy.typing import NDArray

from optree._halting import Stop

MOST_ANSWERS: int

class Traps:
    def __init__(
        self, labels: NDArray[Any], turns: int, memory: int, work: int, stop: Stop
    ) -> None: ...
    def trapped(self) -> list[int] | None: ...
