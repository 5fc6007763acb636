"""The lines above a list of words. One is skipped only if it cannot be part of the list."""

from optree.errors import InputError
from optree.io.rows import Row
from optree.io.text import note, quoted
from optree.words.spelling import normalise
from optree.words.vocabulary import LONGEST_WORD
from optree.words.wordlist.columns import is_heading, is_weight_heading
from optree.words.wordlist.records import (
    Source,
    has_letters,
    has_signs,
    is_pair,
    length,
    usual_length,
)

MOST_TITLES = 8
_SAMPLE = 100
_LEAST_SORTED = 3  # fewer words are often in order by chance


def without_titles(records: list[Row], source: Source) -> list[Row]:
    """The records of a list whose words are of one length."""
    count, closed = 0, False
    while count < min(MOST_TITLES, len(records) - 1):
        record = records[count]
        headings = all(map(_is_column_name, record.cells))
        if closed and not headings:  # below "word" there are words, however odd they look
            break
        if not _is_title(record, records[count + 1 : _SAMPLE], source):
            break
        note_skipped(record, source)
        count, closed = count + 1, headings
    return records[count:]


def without_heading(records: list[Row], source: Source) -> list[Row]:
    """The records of a dictionary, in which the length of a word tells nothing."""
    first, *below = records
    if not below:
        return records
    if first.cells[1:]:  # it names the columns of counts too
        named = any(map(_is_column_name, first.cells))
        is_header = named and all(len(record.cells) == 1 for record in below)
    elif normalise(first.cells[0]) in ("word", "words"):  # no dictionary begins there
        is_header = normalise(below[0].cells[0]) < "word"
    else:
        is_header = _stands_out(first, below, source)
    if is_header:
        note_skipped(first, source)
    return below if is_header else records


def note_skipped(record: Row, source: Source) -> None:
    note(f"{source.place(record)}: skipped {quoted(source.text(record))} as a header")


def _is_column_name(cell: str) -> bool:
    return is_heading(cell) or is_weight_heading(cell)


def _is_title(record: Row, below: list[Row], source: Source) -> bool:
    usual = usual_length(other.cells[0] for other in reversed(below))
    data = [other for other in below if length(other.cells[0]) == usual]
    cells, first = record.cells, record.cells[0]
    fits, heading = length(first) == usual, any(map(is_heading, cells))
    lettered = [has_letters(other.cells[0]) for other in data]
    if first.isalpha() and len(data) > 1 and not any(lettered):
        return True
    if len(cells) == 1:
        signs = has_signs(first) and not any(has_signs(other.cells[0]) for other in data)
        if fits:
            no_word = first.startswith("sep=") or first.endswith(":") or not has_letters(first)
            return (signs and no_word) or _stands_out(record, below, source)
        # A plain word of the wrong length is a mistake, which is reported with its line. So is a
        # word of the right length with a stray mark.
        bare = first.strip(".*!?-")
        if length(bare) == usual and not (has_signs(bare) or is_heading(bare)):
            return False
        return heading or signs or length(first) > LONGEST_WORD >= usual
    if all(lettered) and all(map(is_pair, data)):
        named = heading or is_weight_heading(cells[1])
        return not (is_pair(record) and fits) and (
            has_signs(first) if is_pair(record) else named or not fits or len(cells) > 2
        )
    if is_pair(record) and fits:
        return False
    fitting = sum(length(cell) == usual for cell in cells)
    if 2 * fitting > len(cells):
        phrase = source.text(record).split() == cells or all(map(_is_column_name, cells))
        in_a_column = len(data) > 1 and all(len(other.cells) == 1 for other in data)
        return heading and len(cells) <= 3 and phrase and in_a_column
    if fitting and all(len(other.cells) == len(cells) for other in data):
        return heading  # a row like the others, with a mistake in it
    return heading or not fits or 2 * fitting < len(cells)


def _stands_out(record: Row, below: list[Row], source: Source) -> bool:
    """Whether a word such as "guess" is a heading: it breaks the list's case, or its order."""
    first, words = record.cells[0], [other.cells[0] for other in below[:_SAMPLE]]
    if not is_heading(first):
        return False
    own, *cases = ((word.islower(), word.isupper(), word.istitle()) for word in (first, *words))
    if len(set(cases)) == 1 and own not in cases:
        return True
    order = [normalise(word) for word in words]
    if order == sorted(order):
        if normalise(first) > order[0] and len(order) >= _LEAST_SORTED:
            return True
        if normalise(first) <= order[0] and normalise(first)[0] == order[0][0]:
            return False
    raise InputError(
        f"{source.place(record)}: {quoted(first)} may be a heading or a word: put # before a "
        "heading, and move a word further down"
    )
