"""A table whose header row names its columns."""

from itertools import pairwise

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
_WEIGHT_HEADINGS = (
    *("weight", "count", "freq", "prob", "prior", "likel", "occurr", "chance"),
    *("fréq", "frec", "häufig", "anzahl", "gewicht", "частот"),
)
_NOT_WEIGHTS = {
    *("", "id", "index", "number", "no", "rank", "day", "date", "year", "length"),
    *("cost", "mean", "worst_case", "gap"),  # the columns of optree's own rankings
}
_TRUTH_VALUES = ({"true", "false"}, {"yes", "no"}, {"y", "n"}, {"✓", "✗"})


def is_heading(cell: str) -> bool:
    """Whether `cell` is a usual name for a column of words."""
    return normalise(cell) in _HEADINGS


def is_weight_heading(cell: str) -> bool:
    return normalise(cell).startswith(_WEIGHT_HEADINGS)


def is_header_row(cells: list[str]) -> bool:
    """Whether `cells` are the usual names of a column of words and of others beside it."""
    others = [cell for cell in cells if not is_heading(cell)]
    are_known = all(is_weight_heading(cell) or normalise(cell) in _NOT_WEIGHTS for cell in others)
    return 0 < len(others) == len(cells) - 1 and are_known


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
    weights, doubt = _weight_column(names, kept[0], rows)
    kept += weights
    doubt = doubt or _marked_out(names, kept, rows)
    ignored = [quoted(name) for n, name in enumerate(names) if name and n not in kept]
    if ignored and not doubt:
        advice = "" if kept[1:] else " (a column of weights must be called weight)"
        note(f"{place}: ignored the column {', '.join(ignored)}{advice}")
    for row in rows:
        if any(row.cells[len(names) :]):
            raise InputError(f"{source.place(row)} has more columns than the header")
        if not row.cells[kept[0]]:
            raise InputError(f"{source.place(row)} has no word under {quoted(names[kept[0]])}")
    records = [Row(line, [cells[n] for n in kept]) for line, cells in rows]
    return Listing(source, records, labelled=True, doubt=doubt and f"{place}: {doubt}")


def _weight_column(names: list[str], words: int, rows: list[Row]) -> tuple[list[int], str | None]:
    """The column of weights, if there is one, and why that is in doubt, if it is."""
    others = [n for n in range(len(names)) if n != words]
    named = [n for n in others if names[n] == "weight"]
    named = named or [n for n in others if is_weight_heading(names[n])]
    numeric = [n for n in named or others if _holds_numbers([row.cells[n] for row in rows])]
    if named and numeric[1:]:
        first, second = (quoted(names[n]) for n in numeric[:2])
        return [], f"the weights may be {first} or {second}: call the right column weight"
    if named:
        return (numeric or named)[:1], None
    for n in numeric:
        if names[n] not in _NOT_WEIGHTS and not _counts_rows([row.cells[n] for row in rows]):
            return [], (
                f"the column {quoted(names[n])} may hold the words' weights, or something else: "
                "call it weight if it does, and remove it if not"
            )
    return [], None


def _holds_numbers(cells: list[str]) -> bool:
    return looks_numeric(cells[0]) or 2 * sum(map(looks_numeric, cells)) > sum(map(bool, cells))


def _marked_out(names: list[str], kept: list[int], rows: list[Row]) -> str | None:
    """The doubt that a column of true and false raises, as it may say which words count."""
    for n, name in enumerate(names):
        if n not in kept and {row.cells[n].lower() for row in rows} - {""} in _TRUTH_VALUES:
            return (
                f"the column {quoted(name)} may say which words are in the list, or something "
                "else: remove the other words if it does, and the column if not"
            )
    return None


def _counts_rows(cells: list[str]) -> bool:
    """Whether the cells run up or down by one, as puzzles' numbers do."""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return {late - early for early, late in pairwise(map(int, cells))} in ({1}, {-1})
