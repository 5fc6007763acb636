from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

BATCH: int

def count_groups(
    replies: NDArray[Any], codes: int, sets: Sequence[NDArray[np.intp]], guesses: NDArray[np.intp]
) -> NDArray[np.uint16]: ...
