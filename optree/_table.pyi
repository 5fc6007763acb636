from typing import Any

from numpy.typing import NDArray

LINE_BYTES: int
KERNELS: tuple[str, ...]

def kernels_named(name: str) -> object: ...
def relabel(
    codes: NDArray[Any], code_count: int, by_guess: NDArray[Any], counts: NDArray[Any]
) -> None: ...
def transpose(by_guess: NDArray[Any], order: NDArray[Any], by_answer: NDArray[Any]) -> None: ...
def count_groups(kernel: str, table: NDArray[Any], labels: int, least: int) -> dict[int, int]: ...
def best_scores(
    kernel: str,
    table: NDArray[Any],
    guesses: NDArray[Any],
    wins: NDArray[Any],
    sets: NDArray[Any],
    legal: NDArray[Any],
    planes: int,
) -> list[list[int]]: ...
