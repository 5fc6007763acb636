"""Workbooks and ARFF give what the CSV gives, and other formats are named."""

import datetime
import sys
from pathlib import Path

import pytest

from optree import InputError, Table, solve
from optree.cli import main

openpyxl = pytest.importorskip("openpyxl")

ROWS = [
    ["plant", "leaf shape", "leaf length", "hairy"],
    ["ash", "oval", 1.125, True],
    ["box", "oval", 0.1 + 0.2, False],
    ["elm", "round", 300, "?"],
]
CSV = "plant,leaf shape,leaf length,hairy\nash,oval,1.1250,yes\nbox,oval,0.3,no\nelm,round,300,?\n"
GARDEN = """% A comment, with a comma
@RELATION\tgarden
@attribute soil {dry, wet}  % the top inch
@attribute 'the sky'\t{sun,'thin cloud'}
@attribute water{yes,no}
@data
dry,sun,yes
% Another
dry,'thin cloud',no
wet,sun,no
{0 wet, 1 'thin cloud', 2 no}
"""
pytestmark = pytest.mark.filterwarnings("ignore:.*(as a title|was read)")


@pytest.fixture(autouse=True)
def clean(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(CSV)
    return Table.from_file("t.csv")


def workbook(merged="", name="t.xlsx", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged.split():
        book.worksheets[0].merge_cells(cells)
    book.save(name)
    return name


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        (ROWS, ""),
        ([[], *([None, *row] for row in [["Plants", None], ["by me"], [], *ROWS])], "B2:E2"),
        (ROWS, "B2:B3"),
        ([*ROWS[:3], ["Round leaves"], ROWS[3]], "A4:D4"),
        ([["plant", "leaf", None, "hairy"], [None, "shape", "length"], *ROWS[1:]], "A1:A2 B1:C1"),
        ([[None, "leaf"], ["plant", "shape", "length", "hairy"], *ROWS[1:]], "B1:C1"),
    ],
)
def test_a_sheet_is_read_as_it_looks(clean, rows, merged):
    assert Table.from_file(workbook(merged, plants=rows)) == clean


def test_a_merged_heading_does_not_swallow_the_first_row():
    with pytest.raises(InputError, match="2 columns called 'leaf shape'"):
        Table.from_file(workbook("B1:C1", plants=ROWS))


def test_a_workbook_is_known_by_its_content(clean):
    assert Table.from_file(workbook(name="book.csv", plants=ROWS)) == clean
    assert Table.from_file(Path("t.csv").rename("text.xls")) == clean


@pytest.mark.parametrize("name", ["plants.ods", "plants.xls"])
def test_the_other_kinds_of_workbook(clean, name):
    assert Table.from_file(Path(__file__).parents[1] / "data" / name) == clean


def test_the_sheet_is_the_only_one_that_can_be_meant(clean):
    costs = [["test", "minutes"], ["hairy", 2.5]]
    assert Table.from_file(workbook(notes=[["Read me"]], hidden=costs, a=ROWS, b=[])) == clean
    with pytest.raises(InputError, match=r"several sheets.*'costs', 'plants'.*--sheet"):
        Table.from_file(workbook(costs=costs, plants=ROWS))
    assert Table.from_file("t.xlsx", sheet="Plants") == clean
    assert Table.from_file("t.xlsx", target="plant", costs="t.xlsx").tests["hairy"].cost == 2.5
    with pytest.raises(InputError, match="did you mean 'plants'"):
        Table.from_file("t.xlsx", sheet="plant")
    assert main(["solve", "--table", "t.xlsx", "--sheet", "plants", "--jobs", "1"]) == 0
    assert main(["verdict", "solver.json", "t.xlsx", "--sheet", "plants"]) == 0


def test_dates_are_text_and_errors_stop():
    days = [datetime.date(2024, 3, 4), datetime.datetime(2024, 3, 5, 12)]
    table = Table.from_file(workbook(a=[["name", "sown"], *zip("ab", days, strict=True)]))
    assert table.tests["sown"].outcomes == ("2024-03-04", "2024-03-05 12:00:00")
    with pytest.raises(InputError, match="row 5: '#DIV/0!' in column 'leaf length'"):
        Table.from_file(workbook(a=[*ROWS, ["fir", "oval", "#DIV/0!", True]]))


def test_arff_has_its_target_last():
    Path("t.arff").write_text(GARDEN)
    table = Table.from_file("t.arff")
    assert (table.target, table.guesses) == ("water", ("soil", "the sky"))
    assert solve(table, jobs=1).cost == 6


def test_arff_has_numbers_codes_dates_and_unknown_values():
    kinds = {"Class": "string", "n": "real [0,9]", "code": "{0.5,1.5}", "day": "date 'yyyy'"}
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    rows = "a,1.125,0.5,2020\nb,300,1.5,2020\nc,?,0.5,2021\n"
    Path("t.arff").write_text(f"@relation r\n{header}@data\n{rows}")
    table = Table.from_file("t.arff")
    assert (table.target, table.guesses) == ("Class", ("n <= 200", "code", "day"))
    assert not table.is_certain


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GARDEN.replace("wet,sun", "damp,sun"), "line 10 is not valid ARFF.*damp"),
        (GARDEN.replace("wet,sun,", "100%,"), "line 10 is not valid ARFF"),
        (GARDEN.replace("{yes,no}", "{" + "a," * 99), "line 5 is not valid ARFF"),
        (GARDEN.split("@data")[0], "not valid ARFF"),
        (b"%PDF-1.7\n", "is a PDF document, which optree does not read"),
        (b"PAR1\x15\x04", "is a Parquet file"),
        ('[\n {"name": "a", "b": 1}]', "is JSON"),
        ("<!DOCTYPE html>\n<table>", "is a web page"),
        (b"PK\3\4 cut short", "cannot be read as a workbook"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(data, message):
    Path("t.dat").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(InputError, match=message):
        Table.from_file("t.dat")


def test_a_missing_library_is_named_with_its_extra(monkeypatch):
    Path("t.arff").write_text(GARDEN)
    for path, library in ("t.arff", "arff"), (workbook(a=ROWS), "python_calamine"):
        monkeypatch.setitem(sys.modules, library, None)
        with pytest.raises(InputError, match=r"pip install 'optree-search\[tables\]'"):
            Table.from_file(path)
