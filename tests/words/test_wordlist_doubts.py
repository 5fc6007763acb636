"""Lists with dates, lists that are not whole, and lists that can be read in two ways."""

import json

import pytest

from optree import InputError
from optree.words.wordlist import read_any_words, read_words

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "list").write_text(text, encoding="utf-8")
        return tmp_path / "list"

    return saved


@pytest.mark.parametrize(
    "line",
    [
        "March {n} 2024 Day {n} {word}",
        "March {n}, 2024 - {word}",
        '"March {n}, 2024",{word}',
        "{n} March 2024: {word}",
        "{n}th of April 2024\t98{n}\t{word}",
        "Mar. {n} {word}",
        "{n}-Mar-24;{word}",
        "Sunday, March {n}th, 2024 {word}",
        "Wordle 98{n} (March {n}): {word}",
        "April {n} 2024 #98{n} {word}",
        "#98{n} {word} March {n} 2024",
        "{word} - {n} March",
        "March {n}, 2024\n{word}",
        "March {n}\n{word}",
        "April 2024\n{word}",
        "{n} de marzo de 2024 {word}",
        "{n}. März 2024 {word}",
        "2024-03-0{n} Puzzle {n} {word}",
        "2024-03-0{n}T00:00:00Z,{word}",
    ],
)
def test_a_date_is_not_a_word(saved, line):
    words = ["BIRCH", "TULIP", "LURCH"]
    lines = "\n".join(line.format(n=n, word=word) for n, word in enumerate(words, 4))
    title = "My list" if line.index("{word}") < line.rfind("{n}") else "Exported on 2024-05-01"
    for path in map(saved, (lines, f"{title}\n{lines}")):
        assert read_any_words(path) == words
        assert read_words(path) == [word.lower() for word in words]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("March 3 2024 MARCH\nMarch 4 2024 APRIL", ["march", "april"]),
        ("SUNDAY 3 March 2024\nBASKET 4 March 2024\nCANDLE 5 March 2024", "sunday basket candle"),
        ("March 3\nApril 12\nCigar 1", {"march": 3, "april": 12, "cigar": 1}),
        ("march 2024\napril 3", {"march": 2024, "april": 3}),
        ("1 birch\n2 march\n3 tulip", "birch march tulip"),
        ("1 march 20\n2 birch 30", {"march": 20, "birch": 30}),
        ("2024-03-03 10007\n2024-03-04 10009", "10007 10009"),
        ('{"March 3 2024": "birch", "March 4 2024": "tulip"}', "birch tulip"),
        ('{"day1": "birch", "day2": "tulip"}', "birch tulip"),
        ("date,word,weight\n3 March 2024,birch,7\n4 March 2024,tulip,9", {"birch": 7, "tulip": 9}),
    ],
)
def test_a_word_is_not_a_date(saved, text, words):
    assert read_words(saved(text)) == (words.split() if isinstance(words, str) else words)


@pytest.mark.parametrize(
    "code",
    [
        "import common from './common.js';\nexport default [...common, 'bumpy', 'dumpy'];",
        "WORDS = ['bumpy', *common]",
        "const w = {...common, bumpy: 1};",
        "const w = [first, 'bumpy'];",
        "from lists import easy, hard\nWORDS = [easy, hard]",
        "from lists import common\nWORDS = common + ['bumpy']",
        "WORDS = common + ['bumpy']",
        "WORDS = ['bumpy'] + common",
        "WORDS = {'bumpy'} | common",
        "const w = common.concat(['bumpy']);",
        "const w = ['bumpy']\n  .concat(common);",
        "const w: string[] = ['bumpy'];\nw.push(...common);",
        "WORDS = ['bumpy']\nWORDS += common",
        "['bumpy' 'dumpy' ... 'lumpy']",
    ],
)
def test_part_of_a_list_is_elsewhere(saved, code):
    for read in (read_words, read_any_words):
        with pytest.raises(InputError, match=r"line \d: .*another list's words are missing"):
            read(saved(code))


def test_a_history_without_words_has_none(saved):
    assert read_any_words(saved("date,word\n")) == []
    with pytest.raises(InputError, match="dates, but no words"):
        read_any_words(saved("date\n3 March 2024\n4 March 2024\n5 March 2024"))


def test_code_that_only_uses_a_list_is_no_obstacle(saved):
    code = "WORDS = ['bumpy', 'dumpy']  # + more\nfor word in WORDS:\n    found.append(word)"
    assert read_words(saved(code)) == read_words(saved("[bumpy, dumpy]")) == ["bumpy", "dumpy"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10007 10009\n10037 10039", "line 1: '10009' may be a word or a weight"),
        ("guess\nsissy\ncigar\nrebut", "line 1: 'guess' may be a heading or a word"),
        ("guess\nraise\nsalet\ntrace", "line 1: 'guess' may be a heading or a word"),
        ("Saved 2024-05-01\ncigar\nrebut", "line 1: 'Saved' may be a title or a word"),
        ("cigar*\nrebut\nsissy", "line 1: 'cigar\\*' has 6 letters"),
        ("lundi 3 juin 2024 BALLE\nsamedi 8 juin 2024 TERRE", "may be 'samedi' or 'TERRE'"),
        ('{"cigar": "smoke", "rebut": "argue"}', "may be the keys, .* or the values"),
        ('{"cigar": true, "rebut": false}', "'rebut' is marked false"),
        (json.dumps({"solution": "cigar", "guesses": ["rebut"]}), "'solution' may add to"),
    ],
)
def test_two_readings_are_both_named(saved, text, message):
    for read in (read_words, read_any_words)[: 1 if "letters" in message else 2]:
        with pytest.raises(InputError, match=message):
            read(saved(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,score\ncigar,7\nrebut,3", "'score' may hold the words' weights"),
        ("word,hint,p\ncigar,a,0.7\nrebut,b,0.3", "'p' may hold the words' weights"),
        ("word,score\ncigar,\nrebut,3", "'score' may hold the words' weights"),
        ("word,is_answer\ncigar,TRUE\nrebut,FALSE", "'is_answer' may say which words"),
        ('[{"word": "cigar", "ok": true}, {"word": "rebut", "ok": false}]', "'ok' may say"),
        ("word,count,frequency\ncigar,7,2\nrebut,3,5", "may be 'count' or 'frequency'"),
        ("3 March 2024 cigar 988\n4 March 2024 rebut 989", "weight or the puzzle's number"),
    ],
)
def test_numbers_that_may_be_weights_stop_only_where_weights_count(saved, text, message):
    path, words = saved(text), ["cigar", "rebut"]
    with pytest.raises(InputError, match=message):
        read_words(path)
    assert read_words(path, needs_weights=False) == read_any_words(path) == words
