from fractions import Fraction

import pytest

from optree import InputError, Problem, Table
from optree.io.numbers import INF
from optree.tables.reading import limits
from tests.table_cases import FAULTS, table_of


def test_names_keep_their_spelling_and_outcomes_are_merged(faults):
    table = Table.from_csv(faults, prior="share")
    assert table.answers[0] == "Blown fuse"
    assert table.guesses == ("Lights on?", "Noise", "Has power?")
    assert table.tests["Noise"].outcomes == ("none", "Squeal", "hum")
    assert table.answer_weights == (5, 2, 1, 3, 1)
    assert [str(leaf) for leaf in table.inseparable()] == ["Loose belt or Worn bearing"]


@pytest.mark.parametrize(
    "saved",
    [
        FAULTS.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        FAULTS.replace(",", "\t").encode("utf-16"),
        ("sep=,\n" + FAULTS.replace("\n", ",,\n") + ",,,,,,\n").encode(),
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(faults, saved):
    clean = Table.from_csv(faults, prior="Share")
    faults.write_bytes(saved)
    assert Table.from_csv(faults, prior="Share") == clean


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b,c\nx,1,\ny,2,3\n", {}, r"line 2 \('x'\): the cell in column 'c' is empty"),
        ("a,b\n,1\ny,2\n", {"allow_empty": True}, "line 2: the cell in column 'a' is empty"),
        ("a,b,b\nx,1,2\n", {}, "2 columns called 'b'"),
        ("a,b\nx,1\ny,2\nz,1,7\n", {}, "line 4: column 3 has no name"),
        ("a,b\n", {}, "a row for each object"),
        ("a\nx\ny\n", {}, "no column that is a test"),
        ("a,legs\nx,1\n", {"target": "leg"}, "no column 'leg': did you mean 'legs'"),
        ("a,b\nx,1\n", {"costs": {"c": 1}}, "no column 'c'"),
        ("a,b\nx,1\n", {"costs": {"b": -1}}, "'b': the cost '-1' is not a number"),
        ("a,b\nx,1\n", {"costs": {"b": 1, "B": 2}}, "two costs"),
        ("a,b,p\nx,1,often\n", {"prior": "p"}, "line 2: the prior 'often'"),
        ("a,b,p\nx,1,0\n", {"prior": "p"}, "not all be 0"),
    ],
)
def test_a_bad_table_is_refused_with_the_place(faults, text, options, message):
    faults.write_text(text)
    with pytest.raises(InputError, match=message):
        Table.from_csv(faults, **options)


def test_an_empty_cell_can_be_an_outcome_or_be_ignored():
    assert table_of([[1], [None]], allow_empty=True).tests["t0"].outcomes == ("1", "(empty)")
    assert table_of([[1, None], [2, None]], ignore="t1").guesses == ("t0",)


def test_yes_no_makes_a_test_of_each_value_at_the_column_s_cost():
    table = table_of(["ax", "bx", "cy", "ay"], yes_no=True, costs={"t0": 5})
    assert [(test.name, test.cost) for test in table.tests.values()] == [
        ("t0 = a", 5),
        ("t0 = b", 5),
        ("t0 = c", 5),
        ("t1", 1),
    ]
    assert [table.reply("t0 = a", row) for row in table.answers] == ["yes", "no", "no", "yes"]


def test_rows_that_share_a_name_or_a_test_s_name_stay_apart():
    names = ["frog", "frog", "frog (2)", "milk"]
    table = Table.from_records({"name": name, "milk": name == "milk"} for name in names)
    assert table.answers == ("frog", "frog (3)", "frog (2)", "milk (2)")
    assert table.targets == tuple(names)


def test_twins_with_different_targets_are_settled_only_by_themselves():
    rows = [("a", "x", 0), ("b", "y", 0), ("c", "x", 1), ("d", "x", 2)]
    records = [dict(zip(["name", "kind", "t"], row, strict=True)) for row in rows]
    table = Table.from_records(records, target="kind")
    assert [table.is_settled(rows) for rows in ("ab", "cd", "abc")] == [True, True, False]


def test_a_dataframe_gives_the_same_table(faults):
    pandas = pytest.importorskip("pandas")
    table = Table.from_csv(faults, prior="Share")
    frame = pandas.read_csv(faults, keep_default_na=False)
    assert Table.from_dataframe(frame, prior="Share") == table
    assert Table.from_dataframe(frame.set_index("Fault"), prior="Share") == table
    gappy = pandas.DataFrame({"name": ["x", "y"], "legs": [4, None], "fur": [True, False]})
    tests = Table.from_dataframe(gappy, allow_empty=True).tests.values()
    assert [test.outcomes for test in tests] == [("4", "(empty)"), ("yes", "no")]


def test_objects_and_tests_may_carry_priors_and_costs():
    table = Table.from_objects(
        {4: 1, 6: "1/2", 9: 2, 10: 1},
        {2: 1, 3: 2.5},
        outcome=lambda divisor, number: number % divisor == 0,
        target=lambda number: "small" if number < 7 else "large",
    )
    assert table.answer_weights == (1, Fraction(1, 2), 2, 1)
    assert table.tests["3"].cost == Fraction(5, 2)
    assert table.targets == ("small", "small", "large", "large")


@pytest.mark.filterwarnings("ignore:.*skipped")
def test_costs_are_read_with_or_without_a_header(tmp_path):
    path = tmp_path / "costs.csv"

    def read_costs(path):
        table = Table.from_records([{"name": "a", "Lid, open?": "y", "Noise": "n"}], costs=path)
        return {name: test.cost for name, test in table.tests.items()}

    for text in (
        '"Lid, open?",2.5\nNoise,1\n',
        "test;cost\nLid, open?;2,5\nNoise;1\n",
        "minutes;test;remark\n2,5;Lid, open?;slow\n1;Noise;\n",
        "Lid, open?;2,5\nNoise;1\nTotal;3,5\n",
        "Prices\nname;cost per 10\nLid, open?;2,5\n",
    ):
        path.write_text(text)
        assert read_costs(path) == {"Lid, open?": Fraction(5, 2), "Noise": 1}
    for text, message in (
        ("Noise,1\nNoise,2\n", "line 2: 'Noise' has a cost on line 1 too"),
        ("Noise,1\n,2\n", "line 2: write a test and its cost"),
        ("", "is empty"),
        ("test,cost,remark\nNoise,2,5\nname,1,\n", "line 1: write a test"),
        ("Noise,8 min\nname,1\n", "line 1: the cost '8 min'"),
        ("Noise,eight\nname,1\n", "line 1: the cost 'eight'"),
        ("Noize,$8\nname,1\n", "line 1: the cost '.8'"),
        ("Noise\nname,1\n", "line 1: the cost ''"),
        ("Noise 8\nname,1\n", "line 1: the cost ''"),
        ("Noise,1\nLid,2\n", "line 2: the table has no column 'Lid'"),
    ):
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            read_costs(path)


def test_a_table_past_a_limit_is_refused_before_its_function_is_called():
    with pytest.raises(InputError, match="60,001 tests, and the limit is 60,000"):
        Table.from_objects("ab", range(limits.MOST_TESTS + 1), outcome=None)


def test_the_default_weights_leave_room_for_every_test_that_is_needed():
    table = table_of([[row == test for test in range(150)] for row in range(150)])
    assert Problem(table).weights.values == (*range(1, 151), INF)
    assert Problem(table, max_guesses=3).weights.values == (1, 2, 3, INF)
    with pytest.raises(InputError, match="1 to 100 guesses"):
        Problem("mini-nerdle", weights=range(102))


def test_a_loss_is_no_way_round_a_dear_test():
    rows = [{"name": "a", "t": "x", "p": 1}, {"name": "b", "t": "y", "p": 0}]
    table = Table.from_records(rows, prior="p", costs={"t": 50})
    with pytest.raises(InputError, match="rise evenly"):
        Problem(table, weights="fewest-losses")


@pytest.mark.parametrize("weights", ["minimax", "within:1", "1,2,4,inf", "1,2,100", "3,2,1"])
def test_costs_need_weights_that_rise_evenly(weights):
    table = table_of(["aaa", "aab", "abb", "bbb"], costs={"t0": 2})
    with pytest.raises(InputError, match="rise evenly"):
        Problem(table, weights=weights)
