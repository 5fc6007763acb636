"""Check a certificate from `optree solve --certificate`, and say exactly what it proves.

It needs no other file, and does not use the search. Exit status 1 means that the argument fails.
To replay a tree that has no certificate, use `optree check`.
"""

import json
from argparse import ArgumentParser, Namespace

from optree.certificate.verifier.statement import NotProven
from optree.certificate.verifier.verify import verify
from optree.cli.files import read
from optree.io.display import decimal
from optree.io.numbers import cost_to_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("certificate", type=read, metavar="FILE", help="the certificate")
    add("--jobs", type=int, metavar="N", help="processes (default: one for each core)")
    add("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    try:
        statement = verify(args.certificate, jobs=args.jobs, progress=True)
    except NotProven as error:
        record = {"valid": False, "error": str(error)}
        print(json.dumps(record) if args.json else f"not proven: {error}")
        return 1
    record = {
        "valid": True,
        "game": statement.game.name,
        "cost": cost_to_json(statement.cost),
        "statement": str(statement),
    }
    print(json.dumps(record) if args.json else f"proven: {statement}")
    if not args.json and decimal(statement.cost) != str(statement.cost):
        print(f"{statement.cost} is {decimal(statement.cost)}.")
    return 0
