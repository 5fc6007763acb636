"""A list in plain text: a table under a header row, a dictionary's entries, or loose words."""

import re

from optree.errors import InputError
from optree.io.files import FilePath
from optree.io.numbers import looks_numeric
from optree.io.rows import Row, read_rows
from optree.words.spelling import normalise
from optree.words.wordlist.columns import (
    is_header_row,
    is_heading,
    is_weight_heading,
    named_columns,
)
from optree.words.wordlist.dates import has_date
from optree.words.wordlist.records import Listing, Source, has_letters, is_pair, length
from optree.words.wordlist.titles import MOST_TITLES, note_skipped

_COMMENT = re.compile(
    r'^[ \t"]*(?:#|//|```).*|("[^"\n]*")|[^\S\n](?:#|// ).*|[,;]#.*', re.MULTILINE
)
_NUMBERED_LINE = re.compile(r"^.*#\d.*", re.MULTILINE)
_CELL = re.compile(r'[^\s,;|"“”„«»\u200b\ufeff]+')
_EDGES = ' \t\u00a0,;|"'
_COUNT = r"[-+]?\d[\d.,e%+-]*"
_COUNTS = re.compile(rf"^{_COUNT}(\s+|$)|(?<=\S)(\s+{_COUNT})+$", re.IGNORECASE)
_HUNSPELL_DATA = re.compile(r"(?<=\D)/.*|\s[a-z][a-z]:\S.*")  # flags, and fields like po:noun


def read_lines(text: str, path: FilePath, *, dictionary: bool) -> Listing:
    """In a `dictionary` whose words differ in length, spaces do not separate entries."""
    text = _NUMBERED_LINE.sub(_without_hash, text) if re.search(r"#\d", text) else text
    lines = _COMMENT.sub(lambda match: match[1] or "", text).split("\n")
    source = Source(path, "line", lines)
    records = [Row(n, cells) for n, line in enumerate(lines, 1) if (cells := _loose_cells(line))]
    if len(records) == 1 and is_header_row(records[0].cells):
        return Listing(source, [])
    for count, record in enumerate(records[: min(MOST_TITLES, len(records) - 1)]):
        if delimiter := _header_delimiter(records[:count], record, records[count + 1], lines):
            for skipped in records[: count + 1]:
                note_skipped(skipped, source)
            table = "\n" * (record.line - 1) + "\n".join(lines[record.line - 1 :])
            header, *rows = read_rows(table, path, delimiter)
            while not header.cells[-1] and header.cells[2:]:
                header.cells.pop()
            rows = [Row(line, list(map(_unquoted, cells))) for line, cells in rows]
            return named_columns(header, rows, source)
    if dictionary and len(records) > 1 and not has_one_length(records):
        records = [Row(n, cells) for n, _ in records if (cells := _entries(lines[n - 1]))]
    return Listing(source, records)


def _without_hash(line: re.Match[str]) -> str:
    """Beside a date, #988 is a puzzle's number, and does not begin a comment."""
    return re.sub(r"#(?=\d+[\s,;:)])", "", line[0]) if has_date(line[0]) else line[0]


def has_one_length(records: list[Row]) -> bool:
    """Whether all the words are as long as each other, as in a game's list."""
    words = (cell for record in records for cell in record.cells[: 1 if is_pair(record) else None])
    first = length(records[0].cells[0])
    return all(length(word) == first and not _HUNSPELL_DATA.search(word) for word in words)


def _loose_cells(line: str) -> list[str]:
    """The words of a line, or its one word and the number after it."""
    if line.isalpha():
        return [line]
    cells = [cell for cell in map(_unquoted, _CELL.findall(line)) if normalise(cell)]
    if len(cells) > 2 and not all(map(str.isdecimal, cells)):  # 1 200,5 is one number
        rest = _CELL.split(line, maxsplit=1)[1]
        number = rest.strip(_EDGES)
        columns = "," in number and rest.lstrip('" ')[0] == "," and f'"{number}"' not in rest
        if looks_numeric(number) and not columns:
            return [cells[0], number]
    return cells


def _entries(line: str) -> list[str]:
    """The cells of a dictionary's line, without counts and what Hunspell adds."""
    if line.isalpha():
        return [line]
    cells = (cell.strip() for cell in re.split(r"[\t,;|]", _HUNSPELL_DATA.sub("", line)))
    bare = (re.sub(r"""^["'“‘](.*)["'”’]$|^"(.*)""", r"\1\2", cell).strip() for cell in cells)
    return [entry for cell in bare if (entry := _COUNTS.sub("", cell))]


def _unquoted(cell: str) -> str:
    return cell.strip("'‘’`") if cell[:1] in "'‘`" else cell


def _header_delimiter(above: list[Row], record: Row, below: Row, lines: list[str]) -> str | None:
    """What separates the columns, if `record` is a header row and nothing above it is data."""
    text = lines[record.line - 1]
    for delimiter in "\t;,| ":
        following = lines[below.line - 1 : below.line + MOST_TITLES]
        if delimiter not in text.strip(" ") or not any(delimiter in line for line in following):
            continue
        closing = '"' * (following[0].count('"') % 2)  # of a cell that has several lines
        try:
            rows = read_rows(f"{text}\n{following[0]}{closing}", "", delimiter)
        except InputError:
            continue
        if len(rows) == 2 and _names_columns(rows[0].cells, rows[1].cells, delimiter == " "):
            shape = list(map(length, below.cells[:1])), len(below.cells)
            if all((list(map(length, row.cells[:1])), len(row.cells)) != shape for row in above):
                return delimiter
    return None


def _names_columns(names: list[str], cells: list[str], spaced: bool) -> bool:
    """Whether `names` cannot be a row like `cells`: "guess,cigar" above "rebut,sissy" can."""
    if len(names) < 2 or not names[-1] or any(map(looks_numeric, names)):
        return False
    if spaced and not (all(cells) and any(map(is_weight_heading, names))):
        return False  # a title is made of words too
    if not any(map(is_heading, names)):
        over_pair = is_pair(Row(0, cells)) and has_letters(cells[0]) and has_letters(names[0])
        could_be_data = length(names[0]) == length(cells[0]) and not is_weight_heading(names[1])
        return over_pair and not could_be_data
    unlike = sum(
        length(name) != length(cell) or has_letters(name) != has_letters(cell)
        for name, cell in zip(names, cells, strict=True)
    )
    return sum(map(is_heading, names)) == 1 and unlike > (len(names) > 3)
