"""Telling a workbook from text, and naming a format that optree does not read.

This goes by content, as a file called .xls is often text and one called .csv is often a workbook.
"""

import os
import re
from pathlib import Path

from optree.errors import InputError
from optree.io.files import FilePath

_CONTAINERS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # zip and OLE, which workbooks share with others
_OTHERS_IN_CONTAINERS = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".numbers": "a Numbers document",
    ".odt": "a text document",
    ".pptx": "a presentation",
    ".zip": "a zip archive",
}
_BINARY = {
    b"%PDF-": "a PDF document",
    b"PAR1\x15": "a Parquet file",
    b"ARROW1\0": "an Arrow file",
    b"SQLite format 3\0": "an SQLite database",
    b"$FL2@": "an SPSS file",
    b"<stata_dta>": "a Stata file",
    b"\x1f\x8b": "compressed with gzip",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_TEXT = {
    r"<(!doctype html|html|table)\b": "a web page",
    r"<\?xml\b": "XML",
    r"\{\\rtf": "an RTF document",
    r"""[\[{]\s*([\[{]|"[^"\n]*"\s*:)""": "JSON",
    r"#nexus\b": "a NEXUS file",
}


def is_workbook(path: FilePath) -> bool:
    """InputError for another binary format that has a name."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        start = file.read(max(map(len, _BINARY)))
    for signature, name in _BINARY.items():
        if start.startswith(signature):
            raise _not_read(path, name)
    is_container = start.startswith(_CONTAINERS)
    if is_container and (other := _OTHERS_IN_CONTAINERS.get(Path(path).suffix.lower())):
        raise _not_read(path, other)
    return is_container


def refuse_other_text(text: str, path: FilePath) -> None:
    for start, name in _TEXT.items():
        if re.match(rf"\s*{start}", text, re.IGNORECASE):
            raise _not_read(path, name)


def _not_read(path: FilePath, name: str) -> InputError:
    return InputError(
        f"{path} is {name}, which optree does not read: save it as CSV, xlsx, xls, ods or ARFF"
    )
