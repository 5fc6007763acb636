import sys
import unicodedata

import pytest

from optree.words.spelling import normalise, spellings


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" Cigar\n", "cigar"),
        ("Straße", "straße"),
        ("STRAẞE", "straße"),
        ("SEN\u0303OR", "señor"),
        ("İzmİr", "izmir"),
        ("I\u0307zmir", "izmir"),
        ("İzmir".lower(), "izmir"),
        ("kırık", "kırık"),
        ("ΛΟΓΟΣ", "λογοσ"),
        ("λογος", "λογοσ"),
        ("Ĳzer", "ĳzer"),
        ("ci\u00adgar\u200b", "cigar"),
    ],
)
def test_one_spelling(typed, word):
    assert normalise(typed) == word


def test_changing_case_never_adds_a_tile():
    for letter in filter(str.isupper, map(chr, range(min(sys.maxunicode, 0x20000)))):
        if unicodedata.is_normalized("NFC", letter):
            assert len(normalise(letter)) == 1
            assert normalise(normalise(letter)) == normalise(letter)


def test_a_capital_i_may_be_either_letter():
    assert spellings("KIRIK") == ["kirik", "kırık"]
    assert spellings("ISLAMİ") == ["ıslami"]
    assert spellings("cigar") == ["cigar"]
