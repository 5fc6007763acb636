"""Recursion that keeps its own stack, as a table's tree may be deeper than Python's allows.

Write the function as a generator, and `yield` each call to itself:

    def size(node):
        total = 1
        for below in node.next.values():
            total += yield size(below)
        return total

    unwind(size(root))
"""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Recursion = Generator[Any, Any, T]


def unwind(call: Recursion[T]) -> T:
    """What `call` returns. An exception ends all the calls, so none can catch it at a `yield`."""
    stack = [call]
    returned: Any = None
    while True:
        try:
            stack.append(stack[-1].send(returned))
            returned = None
        except StopIteration as end:
            stack.pop()
            returned = end.value
            if not stack:
                result: T = returned
                return result
