from fractions import Fraction

import pytest

from optree import InputError
from optree.io.numbers import read_numbers

pytestmark = pytest.mark.filterwarnings("error")


def read(texts):
    return read_numbers([(f"line {n}", text) for n, text in enumerate(texts.split("|"), 1)], "cost")


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ("0,58|1.200,5|2.500", "0.58 1200.5 2500"),
        ("0.58|1,200.5|2.500", "0.58 1200.5 2.5"),
        ("1.200.000|1.200", "1200000 1200"),
        ("1 200,5|1/3|1,5E-07|0", "1200.5 1/3 1.5e-7 0"),
        ("58 %|1/3|0", "0.58 1/3 0"),
        ("0.58|58%|1200|1/3", "0.58 0.58 1200 1/3"),
        ("50%|0.3|0.2", "0.5 0.3 0.2"),
        ("1.2000|35", "1.2 35"),
        ("1e-300", "1e-300"),
    ],
)
def test_the_column_settles_what_marks_decimals(texts, values):
    assert read(texts) == [Fraction(value) for value in values.split()]


def test_a_point_marks_decimals_in_numbers_that_were_never_text():
    assert read_numbers([("", "1.125"), ("", "35")], "cost", typed=True) == [Fraction(9, 8), 35]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("3|1,200", "line 2: the comma in '1,200'"),
        ("1.200|35", "line 1: the point in '1.200' .* write 1200 for thousands, or 1.2000"),
        ("50%|30", "line 2: beside '50%', the cost '30'"),
        ("0.5|0,5", "line 2: the comma in '0,5'"),
        ("0.5|1.200.000", "mix decimal points"),
        ("1|inf", "line 2: the cost 'inf' is not"),
        ("1|", "line 2: the cost '' is not"),
    ],
)
def test_doubtful_numbers_are_refused(texts, message):
    with pytest.raises(InputError, match=message):
        read(texts)
