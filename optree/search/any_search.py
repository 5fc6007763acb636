"""What the engines of both kinds have in common. The .pyi beside this has the methods."""

Steps = tuple[tuple[int, int], ...]  # a path in the engine's numbers: see `Encoding.step`


class AnySearch:
    """The type of one thread's search in either engine. Their .pyx files describe each method."""
