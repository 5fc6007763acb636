from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_SETS: int

def count_groups(
    replies: NDArray[Any], codes: int, sets: Sequence[NDArray[np.intp]], wanted: NDArray[np.bool_]
) -> NDArray[np.uint16]: ...
