import json
import unicodedata
import warnings
from fractions import Fraction

import pytest

from optree import InputError
from optree.words import wordlist

pytestmark = pytest.mark.filterwarnings("error")

WORDS = ["cigar", "rebut", "sissy"]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "list.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return wordlist.read_words(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "cigar\nrebut\nsissy",
        "\ufeffCIGAR\r\nREBUT\r\nSISSY\r\n",
        "cigar\rrebut\rsissy\r",
        "cigar\r\nrebut\r\nsissy\r\n\x1a",
        "\n\n  cigar \n\t\nrebut\u00a0\n,,\n\u200bsissy\n\n",
        "\ufeffcigar\n\ufeffrebut\nsissy",
        "# my list\ncigar # a smoke\n#hello\nrebut\nsissy\n",
        "cigar\nrebut\nCigar\ncigar\nsissy\n",
        "cigar,rebut,sissy",
        "cigar; rebut;\nsissy;",
        "cigar rebut\tsissy",
        '"cigar", "rebut", "sissy"',
        "'cigar', 'rebut', 'sissy'",
        "“cigar”, ‘rebut’, sissy",
        '"cigar"\r\n"rebut"\r\n"sissy"\r\n',
        '["cigar","rebut","sissy"]',
        json.dumps({"words": WORDS}, indent=2),
        "['cigar', 'rebut', 'sissy',]",
        'const words = [\n  "cigar",\n  "rebut",\n  "sissy"\n];\n',
        'export default ["cigar","rebut","sissy"]',
        '```json\n// mine\n["cigar", "rebut", "sissy"]\n```',
        "ｃｉｇａｒ\nrebut\nsissy",
        *("cigar\r\nrebut\r\nsissy\r\n".encode(encoding) for encoding in ("utf-16", "utf-32")),
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(read, content):
    assert read(content) == WORDS


@pytest.mark.parametrize(
    "header",
    [
        "word",
        "Words",
        "GUESS",
        "answers",
        "My Wordle list",
        "Valid words",
        "Top 100",
        "sep=;",
        "Mine:x",
    ],
)
def test_a_header_is_skipped_with_a_note(read, header):
    with pytest.warns(UserWarning, match=f"line 1: skipped '{header}' as a header"):
        assert read(f"{header}\ncigar\nrebut\nsissy\n") == WORDS


def test_a_title_may_stand_above_the_header(read):
    with pytest.warns(UserWarning, match="header") as notes:
        assert read("Exported on 1 May,\n\nword,\ncigar,\nrebut,\nsissy,\n") == WORDS
    assert len(notes) == 2


@pytest.mark.parametrize(
    "content",
    [
        'word,hint\ncigar,smoke\nrebut,"argue, loudly"\nsissy,\n',
        "date;id;Answer\n2021-06-19;0;CIGAR\n2021-06-20;1;REBUT\n2021-06-21;2;SISSY",
        ",word\n0,cigar\n1,rebut\n2,sissy",
        "My list\nguess,cost\ncigar,8000\nrebut,8001\nsissy,8002",
    ],
)
def test_a_header_row_picks_the_column_of_words(read, content):
    with pytest.warns(UserWarning, match="as a header|ignored the column"):
        assert read(content) == WORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word\nnot a word\ncigar\nrebut\nsissy\nhumph", "line 2: 'not'"),
        ("word,hint\nrebut,a\ncigar,a,b", "line 3 has more columns"),
        ("id,word\n1,\n2,cigar", "line 2 has no word under 'word'"),
        ("word,weight\ncigar,\nrebut,", "line 2: cigar has no weight"),
    ],
)
def test_what_follows_a_header_row_is_held_to_it(read, content, message):
    with warnings.catch_warnings(action="ignore"), pytest.raises(InputError, match=message):
        read(content)


def test_a_heading_among_words_is_a_word(read):
    assert read("guess,cigar\nrebut,sissy") == ["guess", *WORDS]
    assert read("guess,2\ncigar,1") == {"guess": 2, "cigar": 1}


def test_a_total_row_is_not_the_word_total(read):
    with pytest.warns(UserWarning, match="line 3: skipped the total"):
        assert read("haven 1\ncigar 2\nTotal 3") == {"haven": 1, "cigar": 2}
    assert read("haven 1\ncigar 2\ntotal 4")["total"] == 4


def test_a_heading_in_its_sorted_place_is_a_word(read):
    assert read("guess\nguest\nguide") == ["guess", "guest", "guide"]
    assert read("words") == ["words"]
    assert read("cigar\nwords\nrebut") == ["cigar", "words", "rebut"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no words"),
        ("# nothing\n\n,,\n", "has no words"),
        ("[]", "has no words"),
        ("cigar\n\ncat\nsissy\n", "line 3: 'cat' has 3 letters, but other words have 5"),
        ("cat\ncigar\nsissy\n", "line 1: 'cat' has 3 letters.*put # before it"),
        ("cigar rebut sissy cat\nawake blush\n", "line 1: 'cat'"),
        ("cigar rebut guess cat\nawake\n", "line 1: 'cat'"),
        ("cigar\ncigars\n", "line 2: 'cigars' has 6 letters"),
        ('["cigar", "rebut", "cat"]', "item 3: 'cat'"),
        ('["cigar", null]', "item 2: expected a word"),
        ('["cigar", "rebut", "sis', "line 1 opens with .* does not close"),
        ("abcdefghijkl\n", "line 1: .* longer than the limit of 11"),
        ("cigar\nre\x07ut\n", "line 2: .* invisible"),
        ("cigar\nreq\u0301t\n", "line 2: .* one tile"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00\x00", "not a text file"),
        ("cigar\nrebut".encode("utf-16")[:-1], "not a text file"),
    ],
)
def test_a_bad_list_is_refused_with_the_place(read, content, message):
    with pytest.raises(InputError, match=f"list.txt.*{message}") as caught:
        read(content)
    assert "\n" not in str(caught.value)


def test_limits(read):
    assert len(read(" ".join(f"{n:06}" for n in range(250_000)))) == 250_000
    with pytest.raises(InputError, match="line 250001: more than the limit of 250,000 words"):
        read("\n".join(f"{n:06}" for n in range(250_001)))
    with pytest.raises(InputError, match="limit of 8 MB"):
        read(b"cigar\n" * 1_400_000)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_other_alphabets_keep_one_tile_to_a_letter(read, form):
    assert read(unicodedata.normalize(form, "SEÑOR\ngröße\nGRÜẞE")) == ["señor", "größe", "grüße"]
    with pytest.warns(UserWarning, match="I was read as the capital of ı"):
        assert read(unicodedata.normalize(form, "KIRIK\nİZMİR")) == ["kırık", "izmir"]
    assert read(unicodedata.normalize(form, "kırık\nİzmir")) == ["kırık", "izmir"]


def test_a_legacy_encoding_is_read_with_a_note(read):
    with pytest.warns(UserWarning, match="is not UTF-8.*Windows-1252"):
        assert read("cigar\nseñor\n".encode("cp1252")) == ["cigar", "señor"]


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        (" 0.58", Fraction(29, 50)),
        (",58%", Fraction(29, 50)),
        (", 58 %", Fraction(29, 50)),
        ("\t1200", 1200),
        (" 12000", 12000),
        (";0,58", Fraction(29, 50)),
        (',"0,58"', Fraction(29, 50)),
        (',"1,200,000"', 1_200_000),
        ("\t1,200.5", Fraction(2401, 2)),
        (";1\u00a0200", 1200),
        (" 1/3", Fraction(1, 3)),
        (",1.5E-07", Fraction(15, 10**8)),
        (" 0 # never", 0),
    ],
)
def test_weights_are_exact(read, text, weight):
    two = "200%" if "%" in text else "2"
    assert read(f"HAVEN{text}\ncigar {two}\nhaven{text}\n") == {"haven": weight, "cigar": 2}


def test_weights_in_json_and_under_a_header(read):
    expected = {"haven": Fraction(1, 10), "cigar": 2}
    assert read('{"haven": 0.1, "cigar": 2}') == expected
    assert read('[["haven", 0.1], ["cigar", 2]]') == expected
    for header in ("word,weight", "words,count", "word count", "Lemma,Freq per million"):
        with pytest.warns(UserWarning, match="header"):
            assert read(f"{header}\nhaven,0.1\ncigar,2\n") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("haven 1\ncigar\nrebut 2", "line 2: cigar has no weight"),
        ("haven 1\ncigar\nrebut", "line 2: cigar has no weight"),
        ("haven\ncigar 1\nrebut 2", "line 1: haven has no weight"),
        ("haven 1\ncigar -2", "line 2: the weight '-2'"),
        ("haven 1\ncigar inf", "line 2: the weight 'inf'"),
        ("haven NaN\ncigar 1\nrebut 1", "line 1: the weight 'NaN'"),
        ("haven 1\ncigar 1/0", "line 2: the weight '1/0'"),
        ("haven 1\ncigar 2\nhaven 3", "line 3: haven is listed again"),
        ('{"haven": 1, "haven": 2}', "item 2: haven is listed again"),
        ("haven\t1,200\ncigar\t3", "line 1: the comma in '1,200'"),
        ("haven;0.5\ncigar;0,5", "line 2: the comma in '0,5'"),
        ("haven,1,2\ncigar,3,4", "line 1: .*more columns"),
    ],
)
def test_doubtful_weights_are_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_words_of_digits_and_equations(read):
    assert read("01234\n10007") == ["01234", "10007"]
    assert read("[10007, 10009]") == read("10007,\n10009") == ["10007", "10009"]
    assert read("10007 10009 10037\n10039 10061") == ["10007", "10009", "10037", "10039", "10061"]
    assert read("48-32=16 10+20=30") == ["48-32=16", "10+20=30"]
    assert read("48-32=16 12345678") == {"48-32=16": 12345678}
    assert read("10007 0.125\n10009 12345") == {"10007": Fraction(1, 8), "10009": 12345}
    with pytest.warns(UserWarning, match="skipped 'prime'"):
        assert read("prime\n10007\n10009") == ["10007", "10009"]
    with pytest.raises(InputError, match="line 1: '1009' has 4"):
        read("10007 1009 10037\n10039 10061 10067")


def test_two_columns_of_digits_say_how_they_were_read(read):
    with pytest.warns(UserWarning, match="read as a weight"):
        assert read("10007 3\n10037 10039") == {"10007": 3, "10037": 10039}
    with warnings.catch_warnings(action="ignore"):
        assert read("word,weight\n10007,10009\n10037,10039") == {"10007": 10009, "10037": 10039}


@pytest.mark.parametrize(
    "content",
    [
        'export const weights: { [word: string]: number } = {\n  "cigar":0.58,"rebut":3\n};',
        "{'cigar': 0.58, 'rebut': 3}",
        '{"cigar": 0.58, "rebut": 3,}',
        "const w = { cigar: 0.58, /* rare */ rebut: 3 } as const;",
        "WORDS = [('cigar', 0.58), ('rebut', 3)]  # mine",
        '[{"word": "cigar", "weight": 0.58}, {"word": "rebut", "weight": 3}]',
        '{"word": "cigar", "count": 0.58}\n{"word": "rebut", "count": 3}',
    ],
)
def test_weights_in_source_code(read, content):
    assert read(content) == {"cigar": Fraction("0.58"), "rebut": 3}


def test_code_may_come_before_the_array(read):
    code = "import type { Word } from './types';\nexport const WORDS: Word[] = ['cigar', 'rebut'];"
    assert read(code) == ["cigar", "rebut"]
    with pytest.raises(InputError, match="holds 2 lists"):
        read(f"{code}\nconst MORE = ['sissy'];")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"date": f"2022-01-0{n}", "word": word} for n, word in enumerate(WORDS, 1)]),
        json.dumps({f"2022-01-0{n}": word for n, word in enumerate(WORDS, 1)}),
        "9. cigar\n10. rebut\n11. sissy",
        "Past answers\n19/06/2021 cigar\n20/06/2021 rebut\n21/06/2021 sissy",
        "- cigar\n- rebut\n- sissy",
    ],
)
def test_dates_and_numbers_beside_the_words_are_ignored_with_a_note(read, content):
    with pytest.warns(UserWarning, match="ignored|as a header"):
        assert read(content) == WORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("किताब\nदुनिया\nकमल", "line 2: .* has 6 letters"),
        ("cigr,rebut\nsissy,humph\nawake,blush", "line 1: 'cigr' has 4 letters"),
        ("name,hat,hair\nAlex,no,black\nAnita,no,blond\nBill,yes,red", "line 1: .*--table"),
    ],
)
def test_data_is_never_skipped_as_a_header(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_first_line_of_words_is_not_a_header(read):
    assert read("cigar,rebut,guess\nsissy\nhumph") == ["cigar", "rebut", "guess", "sissy", "humph"]


def test_the_column_shows_what_points_and_commas_mean(read):
    weights = {"cigar": Fraction("0.58"), "rebut": Fraction("1200.5"), "humph": 2500}
    assert read("cigar;0,58\nrebut;1.200,5\nhumph;2.500") == weights
    with pytest.raises(InputError, match=r"line 1: the point in '1\.200'"):
        read("cigar;1.200\nrebut;35")


def test_jamo_are_tiles_if_they_make_words_of_one_length(read):
    words = unicodedata.normalize("NFD", "사람 바람").split()
    assert read("\n".join(words)) == words
    assert read(unicodedata.normalize("NFD", "사람\n바다")) == ["사람", "바다"]
