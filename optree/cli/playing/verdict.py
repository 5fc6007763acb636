"""Follow a table's tree for each row of a file of new cases, and write them with their verdicts.

A case that no row of the table fits gets a guess, which is marked as one.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import UserString
from collections.abc import Iterator
from pathlib import Path

from optree.cli.files import add_output, read
from optree.cli.saving import save
from optree.errors import InputError
from optree.io.display import counted
from optree.io.numbers import readings
from optree.io.spreadsheet import csv_text
from optree.model.tree import Tree
from optree.model.verdict import Verdicts
from optree.tables.reading.files import read_cases
from optree.tables.reading.sheet import Sheet
from optree.tables.spelling import NO, YES, folded, plain, visible
from optree.tables.table import Table, distinct
from optree.tables.verdict import Judge


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", type=read, metavar="TREE", help="a table's tree")
    add("cases", type=read, metavar="CASES", help="a CSV, workbook or ARFF with the same headings")
    add("--sheet", metavar="NAME", help="which sheet of a workbook holds the cases")
    add_output(parser, "the CSV (default: standard output)")
    add("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    if args.output and Path(args.output).suffix.lower() in (".xlsx", ".xls", ".ods", ".arff"):
        raise InputError(f"the verdicts are written as CSV, so {args.output} needs another ending")
    tree = Tree.load(args.tree)
    judge = Judge(tree)
    sheet = read_cases(args.cases, args.sheet, judge.is_column)
    verdicts = judge.verdicts_of_sheet(sheet)
    text = csv_text(_rows(sheet, verdicts))
    saved_as = args.output and save(args.output, text)
    if args.json:
        chances = ({t: float(chance) for t, chance in each.chances.items()} for each in verdicts)
        pairs = zip(verdicts.records(), chances, strict=True)
        print(json.dumps({"verdicts": [record | {"chances": each} for record, each in pairs]}))
    elif saved_as:
        print(f"wrote {saved_as}")
    else:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    print(_summary(Table.of(tree.problem), sheet, verdicts), file=sys.stderr)
    return 0


def _rows(sheet: Sheet, verdicts: Verdicts) -> Iterator[list[object]]:
    records = verdicts.records()
    yield [*sheet.columns, *distinct([*records[0]], [*sheet.columns])]
    rows = zip(*(column.cells for column in sheet.columns.values()), strict=True)
    for cells, record in zip(rows, records, strict=True):
        record["chance"] = record["chance"] and round(record["chance"], 6)
        record["guess"] = YES if record["guess"] else NO
        yield [*map(_cell, cells), *map(_cell, record.values())]


def _cell(value: object) -> object:
    """A number such as -1.5 is no formula, so it is not passed on as a string, to be marked."""
    if not isinstance(value, str):
        return value
    return UserString(value) if readings(value) else "\n".join(map(visible, value.split("\n")))


def _summary(table: Table, sheet: Sheet, verdicts: Verdicts) -> str:
    several = sum(len(verdict.chances) > 1 for verdict in verdicts)
    guesses = counted(sum(verdict.is_guess for verdict in verdicts), "guess", "guesses")
    text = f"{counted(len(verdicts), 'case')}: {several:,} with several targets, and {guesses}"
    for heading, column in sheet.columns.items():
        if folded(heading) == folded(table.target):
            pairs = [pair for pair in zip(column.cells, verdicts, strict=True) if pair[0]]
            same = sum(plain(cell) == plain(verdict.likeliest) for cell, verdict in pairs)
            text += f". The likeliest is the file's {heading} in {same:,} of {len(pairs):,}"
    return text
