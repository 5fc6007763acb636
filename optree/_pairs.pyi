from typing import Any

import numpy as np
from numpy.typing import NDArray

def overlaps(
    replies: NDArray[Any],
    weights: NDArray[np.uint32],
    members: NDArray[np.uint16],
    sizes: NDArray[np.uint16],
    limit: int,
    tally: NDArray[np.uint32],
    out: NDArray[np.int64],
) -> None: ...
