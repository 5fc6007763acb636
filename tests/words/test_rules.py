"""Every family's arrays, against its own rules for one word at a time."""

import random
import tracemalloc

import numpy as np
import pytest

from optree import InputError
from optree.model.kind import Row
from optree.words.builtin.generated import codes
from optree.words.rules.pegs import Pegs
from optree.words.rules.tiles import Tiles

FAMILIES = [Tiles(), Tiles("simple"), Pegs()]
ALPHABETS = ["ab", "abcd", "0123+=", "жщыё", "你好世界大", "🍎🍌🍇"]
each_family = pytest.mark.parametrize("rules", FAMILIES, ids=lambda rules: rules.name)
each_length = pytest.mark.parametrize("length", range(3, 12))


def random_words(length, count):
    """With near twins, so that even long words are legal after each other's replies."""
    rng = random.Random(length)
    alphabet = ALPHABETS[length % len(ALPHABETS)]
    model = rng.choices(alphabet, k=length)
    words = {
        "".join(rng.choice(alphabet) if rng.random() < change else letter for letter in model)
        for change in rng.choices([0.2, 0.5, 1], k=count)
    }
    return sorted(words)


@each_family
@each_length
def test_codes_match_replies(rules, length):
    guesses = random_words(length, 60)
    answers = guesses[::2]
    table = rules.table(answers, guesses)
    assert table.shape == (len(answers), len(guesses))
    wide = isinstance(rules, Tiles) and length > 5
    assert table.dtype == (np.uint8 if not wide else np.uint16 if length < 11 else np.uint32)
    for guess, column in zip(guesses, table.T.tolist(), strict=True):
        replies = [rules.reply(guess, answer) for answer in answers]
        assert len({*zip(column, replies, strict=True)}) == len({*column}) == len({*replies})


@each_family
@each_length
def test_questions_match_legality(rules, length):
    words = random_words(length, 22)
    holds, asked = rules.questions(words)
    for guess, questions in zip(words, asked, strict=True):
        for number, answer in enumerate(words):
            rows = [Row(guess, rules.reply(guess, answer))]
            yes = holds[questions, number, None]
            legal = {"strict": holds[questions] == yes, "hard": holds[questions] >= yes}
            for mode in set(rules.modes) - {"normal"}:
                expected = [rules.objection(word, rows, mode) is None for word in words]
                assert legal[mode].all(axis=0).tolist() == expected
                assert expected[number], "a candidate is always legal"


def test_simple_colouring_shows_every_copy_and_asks_for_one():
    simple = Tiles("simple")
    assert simple.reply("geese", "those") == "BYYGG"
    assert simple.objection("those", [Row("geese", "BYYGG")], "hard") is None


@pytest.mark.parametrize(
    ("rules", "length"), [(Tiles(), 8), (Tiles(), 11), (Pegs(), 11)], ids=["8", "11", "pegs"]
)
def test_a_table_takes_little_more_than_its_own_size(rules, length):
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=length)) for _ in range(2000)]
    tracemalloc.start()
    try:
        table = rules.table(words, words)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.6 * table.nbytes


@pytest.mark.parametrize(
    ("guess", "answer", "reply"),
    [
        ("1122", "1234", "1,1"),
        ("1122", "2211", "0,4"),
        ("1111", "1211", "3,0"),
        ("1344", "3632", "0,1"),
    ],
)
def test_peg_replies(guess, answer, reply):
    assert Pegs().reply(guess, answer) == reply


@pytest.mark.parametrize("text", ["1,2", " 1, 2 ", "1 2", "1A2B", "01,02"])
def test_typed_counts(text):
    assert Pegs().read_reply(text, "1234") == "1,2"


@pytest.mark.parametrize("text", ["", "12", "1,2,0", "-1,2", "GYBB", "3,1", "2,3"])
def test_bad_counts(text):
    with pytest.raises(InputError):
        Pegs().read_reply(text, "1234")


def test_no_reply_that_can_occur_is_refused():
    words = codes("123", 4)
    for guess in words:
        for reply in {Pegs().reply(guess, answer) for answer in words}:
            assert Pegs().read_reply(reply, guess) == reply
