"""Colours as people write them. Whatever could mean two things is refused, never guessed."""

import re
import unicodedata
from collections.abc import Mapping

from optree.errors import InputError

# Green, yellow and grey. One row keeps to one notation: O is grey beside C and I, but beside B
# it may be orange, and some games use the orange square for yellow.
_NOTATIONS = ("GYB", "210", "CIO", "EUN", "🟩🟨⬛", "🟧🟦⬛", "🟩🟪⬛")
_ALWAYS_GREY = ".-_X⬛⬜"
_SQUARE_NAMES = {
    "green": "🟩",
    "yellow": "🟨",
    "orange": "🟧",
    "blue": "🟦",
    "purple": "🟪",
    "black": "⬛",
    "white": "⬜",
}
_SQUARE_NAME = re.compile(rf":(?:large_)?({'|'.join(_SQUARE_NAMES)})(?:_large)?_square:", re.I)
# Spaces, commas, and the invisible marks that come along with pasted squares.
_FILLER = re.compile(r"[\s,\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
# What follows the name and number of a puzzle: 3/6, X/6*, or 5/∞ against an adversary.
_SCORE = re.compile(r"(?<!\S)(\d+|x)/(\d+|∞)\*?(?!\S)", re.I)


def read_colours(text: str, length: int) -> str:
    """One row of colours in any notation, as G, Y and B."""
    symbols = _symbols(" ".join(share_rows(text)))
    shown = repr(text.strip()[:60])
    for symbol in symbols:
        if not any(symbol in _meanings(notation) for notation in _NOTATIONS):
            raise InputError(f"{symbol!r} in {shown} is not a colour: use G, Y and B (grey)")
    if len(symbols) != length:
        raise InputError(f"{shown} has {len(symbols)} colours, and the guess has {length} tiles")
    for meanings in map(_meanings, _NOTATIONS):
        if all(symbol in meanings for symbol in symbols):
            return "".join(meanings[symbol] for symbol in symbols)
    raise InputError(f"{shown} mixes notations: keep to one, such as G, Y and B (grey)")


def is_colours(text: str, length: int) -> bool:
    """Whether `read_colours` takes `text`."""
    try:
        return bool(read_colours(text, length))
    except InputError:
        return False


def resembles_colours(text: str) -> bool:
    """Whether `text` is a row of colours but for one slip, or a mix of notations."""
    symbols = _symbols(text)
    strays = [[s for s in symbols if s not in _meanings(notation)] for notation in _NOTATIONS]
    return min(map(len, strays)) <= 1 or not set.intersection(*map(set, strays))


def share_rows(text: str) -> list[str]:
    """The lines of shared text, without its heading, blank lines, links and hashtags."""
    lines = (line.strip() for line in text.splitlines())
    return [line for line in lines if _symbols(line) and not _is_decoration(line)]


def grid_rows(text: str) -> list[str]:
    """The rows of one game's grid. Games differ in their colours, and the whole grid shows how."""
    rows = share_rows(text)
    drawn = [_symbols(row) for row in rows]
    colours = sorted({*"".join(drawn)} & {*_SQUARE_NAMES.values()} - {*_ALWAYS_GREY})
    if not colours or len(colours) > 2:  # then each row has to speak for itself
        return rows
    score = next((score[1].upper() for score in _SCORE.finditer(text)), None)
    last = drawn[-1][0] if len(set(drawn[-1])) == 1 and drawn[-1][0] in colours else None
    if "🟩" in colours:
        right = "🟩"
    elif last and score == str(len(rows)):
        right = last
    elif last in ("🟦", "🟪") and score != "X":
        raise InputError(
            f"the grid's last row is all {last}, which may mean the right place or the wrong one: "
            "include its heading with the score, or write the colours as G, Y and B"
        )
    else:
        return rows
    usual = {ord(colour): "🟩" if colour == right else "🟨" for colour in colours}
    return [row.translate(usual) for row in drawn]


def squares(reply: str, *, high_contrast: bool = False) -> str:
    """A reply as the squares of a share grid."""
    return reply.translate(str.maketrans("GYB", "🟧🟦⬛" if high_contrast else "🟩🟨⬛"))


def has_squares(text: str) -> bool:
    """Whether `text` has any square of a share grid."""
    return not set(_SQUARE_NAMES.values()).isdisjoint(_symbols(text))


def says_hard_mode(text: str) -> bool:
    """Whether the score in shared text has the star of hard mode, as in 3/6*."""
    return any(score[0].endswith("*") for score in _SCORE.finditer(text))


def _is_decoration(line: str) -> bool:
    if has_squares(line):
        return False
    return line.startswith(("#", "http://", "https://")) or bool(_SCORE.search(line, 1))


def _symbols(text: str) -> str:
    text = _SQUARE_NAME.sub(lambda name: _SQUARE_NAMES[name[1].lower()], text)
    # NFKC undoes a phone's "…" for three dots, and full-width letters.
    return _FILLER.sub("", unicodedata.normalize("NFKC", text)).upper()


def _meanings(notation: str) -> Mapping[str, str]:
    return dict(zip(notation, "GYB", strict=True)) | dict.fromkeys(_ALWAYS_GREY, "B")
