from typing import Any

from numpy.typing import NDArray

LINE_BYTES: int
KERNELS: tuple[str, ...]

def relabel(
    codes: NDArray[Any], code_count: int, out: NDArray[Any], counts: NDArray[Any]
) -> None: ...
def reorder(table: NDArray[Any], order: NDArray[Any]) -> None: ...
def count_groups(kernel: str, table: NDArray[Any], labels: int, least: int) -> dict[int, int]: ...
