"""One spelling for each word: lower case, and one code point to a tile.

`str.casefold` would make two tiles of ß, `str.lower` two of İ, and NFKC two of ĳ.
"""

import unicodedata

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _FULL_WIDTH | dict.fromkeys(map(ord, _INVISIBLE))


def normalise(word: str, *, turkish: bool = False) -> str:
    """The spelling that the lists use. In Turkish, I is the capital of ı and not of i."""
    if word.isascii() and not turkish:
        return word.strip().lower()
    word = unicodedata.normalize("NFC", word.translate(_PLAIN).strip())
    if turkish:
        word = word.replace("I", "ı")
    # Lowering İ leaves a second dot behind. Final ς is the same tile as σ.
    return unicodedata.normalize("NFC", word.lower().replace("i\u0307", "i").replace("ς", "σ"))


def is_turkish(text: str) -> bool:
    """Whether `text` tells dotted from dotless i."""
    return "ı" in text or "İ" in text or "I\u0307" in text


def spellings(word: str) -> list[str]:
    """What a typed word may stand for, likeliest first. A capital I alone does not tell."""
    return list(
        dict.fromkeys([normalise(word, turkish=is_turkish(word)), normalise(word, turkish=True)])
    )
