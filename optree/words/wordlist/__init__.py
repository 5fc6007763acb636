"""The one reader of words, however people save them. docs/reference/problems.md has the rules.

It first decides what a file is: a literal in JSON or source code (literals.py), a table with a
header row (columns.py) or plain lines (lines.py, titles.py, dates.py). Then every record has
to fit.
"""

import re
from collections import Counter
from contextlib import suppress

from optree.errors import InputError
from optree.io.display import counted
from optree.io.files import FilePath
from optree.io.numbers import Cost, looks_numeric, read_numbers
from optree.io.rows import Row
from optree.io.text import note, quoted, read_text
from optree.words.spelling import as_syllables, is_turkish, joins_jamo, normalise
from optree.words.vocabulary import LONGEST_WORD, MOST_WORDS
from optree.words.wordlist.columns import not_a_list
from optree.words.wordlist.dates import without_dates
from optree.words.wordlist.lines import has_one_length, read_lines
from optree.words.wordlist.literals import is_literal, read_literals
from optree.words.wordlist.records import Listing, Source, has_letters, is_pair, length
from optree.words.wordlist.titles import MOST_TITLES, without_heading, without_titles

LARGEST_LIST = 2**23
LARGEST_DICTIONARY = 2**27
_MARK = re.compile(r"\d{1,9}[.):]?|[-*•]")


def read_words(path: FilePath, *, needs_weights: bool = True) -> list[str] | dict[str, Cost]:
    """The words of a game's list, once each and in order, with their weights if it gives any.

    A further column that may hold weights, or leave words out, is refused if `needs_weights`.
    """
    listings = _listings(path, LARGEST_LIST)
    if len(listings) > 1:
        raise InputError(f"{path} holds {len(listings)} lists: save one in a file of its own")
    if not listings:
        raise InputError(f"{path} has no words")
    source, records, labelled, doubt = listings[0]
    if doubt and needs_weights:
        raise InputError(doubt)
    if labelled:
        weighted = len(records[0].cells) == 2
    else:
        records = _without_numbering(records, source)
        if mixed := _first_table_row(records):
            raise not_a_list(source.place(mixed))
        records = without_titles(records, source)
        weighted = _is_weighted(records, source)
    entries = [(row, cell) for row in records for cell in row.cells[: 1 if weighted else None]]
    words = _checked_words(entries, source, titled=not labelled)
    return (
        _weights(words, records, source) if weighted and not doubt else list(dict.fromkeys(words))
    )


def read_any_words(path: FilePath) -> list[str]:
    """The words of a list, as they are written. They may differ in length, and may be none."""
    words = []
    for source, records, labelled, _ in _listings(path, LARGEST_LIST):
        if not labelled and not _first_table_row(records):
            records = without_titles(records, source)
        weighted = not labelled and _is_weighted(records, source)
        for record in records:
            words += record.cells[: 1 if labelled or (weighted and is_pair(record)) else None]
    return words


def read_dictionary(path: FilePath) -> list[str]:
    """The entries of a dictionary, as they are written. Its counts and definitions are left out."""
    entries = []
    for source, records, labelled, _ in _listings(path, LARGEST_DICTIONARY, dictionary=True):
        if not labelled:
            records = without_heading(records, source)
        if not labelled and (len(records) == 1 or has_one_length(records)):
            cells = [cell for record in records for cell in record.cells]
            entries += [c for c in cells if has_letters(c) and not looks_numeric(c)] or cells
            continue
        if not labelled:
            _check_later_columns(records, source)
        entries += [record.cells[0] for record in records]
    if not entries:
        raise InputError(f"{path} has no words")
    return entries


def _check_later_columns(records: list[Row], source: Source) -> None:
    """Definitions have spaces and parts of speech repeat, but other cells may be entries too."""
    wider = [row for row in records if row.cells[1:] and not is_pair(row)]
    if not wider:
        return
    other = quoted(wider[0].cells[1])
    words = {row.cells[1] for row in wider if row.cells[1].isalpha()}
    if len(words) > len(wider) / 2:
        raise InputError(
            f"{source.place(wider[0])}: {other} may be an entry, or say something about the one "
            "before it: put one entry on each line, or name their column in a header row, "
            "such as word,meaning"
        )
    note(f"{source.path}: only the first word of each {source.unit} was read, so not {other}")


def _listings(path: FilePath, limit: int, *, dictionary: bool = False) -> list[Listing]:
    text = read_text(path, limit)
    if is_literal(text):
        listings = read_literals(text, path)
    elif not dictionary and text.count("\n") > 2 * MOST_WORDS < len(set(text.split("\n"))):
        raise InputError(f"{path} has more than the limit of {MOST_WORDS:,} words")
    else:
        listings = [read_lines(text, path, dictionary=dictionary)]
    listings = [_without_total(listing) for listing in listings if listing.records]
    return listings if dictionary and len(text) > LARGEST_LIST else list(map(_undated, listings))


def _undated(listing: Listing) -> Listing:
    source, dated, labelled, _ = listing
    if labelled or (records := without_dates(dated, source)) is dated:
        return listing
    doubt, last = None, records[-1]
    if is_pair(last) and last != dated[-1]:
        doubt = (
            f"{source.place(last)}: {quoted(last.cells[1])} may be the word's weight or the "
            "puzzle's number: name the columns in a header row, as date,word,weight or date,word,id"
        )
    return listing._replace(records=records, doubt=doubt)


def _without_total(listing: Listing) -> Listing:
    """Without a last row "total", if its number is the sum of the others."""
    source, (*above, last) = listing.source, listing.records
    if normalise(last.cells[0]) != "total" or not is_pair(last):
        return listing
    pairs = {normalise(row.cells[0]): row for row in above if is_pair(row)}.values()
    with suppress(InputError):  # if these numbers matter, they are read again
        column = [(source.place(row), row.cells[1]) for row in (*pairs, last)]
        *numbers, total = read_numbers(column, "weight")
        if len(numbers) > 1 and sum(numbers) == total:
            note(f"{source.place(last)}: skipped the total of the other weights")
            return listing._replace(records=above)
    return listing


def _without_numbering(records: list[Row], source: Source) -> list[Row]:
    """Without the running number or the bullet that stands before every word."""
    titles = next((n for n, row in enumerate(records) if _MARK.fullmatch(row.cells[0])), None)
    if titles is None or titles > MOST_TITLES:
        return records
    rows = records[titles:]
    if not all(row.cells[1:] and _MARK.fullmatch(row.cells[0]) for row in rows):
        return records
    if any(row.cells[0].isdecimal() and looks_numeric(row.cells[1]) for row in rows):
        return records  # the words may be numbers
    marks = [row.cells[0].rstrip(".):") for row in rows]
    if any(map(str.isdecimal, marks)):
        numbers = [int(mark) for mark in marks if mark.isdecimal()]
        if len(rows) < 2 or numbers != list(range(numbers[0], numbers[0] + len(rows))):
            return records
    note(f"{source.path}: ignored what stands before each word, such as {quoted(marks[0])}")
    return records[:titles] + [Row(line, cells[1:]) for line, cells in rows]


def _first_table_row(records: list[Row]) -> Row | None:
    """If most records, and the last, hold cells of different lengths, the file is a table."""
    sample = records[-100:]
    mixed = [row for row in sample if not is_pair(row) and len(set(map(length, row.cells))) > 1]
    is_table = 1 < len(mixed) > len(sample) / 2 and mixed[-1] is sample[-1]
    return records[0] if is_table else None


def _is_weighted(records: list[Row], source: Source) -> bool:
    """Whether each record is a word and its weight. Among words of digits it takes some telling."""
    pairs = list(filter(is_pair, records))
    if not all(cell.isdecimal() for pair in pairs for cell in pair.cells):
        return True
    if len(pairs) < len(records):
        return False
    if all(len(word) == len(number) for _, (word, number) in pairs):
        raise InputError(
            f"{source.place(pairs[0])}: {quoted(pairs[0].cells[1])} may be a word or a weight: put "
            "one word on each line, or add the header word,weight"
        )
    note(f"{source.place(pairs[0])}: the second number of each line was read as a weight")
    return True


def _checked_words(entries: list[tuple[Row, str]], source: Source, *, titled: bool) -> list[str]:
    """The words in their one spelling. If `titled`, the first may be an unknown title."""
    letters = "".join(cell for _, cell in entries)
    turkish = is_turkish(letters)
    if turkish and "I" in as_syllables(letters):
        note(f"{source.path} has ı or İ, so I was read as the capital of ı")
    words = [normalise(cell, turkish=turkish) for _, cell in entries]
    if joins_jamo(words):
        words = list(map(as_syllables, words))
    distinct = list(dict.fromkeys(words))
    usual = Counter(map(len, distinct)).most_common(1)[0][0]
    for count, word in enumerate(distinct):
        complaint = _complaint(word, usual)
        if complaint or count == MOST_WORDS:
            place = source.place(entries[words.index(word)][0])
            if not complaint:
                raise InputError(f"{place}: more than the limit of {MOST_WORDS:,} words")
            is_first = titled and source.lines and not count and distinct[1:]
            hint = " (if it is a title, put # before it)" if is_first else ""
            raise InputError(f"{place}: {quoted(word)} {complaint}{hint}")
    return words


def _complaint(word: str, usual: int) -> str | None:
    if not word.isprintable() or "\ufffd" in word:
        return "has a damaged or invisible character"
    if not word.isascii() and re.search("[\u0300-\u036f]", word):
        return "has an accent that Unicode cannot join to its letter, so it does not fit one tile"
    if len(word) > LONGEST_WORD:
        return f"is longer than the limit of {LONGEST_WORD} letters"
    if len(word) != usual:
        return f"has {counted(len(word), 'letter')}, but other words have {usual}"
    return None


def _weights(words: list[str], records: list[Row], source: Source) -> dict[str, Cost]:
    column = []
    for word, record in zip(words, records, strict=True):
        place = source.place(record)
        if not any(record.cells[1:]):
            raise InputError(f"{place}: {word} has no weight, but other words have one")
        if record.cells[2:]:
            raise InputError(f"{place}: expected a word and one weight, but there are more columns")
        column.append((place, record.cells[1]))
    weights: dict[str, Cost] = {}
    numbers = read_numbers(column, "weight", typed=source.unit == "item")  # as in JSON
    for word, (place, _), weight in zip(words, column, numbers, strict=True):
        if weights.setdefault(word, weight) != weight:
            raise InputError(f"{place}: {word} is listed again, with another weight")
    return weights
