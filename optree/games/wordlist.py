"""Reading a list of words however people save it. docs/files.md has the rules."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from optree.errors import InputError
from optree.files import FilePath
from optree.games.answer_weights import looks_like_weight, read_weights
from optree.games.game import LONGEST_WORD
from optree.games.spelling import is_turkish, normalise
from optree.games.vocabulary import MOST_WORDS
from optree.text import note, quoted, read_text
from optree.weights import Cost

LARGEST_LIST = 2**23
_MOST_HEADER_LINES = 5
_HEADINGS = {
    *("word", "words", "wordle", "wordlist", "answer", "answers", "guess", "guesses"),
    *("solution", "solutions", "opener", "openers", "mot", "mots", "wort", "wörter"),
    *("palabra", "palabras", "palavra", "palavras", "parola", "parole", "kelime", "слово"),
}
_WEIGHT_HEADINGS = ("weight", "count", "freq", "prob", "prior")
_CELL = re.compile(r'[^\s,;|"“”„«»\u200b\ufeff]+')
_COMMENT = re.compile(r'(^[\s"]*|[\s,;])#.*')
_ASSIGNMENT = re.compile(r"\s*(export\s+)?(default|((const|let|var)\s+)?\w+\s*=)\s*(?=[\[{])")


class _Line(NamedTuple):
    place: str
    text: str
    words: list[str]  # every cell, normalised

    @property
    def weight(self) -> str:
        """What follows the first cell, with its separator."""
        first = _CELL.search(self.text)
        return self.text[first.end() :] if first else ""

    @property
    def looks_weighted(self) -> bool:
        return len(self.words) > 1 and looks_like_weight(self.weight)


def read_words(path: FilePath) -> list[str] | dict[str, Cost]:
    """The words of a list, once each and in order, with their weights if the list gives any."""
    lines = _lines(read_text(path, LARGEST_LIST), path)
    if not lines:
        raise InputError(f"{path} has no words")
    headers = 0
    while headers < _MOST_HEADER_LINES and _is_header(lines[headers], lines[headers + 1 : 100]):
        header = lines[headers]
        note(f"{header.place}: skipped {quoted(header.text.strip())} as a header")
        headers += 1
    named_weights = headers > 0 and len(lines[headers - 1].words) == 2
    lines = lines[headers:]
    if _is_weighted(lines, named_weights):
        _check_words([(line.place, line.words[0]) for line in lines])
        return read_weights([(line.place, line.words[0], line.weight) for line in lines])
    entries = [(line.place, word) for line in lines for word in line.words]
    _check_words(entries)
    return list(dict.fromkeys(word for _, word in entries))


def _lines(text: str, path: FilePath) -> list[_Line]:
    """The lines that have something on them, without repeats."""
    numbers: dict[str, int] = {}
    items = _json_items(text, path)
    for number, line in enumerate(_without_brackets(text, path) if items is None else items, 1):
        numbers.setdefault(line, number)
    unit = "line" if items is None else "item"
    letters = "".join(numbers)
    turkish = is_turkish(letters)
    if turkish and "I" in unicodedata.normalize("NFC", letters):
        note(f"{path} has ı or İ, so I was read as the capital of ı")
    lines = []
    seen: set[str] = set()
    for line, number in numbers.items():
        words = []
        for cell in _CELL.finditer(line):
            if word := normalise(_unquoted(cell[0]), turkish=turkish):
                words.append(word)
                seen.add(word)
            if len(seen) > 5 * MOST_WORDS:  # a weight may be several cells
                raise InputError(f"{path} has more than the limit of {MOST_WORDS:,} words")
        if words:
            lines.append(_Line(f"{path}, {unit} {number}", line, words))
    return lines


def _unquoted(cell: str) -> str:
    return cell.strip("'‘’`") if cell[0] in "'‘`" else cell


def _without_brackets(text: str, path: FilePath) -> list[str]:
    """The lines without comments, or the brackets of a Python or JavaScript array."""
    text = "\n".join(_COMMENT.sub("", line) if "#" in line else line for line in text.split("\n"))
    if match := _ASSIGNMENT.match(text) or re.match(r"\s*(?=[\[{])", text):
        body = text[match.end() :].rstrip().removesuffix(";")
        if body[0] + body[-1] not in ("[]", "{}"):
            raise InputError(f"{path} opens with {body[0]} but does not end with its match")
        text = "\n" * match[0].count("\n") + body[1:-1]
    return text.split("\n")


def _json_items(text: str, path: FilePath) -> list[str] | None:
    """A JSON list as the lines of a plain one, or None if `text` is not JSON."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:  # numbers stay as they were written, and objects become tuples of pairs
        items = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        return None
    if isinstance(items, tuple) and len(items) == 1 and isinstance(items[0][1], list):
        items = items[0][1]  # {"words": [...]}
    lines = []
    for number, item in enumerate(items, 1):
        cells = [item] if isinstance(item, str) else item
        if not isinstance(cells, list | tuple) or not all(isinstance(cell, str) for cell in cells):
            raise InputError(f"{path}, item {number}: expected a word, or a word and its weight")
        lines.append("\t".join(cells))
    return lines


def _is_header(line: _Line, below: list[_Line]) -> bool:
    """Whether `line` is a title or a header row, judged by the lines below it."""
    if not below:
        return False
    length = _usual_length(other.words[0] for other in reversed(below))
    data = [other for other in below if len(other.words[0]) == length]
    first, cells = line.words[0], len(line.words)
    fits = len(first) == length
    heading = not _HEADINGS.isdisjoint(word.replace("ı", "i") for word in line.words)
    if first.isalpha() and len(data) > 1 and not any(_has_letters(row.words[0]) for row in data):
        return True
    if cells == 1 and fits:  # "words" may well be a word, if it is in its sorted place
        order = [other.words[0] for other in [line, *below]]
        return heading and order != sorted(order)
    if cells == 1:  # a plain word of the wrong length is more likely a mistake
        unlike_a_word = not first.isalnum() and all(row.words[0].isalnum() for row in data)
        return heading or unlike_a_word or len(first) > LONGEST_WORD
    if all(other.looks_weighted and _has_letters(other.words[0]) for other in data):
        named = heading or line.words[1].startswith(_WEIGHT_HEADINGS)
        return not line.looks_weighted and (named or not fits or cells > 2)
    if line.looks_weighted and fits:
        return False
    fitting = sum(len(word) == length for word in line.words)
    if 2 * fitting > cells:
        return heading and cells <= 3 and all(len(other.words) == 1 for other in data)
    return heading or not fits or 2 * fitting < cells


def _is_weighted(lines: list[_Line], named_weights: bool) -> bool:
    """Whether each line is a word and its weight. Among words of digits it takes some telling."""
    pairs = [line for line in lines if line.looks_weighted]
    doubtful = [line for line in pairs if all(word.isdecimal() for word in line.words)]
    if not pairs or any(not line.words[0].isdecimal() for line in pairs):
        return bool(pairs)
    if len(pairs) < len(lines) and len(doubtful) == len(pairs):
        return False
    if named_weights or len(doubtful) < len(pairs):
        return True
    weighted = any(len(line.words[1]) != len(line.words[0]) for line in pairs)
    weighted = weighted and all(len(line.words) == 2 for line in pairs)
    if all(len(line.words) == 2 for line in pairs):
        advice = "a weight" if weighted else "a word (for weights, add the header word,weight)"
        note(f"{pairs[0].place}: the second number of each line was read as {advice}")
    return weighted


def _check_words(entries: list[tuple[str, str]]) -> None:
    places = {word: place for place, word in reversed(entries)}
    words = list(dict.fromkeys(word for _, word in entries))
    if len(words) > MOST_WORDS:
        raise InputError(
            f"{places[words[MOST_WORDS]]}: more than the limit of {MOST_WORDS:,} words"
        )
    length = _usual_length(words)
    for word in words:
        if complaint := _complaint(word, length):
            hint = " (if it is a title, put # before it)" if word == words[0] and words[1:] else ""
            raise InputError(f"{places[word]}: {quoted(word)} {complaint}{hint}")


def _complaint(word: str, length: int) -> str | None:
    if not word.isprintable() or "\ufffd" in word:
        return "has a damaged or invisible character"
    if not word.isascii() and re.search("[\u0300-\u036f]", word):
        return "has an accent that Unicode cannot join to its letter, so it does not fit one tile"
    if len(word) > LONGEST_WORD:
        return f"is longer than the limit of {LONGEST_WORD} letters"
    if len(word) != length:
        return f"has {len(word)} letter{'s' * (len(word) > 1)}, but other words have {length}"
    return None


def _usual_length(words: Iterable[str]) -> int:
    return Counter(map(len, words)).most_common(1)[0][0]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
