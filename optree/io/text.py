"""Text from a user's file, however it was saved, and how to quote it in a one-line message."""

import math
import warnings

from optree.errors import InputError
from optree.io.files import FilePath, read_bytes

_CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", *_CODE_PAGES]


def read_text(path: FilePath, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with every line ending as "\\n"."""
    from charset_normalizer import from_bytes

    # Lists and tables are not prose, so no reading is too odd. The library's own order goes by
    # language, and would often take valid UTF-8 with ticks or capitals for a code page.
    match = min(
        from_bytes(read_bytes(path, limit), cp_isolation=_ENCODINGS, threshold=math.inf),
        key=lambda match: (match.encoding != "utf_8", match.chaos, match.encoding != "cp1252"),
        default=None,
    )
    text = str(match).lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl-Z
    if match is None or "\0" in text:
        line = text.count("\n", 0, text.find("\0")) + 1
        cause = f" (line {line} has a NUL byte)" if match else ""
        raise InputError(f"{path} is not a text file{cause}: save or unpack it as UTF-8 text")
    if match.encoding in _CODE_PAGES:
        note(f"{path} is not UTF-8, so it was read as {_CODE_PAGES[match.encoding]}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def note(message: str) -> None:
    """Say what was done with an ambiguous input."""
    warnings.warn(message, stacklevel=2)


def quoted(text: str) -> str:
    """`text` in quotes, cut short and escaped so that it fits in a line."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def shown(text: str) -> str:
    """`text` as it is, unless it needs quotes to be seen or to fit in a line."""
    return text if 0 < len(text) <= 40 and text.isprintable() and " " not in text else quoted(text)
