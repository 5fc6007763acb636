"""Dates beside the words, as in a history of past answers: "March 3 2024 Day 1 BIRCH".

A month may be a word of the game as well, and "march 3" a word and its weight. So a date is known
by its shape, and one that could be something else is a date only where the other lines agree.
"""

import re

from optree.errors import InputError
from optree.io.rows import Row
from optree.io.text import note, quoted
from optree.words.wordlist.records import Source, has_letters, is_pair, length

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_ANY_MONTH = r"[^\W\d]{3,}\.?"
_DAY = r"(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:19|20)\d\d"
_TIME = r"(?:[ T]\d\d?:\d\d[\d:.]*(?:Z| ?[ap]m)?)?"
_WEEKDAY = re.compile(r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\.?", re.IGNORECASE)
_SERIAL = re.compile(r"(?<!\S)(day|wordle|puzzle|game|n[or]\.?) #?\d+[.:)]?(?!\S)", re.IGNORECASE)
_FILLER = re.compile(r"[-–—:*•]+|[(#]?\d+[.:)]?")


def _whole_cells(*shapes: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)\(?(?:{'|'.join(shapes)})[.:)]*(?!\S)", re.IGNORECASE)


_FULL_DATE = _whole_cells(
    rf"{_MONTH} {_DAY} {_YEAR}{_TIME}",
    rf"{_DAY} (?:of )?{_MONTH} {_YEAR}{_TIME}",
    rf"\d\d?[-/]{_MONTH}(?:[-/]\d{{2,4}})?",
    rf"{_YEAR}(?:[-/.]\d\d?){{2}}{_TIME}",
    rf"(?:\d\d?[-/.]){{2}}\d{{2,4}}{_TIME}",
)
_FOREIGN_DATE = _whole_cells(rf"{_DAY} (?:de )?{_ANY_MONTH} (?:de )?{_YEAR}")
_PART_OF_A_DATE = _whole_cells(rf"{_MONTH} (?:{_DAY}|{_YEAR})", rf"{_DAY} (?:of )?{_MONTH}")


def is_date(text: str) -> bool:
    text = " ".join(text.replace(",", " ").split())
    return any(shape.fullmatch(text) for shape in (_FULL_DATE, _FOREIGN_DATE)) or (
        " " in text and bool(_PART_OF_A_DATE.fullmatch(text))
    )


def has_date(line: str) -> bool:
    line = " ".join(re.split(r'[\s,;|"]+', line))
    return bool(_FULL_DATE.search(line) or _PART_OF_A_DATE.search(line))


def without_dates(records: list[Row], source: Source) -> list[Row]:
    """Without the dates, and the weekdays and puzzles' numbers that go with them.

    `records` itself if there are none. A number after a word is kept.
    """
    dates = _dates(records)
    title = dates.pop(records[0].line) if _begins_with_a_title(records, dates) else None
    rests = {line: _beside(date) for line, date in dates.items()}
    if sum(bool(weekday) for weekday, _ in rests.values()) > len(rests) / 2:
        words = {line: rest for line, (_, rest) in rests.items()}
    else:  # a lone Sunday is the answer of that day
        words = {line: weekday + rest for line, (weekday, rest) in rests.items()}
    kept = [Row(line, left) for line, cells in records if (left := words.get(line, cells))]
    if len(dates) > 2 * len(kept):
        raise InputError(f"{source.path} has dates, but no words beside them")
    if title and list(map(length, _beside(title)[1])) == [length(kept[-1].cells[0])]:
        raise InputError(
            f"{source.place(records[0])}: {quoted(_beside(title)[1][0])} may be a title or a word: "
            "put # before a title, and take the date off a word"
        )
    if not dates:
        return records
    for record in kept:
        lengths = {length(cell) for cell in record.cells if has_letters(cell)}
        if record.line in dates and len(lengths) > 1 and len(dates) > len(kept) / 2:
            first, second = [quoted(cell) for cell in record.cells if has_letters(cell)][:2]
            raise InputError(
                f"{source.place(record)}: the word beside the date may be {first} or {second}: "
                "keep only the words, or name their column in a header row"
            )
    note(f"{source.path}: ignored the dates, such as {quoted(next(iter(dates.values()))[0])}")
    return kept


def _dates(records: list[Row]) -> dict[int, re.Match[str]]:
    """The date in each line that has one."""
    lines = {
        line: text.replace(", ", " ")
        for line, cells in records
        if not (text := " ".join(cells)).isalpha() and not text.isdecimal()
    }
    dates = {line: date for line, text in lines.items() if (date := _FULL_DATE.search(text))}
    for shape in (_FOREIGN_DATE, _PART_OF_A_DATE):
        found = {n: m for n, text in lines.items() if n not in dates and (m := shape.search(text))}
        beside_a_word = {n: date for n, date in found.items() if has_letters(_rest_of(date))}
        if len(dates) + len(beside_a_word) > len(records) / 2:
            dates |= beside_a_word
    # "March 2024" on a line of its own is a heading, unless other words have numbers too.
    undated = lines.keys() - dates.keys()
    pairs = [row for row in records if row.line in undated and is_pair(row)]
    headings = {row.line: _PART_OF_A_DATE.fullmatch(lines[row.line]) for row in pairs}
    if all(headings.values()) and len(pairs) < len(records):
        dates |= {line: date for line, date in headings.items() if date and date[0][0].isupper()}
    return dict(sorted(dates.items()))


def _begins_with_a_title(records: list[Row], dates: dict[int, re.Match[str]]) -> bool:
    """Whether the first line is like "Exported on 2024-03-03", and the lines below it are not."""

    def follows_words(date: re.Match[str]) -> bool:
        before = _SERIAL.sub("", date.string[: date.start()]).split()
        return any(has_letters(cell) and not _WEEKDAY.fullmatch(cell) for cell in before)

    led = [line for line, date in dates.items() if follows_words(date)]
    return led == [records[0].line] and len(records) > 1


def _rest_of(date: re.Match[str]) -> str:
    return f"{date.string[: date.start()]} {date.string[date.end() :]}"


def _beside(date: re.Match[str]) -> tuple[list[str], list[str]]:
    """The weekday before a date, if there is one, and the line's words."""
    before = date.string[: date.start()].split()
    weekday = [before.pop()] if before and _WEEKDAY.fullmatch(before[-1]) else []
    rest = " ".join([*before, date.string[date.end() :]])
    unnumbered = _SERIAL.sub("", rest)
    cells = (unnumbered if any(map(str.isalnum, unnumbered)) else rest).split()
    while cells and _FILLER.fullmatch(cells[0]) and (cells[1:] or not cells[0].isdecimal()):
        del cells[0]
    return weekday, [cell for cell in cells if any(map(str.isalnum, cell))]
