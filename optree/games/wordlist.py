"""Reading a list of words from a user's file."""

from optree.files import FilePath, read_bytes
from optree.games.spelling import normalise
from optree.weights import Cost


def read_words(path: FilePath) -> list[str] | dict[str, Cost]:
    """The words of a list, or each with its weight if the list gives weights."""
    return [normalise(word) for word in read_bytes(path, 2**25).decode().split()]
