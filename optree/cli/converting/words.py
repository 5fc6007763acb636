"""Build a word list from dictionary files, and report what each filter dropped."""

import sys
from argparse import ArgumentParser, Namespace

from optree.cli.files import add_output, read, written
from optree.errors import InputError
from optree.io.display import aligned
from optree.io.files import write_text
from optree.io.spreadsheet import csv_text
from optree.io.text import shown
from optree.words.wordlist import read_dictionary
from optree.words.wordlist.selection import Selection, select_words


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "dictionaries",
        nargs="+",
        type=read,
        metavar="DICTIONARY",
        help="such as /usr/share/dict/words",
    )
    add("--length", type=int, default=5, metavar="N", help="letters in a word (default 5)")
    add("--alphabet", metavar="LETTERS", help="the letters allowed (default any letter)")
    add("--no-proper-nouns", action="store_true", help="drop words listed only with a capital")
    add("--no-plurals", action="store_true", help="drop regular English plurals")
    add("--no-past-tenses", action="store_true", help="drop regular English past tenses")
    add("--block", action="append", type=read, metavar="FILE", help="drop the words of this file")
    add(
        "--dropped",
        type=written,
        metavar="FILE",
        help="write each dropped word and its filter, as CSV",
    )
    add_output(parser, "write the list here, not to standard output")


def run(args: Namespace) -> int:
    selection = select_words(
        _entries(args.dictionaries),
        args.length,
        alphabet=args.alphabet,
        proper_nouns=not args.no_proper_nouns,
        plurals=not args.no_plurals,
        past_tenses=not args.no_past_tenses,
        blocked=args.block and _entries(args.block),
    )
    if not selection.words:
        counts = (f"{name} {len(words):,}" for name, words in selection.dropped.items())
        raise InputError(f"no word is left (dropped: {', '.join(counts)})")
    if args.dropped is not None:
        rows = [(word, name) for name, words in selection.dropped.items() for word in words]
        write_text(args.dropped, csv_text([("word", "filter"), *rows]))
    listing = "\n".join(selection.words) + "\n"
    if args.output is None:
        sys.stdout.buffer.write(listing.encode())  # a list is UTF-8, whatever the locale
    else:
        write_text(args.output, listing)
    print(_report(selection), file=sys.stderr)
    return 0


def _entries(paths: list[str]) -> list[str]:
    return [entry for path in paths for entry in read_dictionary(path)]


def _report(selection: Selection) -> str:
    total = len(selection.words) + sum(map(len, selection.dropped.values()))
    rows = [("read", f"{total:,}", "")]
    for name, words in selection.dropped.items():
        examples = words[:: max(1, len(words) // 4)][:4]
        rows.append((f"- {name}", f"{len(words):,}", ", ".join(map(shown, examples))))
    return aligned([*rows, ("kept", f"{len(selection.words):,}", "")], "<><")
