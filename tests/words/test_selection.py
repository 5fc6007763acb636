import pytest

from optree import InputError
from optree.words.wordlist.selection import select_words

DICTIONARY = [
    *("Paris", "March", "march", "NASCA", "can't", "cafés", "cat", "cigar", "glass", "chaos"),
    *("bake", "bakes", "baked", "box", "boxes", "boxed", "cry", "cries", "cried", "elf", "elves"),
    *("free", "freeing", "freed", "twee", "tweed", "up", "upped", "glas"),
]


def test_each_word_is_kept_or_dropped_by_the_first_filter_that_applies():
    selection = select_words(
        DICTIONARY, proper_nouns=False, plurals=False, past_tenses=False, blocked=["CIGAR", "boxes"]
    )
    assert selection.words == ["cafés", "chaos", "glass", "march", "tweed"]
    assert selection.dropped == {
        "other lengths": sorted(word for word in DICTIONARY if len(word) != 5),
        "other characters": ["can't"],
        "proper nouns": ["nasca", "paris"],
        "plurals": ["bakes", "boxes", "cries", "elves"],
        "past tenses": ["baked", "boxed", "cried", "freed", "upped"],
        "blocked": ["cigar"],
    }


def test_no_filter_runs_unasked():
    selection = select_words(DICTIONARY)
    assert list(selection.dropped) == ["other lengths", "other characters"]
    assert {"paris", "bakes", "baked"} <= set(selection.words)


def test_alphabets():
    entries = ["Cafe\u0301", "cafe", "1+23", "ИГРА", "भारत", "q\u0301ua"]
    assert select_words(entries, 4).words == ["cafe", "café", "игра", "भारत"]
    assert select_words(entries, 4, alphabet="ACEF+123").words == ["1+23", "cafe"]
    assert select_words(["IŞIK", "İPEK"], 4).words == ["ipek", "ışık"]


def test_a_dictionary_in_capitals_has_plurals_but_no_proper_nouns():
    assert select_words(["BAKE", "BAKES", "CIGAR"], plurals=False).words == ["cigar"]
    with pytest.raises(InputError, match="every entry has a capital"):
        select_words(["BAKE", "BAKES", "CIGAR"], proper_nouns=False)


def test_a_filter_that_could_find_nothing_says_so():
    with pytest.raises(InputError, match="shorter words"):
        select_words(["bakes", "cigar"], plurals=False)


def test_greek_keeps_its_final_sigma():
    assert select_words(["λόγος", "ΚΌΣΜΟ", "ΦΊΛΟΣ"]).words == ["κόσμο", "λόγος", "φίλος"]
