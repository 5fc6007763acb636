"""One spelling for each word: lower case, and one code point to a tile."""

import unicodedata


def normalise(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower())
