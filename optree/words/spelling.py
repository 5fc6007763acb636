"""One spelling for each word: lower case, and one code point to a tile.

`str.casefold` would make two tiles of ß, `str.lower` two of İ, and NFKC two of ĳ. NFC would
join the jamo of a Korean word, which some lists keep apart as tiles.
"""

import re
import unicodedata
from collections.abc import Collection

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_NOT_JAMO = re.compile("[^\u1100-\u11ff]+")
_SYLLABLES = re.compile("[\uac00-\ud7a3]+")
_PLAIN = _FULL_WIDTH | dict.fromkeys(map(ord, _INVISIBLE))


def normalise(word: str, *, turkish: bool = False) -> str:
    """The spelling that the lists use. In Turkish, I is the capital of ı and not of i."""
    if word.isascii() and not turkish:
        return word.strip().lower()
    word = _composed(word.translate(_PLAIN).strip())
    if turkish:
        word = word.replace("I", "ı")
    # Lowering İ leaves a second dot behind. Final ς is the same tile as σ.
    return _composed(word.lower().replace("i\u0307", "i").replace("ς", "σ"))


def is_turkish(text: str) -> bool:
    """Whether `text` tells dotted from dotless i."""
    return "ı" in text or "İ" in text or "I\u0307" in text


def spellings(word: str) -> list[str]:
    """What a typed word may stand for, likeliest first. A capital I alone does not tell."""
    words = [normalise(word, turkish=is_turkish(word)), normalise(word, turkish=True)]
    jamo = _SYLLABLES.sub(lambda match: unicodedata.normalize("NFD", match[0]), words[0])
    return list(dict.fromkeys([*words, as_syllables(words[0]), jamo]))


def as_syllables(word: str) -> str:
    return unicodedata.normalize("NFC", word)


def joins_jamo(words: Collection[str]) -> bool:
    """Whether these words have jamo that cannot be tiles, because the words differ in length."""
    return len(set(map(len, words))) > 1 and any(as_syllables(word) != word for word in words)


def _composed(word: str) -> str:
    return _NOT_JAMO.sub(lambda match: unicodedata.normalize("NFC", match[0]), word)
