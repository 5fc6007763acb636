"""A table whose header row names its columns."""

from optree.errors import InputError
from optree.io.numbers import looks_numeric
from optree.io.rows import Row
from optree.io.text import note, quoted
from optree.words.spelling import normalise
from optree.words.wordlist.records import Listing, Source, has_letters

_HEADINGS = {
    *("word", "words", "wordle", "wordlist", "answer", "answers", "guess", "guesses"),
    *("solution", "solutions", "opener", "openers", "mot", "mots", "wort", "wörter"),
    *("palabra", "palabras", "palavra", "palavras", "parola", "parole", "kelime", "слово"),
}
_WEIGHT_HEADINGS = ("weight", "count", "freq", "prob", "prior", "likel", "occurr")
_NOT_WEIGHTS = ("id", "index", "number", "rank", "day", "date", "length", "cost")


def is_heading(cell: str) -> bool:
    """Whether `cell` is a usual name for a column of words."""
    return normalise(cell) in _HEADINGS


def is_weight_heading(cell: str) -> bool:
    return normalise(cell).startswith(_WEIGHT_HEADINGS)


def not_a_list(place: str) -> InputError:
    return InputError(
        f"{place}: this has more columns than a list of words: name the one to read in a header "
        "row, such as word,weight, or use --table if the columns are tests"
    )


def named_columns(header: Row, rows: list[Row], source: Source) -> Listing:
    """The column of words, and the column of weights if there is one."""
    place, names = source.place(header), [normalise(name) for name in header.cells]
    kept = [n for n, name in enumerate(names) if is_heading(name)]
    if not kept and len(names) <= 2:
        kept = [n for n, cell in enumerate(rows[0].cells) if has_letters(cell) or not names[1:]]
    if len(kept) != 1:
        raise not_a_list(place)
    kept += [n for n, name in enumerate(names) if is_weight_heading(name) and n not in kept][:1]
    beside = kept == [0] and len(names) == 2 and names[1] not in ("", *_NOT_WEIGHTS)
    if beside and looks_numeric(rows[0].cells[1]):
        note(f"{place}: read the column {quoted(names[1])} as weights")
        kept.append(1)
    if ignored := [quoted(name) for n, name in enumerate(names) if name and n not in kept]:
        advice = "" if kept[1:] else " (a column of weights must be called weight)"
        note(f"{place}: ignored the column {', '.join(ignored)}{advice}")
    for row in rows:
        if any(row.cells[len(names) :]):
            raise InputError(f"{source.place(row)} has more columns than the header")
        if not row.cells[kept[0]]:
            raise InputError(f"{source.place(row)} has no word under {quoted(names[kept[0]])}")
    records = [Row(line, [cells[n] for n in kept]) for line, cells in rows]
    return Listing(source, records, labelled=True)
