from fractions import Fraction

import pytest

from optree import Game, InputError


def test_lists_are_spelled_one_way_sorted_and_merged():
    game = Game.from_lists(["ÑANDÚ", " cigar\n", "cigar"], iter(["Salet"]))
    assert game.answers == ("cigar", "ñandú")
    assert game.guesses == ("cigar", "salet", "ñandú")


def test_weights_follow_their_answers():
    game = Game.from_lists({"Two": "0.5", "one": 3, "six": 0})
    assert game.weight_of == {"one": 3, "six": 0, "two": Fraction(1, 2)}
    assert game.whole_weight_of == {"one": 6, "six": 0, "two": 1}


def test_the_usual_number_of_guesses_is_no_part_of_equality():
    assert Game.from_lists(["one", "two"], max_guesses=3) == Game.from_lists(["two", "one"])
    assert Game.from_lists(["one"], colouring="simple") != Game.from_lists(["one"])


@pytest.mark.parametrize(
    ("answers", "options", "message"),
    [
        ("cigar", {}, "answers must be a list of words, not 'cigar'"),
        (["cigar"], {"guesses": "salet"}, "guesses must be a list"),
        (5, {}, "must be a list"),
        ([], {}, "empty"),
        (["a cat"], {}, "'a cat' among the answers is not a word"),
        (["ca\x07ts"], {}, "is not a word"),
        (["ca\u202ets"], {}, "is not a word"),
        (["ca\ud800ts"], {}, "is not a word"),
        (["ca,ts"], {}, "is not a word"),
        (["cigar"], {"guesses": ["12:30"]}, "among the guesses"),
        ([""], {}, "is not a word"),
        ([None], {}, "is not a word"),
        ([b"cigar"], {}, "is not a word"),
        (["cigar", "cat"], {}, "mix lengths: 'cat' and 'cigar'"),
        (["abcdefghijkl"], {}, "1 to 11 letters"),
        (range(100_000, 160_001), {}, "limit of 60,000"),
        ({"cat": 0}, {}, "not all be 0"),
        ({"cat": "inf"}, {}, "weight of 'cat' must be finite"),
        ({"cat": -1}, {}, "weight of 'cat'"),
        ({"cat": 1, "CAT": 2}, {}, "twice"),
        (["cat"], {"colouring": "plain"}, "unknown colouring"),
        (["cat"], {"max_guesses": 0}, "1 to 100 guesses"),
    ],
)
def test_bad_lists_are_refused(answers, options, message):
    with pytest.raises(InputError, match=message):
        Game.from_lists(answers, **options)


def test_a_pandas_series_of_weights_is_a_mapping():
    import pandas as pd

    weights = {"cigar": 0.58, "rebut": 3}
    assert Game.from_lists(pd.Series(weights), pd.Series(weights)) == Game.from_lists(weights)
    assert Game.from_lists(pd.Series(["cigar", "rebut"])) == Game.from_lists(list(weights))
    by_table = Game.from_table(pd.Series(weights), table=[[1, 0], [0, 1]])
    assert by_table.weight_of == Game.from_lists(weights).weight_of
    with pytest.raises(InputError, match="twice"):
        Game.from_lists(pd.Series([1, 2], ["cigar", "cigar"]))


def test_costs_for_guesses_are_not_dropped():
    with pytest.raises(InputError, match=r"Table\.from_objects"):
        Game.from_function(["al", "bo"], {"hair": 50, "hat": 1}, reply=str.__eq__)
    weights = {"al": 2, "bo": 1}
    assert Game.from_function(weights, weights, reply=str.__eq__).weight_of == weights
