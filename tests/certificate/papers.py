"""Certificates as lists of records, to be made, altered and verified."""

import gzip
import json

from optree.certificate.verifier.statement import NotProven
from optree.certificate.verifier.verify import verify
from optree.certificate.write import write_certificate
from optree.errors import InputError
from optree.search.api import solve


def records_for(problem, path):
    write_certificate(problem, solve(problem, jobs=1), path, jobs=1)
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def saved(records, path):
    text = "".join(json.dumps(record) + "\n" for record in records)
    path.write_bytes(gzip.compress(text.encode(), 1))
    return path


def proven_cost(records, path):
    """None if the verifier says no."""
    try:
        return verify(saved(records, path), jobs=1).cost
    except (NotProven, InputError):
        return None
