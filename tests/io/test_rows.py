import pytest

from optree import InputError
from optree.io.rows import read_rows, without_titles

pytestmark = pytest.mark.filterwarnings("error")

CELLS = [["name", "hat"], ["Alex", "no"], ["Bill", "yes"]]


@pytest.mark.parametrize(
    "text",
    [
        "name,hat\nAlex,no\nBill,yes",
        "name;hat;\nAlex;no;\n;;\nBill;yes;\n\n",
        "name\that\nAlex\tno\nBill\tyes\n",
        'sep=:\n"name":"hat"\nAlex:no\nBill:yes\n',
        ',,\n,name, "hat"\n,Alex ,no\u00a0\n,Bill,yes\n',
    ],
)
def test_rows_are_the_same_however_they_were_saved(text):
    assert [row.cells for row in without_titles(read_rows(text, "f"), "f")] == CELLS


def test_a_row_knows_its_line_and_keeps_a_decimal_comma():
    rows = read_rows('sep=;\na;0,5\n\n"b\nc";1,5\nd', "f")
    assert rows == [(2, ["a", "0,5"]), (4, ["b\nc", "1,5"]), (6, ["d", ""])]
    assert read_rows("a;0,5\nb;1,5", "f")[1].cells == ["b", "1,5"]


@pytest.mark.parametrize("end", ["", "\n"])
def test_an_open_quote_does_not_swallow_rows(end):
    with pytest.raises(InputError, match="f, line 2: a quote is opened"):
        read_rows('a,b\nc,"d\ne,f' + end, "f")


def test_titles_are_skipped_but_a_header_with_a_gap_is_not():
    with pytest.warns(UserWarning, match="as a title") as notes:
        rows = without_titles(read_rows("People\nBy:,me\n\n,b,c\n1,2,3", "f"), "f")
    assert (len(notes), rows[0]) == (2, (4, ["", "b", "c"]))
    assert without_titles(read_rows("a,b\n1,2,3", "f"), "f")[0].line == 1


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("name,Colour (a;b),Size\nrobin,red;brown,small", ["robin", "red;brown", "small"]),
        ("name;Size, cm;Mass, g\nrobin;1,5;2,5", ["robin", "1,5", "2,5"]),
        ("name\ta,b\nrobin\tc,d", ["robin", "c,d"]),
    ],
)
def test_of_two_marks_that_both_give_even_rows_the_cells_show_the_separator(text, last):
    assert read_rows(text, "f")[-1].cells == last


def test_a_separator_in_doubt_is_asked_for():
    text = "name,Colour;shade,Size\nrobin,red;brown,small"
    with pytest.raises(InputError, match="sep=; or sep=,"):
        read_rows(text, "f")
    assert read_rows("sep=,\n" + text, "f")[-1].cells == ["robin", "red;brown", "small"]
