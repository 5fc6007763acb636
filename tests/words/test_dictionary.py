import warnings

import pytest

from optree import InputError
from optree.words.wordlist import read_dictionary


@pytest.mark.parametrize(
    "text",
    [
        "cat\nParis\ncigar\n",
        "\ufeff# comment\r\n cat \r\n\r\nParis # a city\r\ncigar",
        "3\ncat/SM\nParis/M\ncigar/S\tpo:noun\n",
        "3\ncat po:noun\nParis/M po:name is:sg\ncigar st:cigar\n",
        "word\ncat\nParis\ncigar\n",
        'export default ["cat","Paris","cigar"];',
        "word,count\ncat,1\nParis,2\ncigar,3\nTotal,6\n",
        "cat 120\nParis 3.5e-4\ncigar 1,200\n",
        "1. cat\n2. Paris\n3. cigar\n",
        'word;count\n"cat";1\n"Paris";2\n"cigar";3\n;\n',
        "rank,word\n1,cat\n2,Paris\n3,cigar\n",
        "cat\ta pet\nParis\ta city\ncigar\ta smoke\n",
        "cat Paris cigar\n",
        '"cat", "Paris", "cigar"',
        '["cat", "Paris", "cigar"]',
        '{"cat": 1, "Paris": 1, "cigar": 1}',
        '{"words": ["cat", "Paris", "cigar"]}',
        "export const WORDS = [\n  'cat', 'Paris',\n  'cigar',\n];\n",
    ],
)
def test_layouts(text, tmp_path):
    (tmp_path / "d").write_bytes(text.encode())
    with warnings.catch_warnings(action="ignore"):
        assert read_dictionary(tmp_path / "d") == ["cat", "Paris", "cigar"]


def test_a_phrase_is_one_entry(tmp_path):
    (tmp_path / "d").write_text("apple pie\ncan't\n")
    assert read_dictionary(tmp_path / "d") == ["apple pie", "can't"]


def test_words_in_later_columns_are_not_dropped_silently(tmp_path):
    (tmp_path / "d").write_text("cat, dog\nelk, moose\n")
    with pytest.raises(InputError, match="line 1: 'dog' may be an entry"):
        read_dictionary(tmp_path / "d")
    (tmp_path / "d").write_text("cat\tnoun\nelk\tnoun\nmoose\ta large deer\n")
    with pytest.warns(UserWarning, match="only the first word of each line was read"):
        assert read_dictionary(tmp_path / "d") == ["cat", "elk", "moose"]


@pytest.mark.parametrize(
    ("text", "message"),
    [('["cat", "dog', "does not close"), ('["cat", {}]', "item 2"), ("# none\n", "has no words")],
)
def test_damaged_files(text, message, tmp_path):
    (tmp_path / "d").write_text(text)
    with pytest.raises(InputError, match=message):
        read_dictionary(tmp_path / "d")
