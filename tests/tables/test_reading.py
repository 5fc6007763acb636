"""What a table is taken to mean by default, and where optree stops because it cannot tell."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from optree import Game, InputError, Table, Tree, solve
from optree.cli import main
from optree.tables.reading import files, limits
from optree.words.wordlist import read_words

DATA = Path(__file__).parents[1] / "data"
MOWER = Path(__file__).parents[2] / "examples" / "mower.csv"
WATER = """soil,sky,wind,water
dry,sun,calm,yes
dry,cloud,gusty,yes
dry,sun,gusty,yes
wet,sun,calm,no
wet,cloud,calm,no
wet,sun,gusty,no
"""
FAULTS = "Fault,Cases,Fuel,Spark\nA,20,no,yes\nB,30,yes,no\nC,5,yes,yes\n"
ESCAPES = "name,A\x1b[31m\n\x1b]0;x\x07cat,\x1b[2Jyes\ndog,no\n"


def with_column(cells, **options):
    records = [{"name": f"r{row}", "c": cell} for row, cell in enumerate(cells.split("  "))]
    return Table.from_records(records, **options)


def with_first_column(cells, **options):
    records = [{"c": cell, "t": row % 2, "kind": row % 3} for row, cell in enumerate(cells)]
    return Table.from_records(records, target="kind", **options)


def test_a_first_column_that_is_a_test_is_asked_about(read):
    table = read(WATER, target="water")
    assert table.roles == (None, "water", None, (), ("soil", "sky", "wind"), ())
    assert solve(table, jobs=1).cost == 6
    assert solve(read(WATER, target="water", names="soil"), jobs=1).cost == 12


@pytest.mark.parametrize(
    ("cells", "options", "names"),
    [
        ("abcdefghia", {}, "c"),
        ("abcdeabcde", {}, None),
        ("abcdefabcd", {"names": "c"}, "c"),
        ("abcdefabcd", {"no_names": True}, None),
        ("abcdefabcd", {"categories": "c"}, None),
        ("abcdefabcd", {"ignore": "c"}, None),
        ("abcdefghij", {"as_written": True}, "c"),
        ("123456789", {"prior": "c"}, None),
        ([0.5, 1.5, 2.5], {"as_written": True}, None),
        ([0.5, 1.5, 2.5], {}, None),
    ],
)
def test_whether_the_first_column_names_the_rows(cells, options, names):
    assert with_first_column(cells, **options).roles.names == names


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ("abcdefabcd", {}, r"row 1: 'a' in column 'c' .*--names c.*--no-names"),
        ("abcdefghab", {}, "8 different values in 10 rows"),
        ("abcdefghij", {"costs": {"c": 2}}, "it has a cost"),
        ("abcdefghij", {"no_names": True}, "may be an id"),
        ("abc", {"no_names": True, "names": "c"}, "not both"),
    ],
)
def test_a_first_column_in_doubt_stops(cells, options, message):
    with pytest.raises(InputError, match=message):
        with_first_column(cells, **options)


def test_the_target_is_asked_for_if_it_may_be_the_first_column_or_the_names(read):
    with pytest.raises(InputError, match="--target fur or --target name"):
        read("fur,name,legs\ny,cat,4\ny,man,2\nn,hen,2\n", names="name")


@pytest.mark.parametrize(
    ("cells", "message", "option"),
    [
        (
            "1.5  2  <0.1",
            "row 3: '<0.1' in column 'c' is not a number.*--categories c",
            "categories",
        ),
        ("1.5 mm  2 cm", "row 2: '2 cm' in column 'c' has another unit", "categories"),
        ("3  2024-03-04  4", "is a date among numbers", "categories"),
        ("a  b  c  d  e", "an id .--ignore c.*--target c.*--categories c", "categories"),
        ("1  2  3  4  5", "--ignore c.*--prior c.*--categories c", "categories"),
        ("a  NA  b", "row 2: 'NA' in column 'c' .*--unknown NA.*--categories c", "categories"),
        ("a  n/a  b", "--unknown n/a", "categories"),
        ("a  Unknown.", "may mean that the value is not known", "categories"),
        ("0  1  u", "--unknown u", "categories"),
        ("oval/round  round/oval", "'oval/round' in column 'c' .*--either /", "categories"),
        ("red  red, blue", "--either ,", "categories"),
        ("a|b  a|c", r"--either '\|'", "categories"),
        ("3  3;4  4", "--either ';'", "categories"),
        ("AA  Aa  aa", "row 2: 'Aa' in column 'c' may be the same as 'AA'", "as_written"),
        ("AaBb  aabb", "may be the same", "as_written"),
        ("5 mW  5 MW", "may be the same", "as_written"),
        ("01  001", "may be the same", "as_written"),
    ],
)
def test_cells_in_doubt_stop_until_an_option_settles_them(cells, message, option):
    with pytest.raises(InputError, match=message):
        with_column(cells)
    table = with_column(cells, **{option: "c" if option == "categories" else True})
    assert table.tests["c"].outcomes == tuple(dict.fromkeys(cells.split("  ")))


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        ("Red  red  RED  red.  ｒｅｄ  blue", "000001"),
        ("Y  y  yes  TRUE  1  n  No  0", "00000111"),
        ("4  4.0  ４  +4  -4", "00001"),
        ("dark red  Dark-red  dark\u00a0red", "000"),
        ("none  no  some", "012"),
        ("no  0  2", "012"),
        ("n  f  t", "012"),
        (".-  .-.  -.", "012"),
        ("+  -  +", "010"),
        ("Na  K", "01"),
        ("yes, often  yes, rarely  no", "012"),
        ("10 km/h  20 km/h", "01"),
        ("1.1 spur  2.2 spurs", "01"),
        ("red;brown  blue;yellow", "01"),
        ("  ".join(map(str, [*range(12)] * 2)), [*range(12)] * 2),
    ],
)
def test_spellings_of_one_outcome_are_one_and_no_others(cells, groups):
    test = with_column(cells).tests["c"]
    assert [*map(ord, test.trait.codes)] == [*map(int, groups)]
    assert [*map(test.read_outcome, cells.split("  "))] == [test.outcomes[int(g)] for g in groups]


def test_outcomes_as_written_are_told_apart_when_they_are_typed():
    tree = solve(with_column("AA  Aa  aa", as_written=True, yes_no=True), jobs=1).tree
    assert [tree.verdict({"c": cell}) for cell in ("AA", "Aa", "aa")] == ["r0", "r1", "r2"]
    with pytest.raises(InputError, match="not an outcome"):
        with_column("AA  Aa", as_written=True).tests["c"].read_outcome("aA")


@pytest.mark.parametrize("allow_empty", [False, True])
def test_a_mark_and_blanks_are_yes_and_no(read, allow_empty):
    table = read("name,hat\nAda,X\nBen,\n", allow_empty=allow_empty)
    solve(table, jobs=1).tree.save("tree.json")
    tree = Tree.load("tree.json")
    verdicts = [tree.verdict({"hat": cell}) for cell in ("x", "yes", None, "n")]
    assert verdicts == ["Ada", "Ada", "Ben", "Ben"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat,yes,4\nhen,no,2\nman,yes,2\n", "line 1 may be a row and not the header"),
        ("cat,fur,4\nhen,feathers,2\n", "line 1 may be a row"),
        ("x,x,o\no,x,x\nx,o,o\n", "line 1 may be a row"),
        ("1 0 1\n1 1 1\n", "needs a header row"),
        ("name,a\nx,1\nname,a\ny,2\n", "line 3 is the same as the header"),
        (FAULTS + "Total,54,,\n", "line 5: 'Total' in column 'Fault' may begin a row of totals"),
        (FAULTS + "Total,55,no,no\n", "may begin a row of totals"),
    ],
)
def test_a_row_that_may_not_be_what_it_seems_stops(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, allow_empty=True)


def test_a_table_pasted_from_markdown_is_read_without_its_fence(read):
    assert read(f"```csv\n{WATER}```\n", target="water") == read(WATER, target="water")


def test_a_true_header_or_object_is_not_doubted(read):
    assert read("Who,1,2,3\na,1,0,1\nb,0,1,1\n").guesses == ("1", "2", "3")
    assert read("Who,hat,legs\na,hat,2\nb,none,4\n").guesses == ("hat", "legs")
    assert read("Who,hat\na,hat\nb,none\n", target="Who").guesses == ("hat",)
    assert read("Brand,a,b\nBP,1,0\nEsso,0,0\nTotal,1,1\n").answers == ("BP", "Esso", "Total")


@pytest.mark.parametrize("options", [{}, {"allow_empty": True}])
def test_a_row_of_totals_is_skipped(read, options):
    with pytest.warns(UserWarning, match="line 5: skipped 'TOTAL:'"):
        table = read(FAULTS + "TOTAL:,55,,\n", prior="Cases", **options)
    assert table == read(FAULTS, prior="Cases")


def test_numbers_in_doubt_stop_in_files_but_not_where_they_are_typed(read):
    with pytest.raises(InputError, match=r"line 2: the point in '1\.125'"):
        read(FAULTS.replace("20", "1.125"), prior="Cases")
    records = [{"name": "a", "p": 1.125, "t": 0}, {"name": "b", "p": 300, "t": 1}]
    table = Table.from_records(records, prior="p", costs={"t": 1.125})
    assert table.answer_weights[0] == table.tests["t"].cost == Fraction(9, 8)
    Path("list").write_text('{"cigar": 1.125, "rebut": 300}')
    assert Game.from_lists(read_words("list")).answer_weights[0] == Fraction(9, 8)
    for weight in ("1.125", "50%"):
        Path("list").write_text(f"cigar {weight}\nrebut 300\n")
        with pytest.raises(InputError, match="could"):
            read_words("list")


def test_a_dataframe_s_categories_are_categories():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"name": ["a", "b"], "size": [0.5, 1.5]})
    assert Table.from_dataframe(frame).guesses == ("size <= 1",)
    assert Table.from_dataframe(frame.astype({"size": "category"})).guesses == ("size",)


def test_a_function_s_values_are_outcomes_unless_they_are_unknown_or_decimals():
    def outcomes(values, **options):
        table = Table.from_objects(values, "t", outcome=lambda _, value: value, **options)
        return max(len(test.outcomes) for test in table.tests.values())

    assert outcomes(range(20)) == 20
    assert outcomes(["a", "A", "NA", "a/A", "a."]) == 5
    for values, option in (([0.5, 1, 2], {"categories": "t"}), ("?xy", {"as_written": True})):
        assert (outcomes(values), outcomes(values, **option)) == (2, 3)
    assert outcomes(range(20), measure="t") == 2
    assert outcomes(["a", "b", "a/b", "u"], unknown="u", either="/") == 2


def test_a_row_is_found_by_its_name_although_a_test_has_it_too():
    tree = solve(Table.from_objects("ABC", "ABC", outcome=str.__eq__), jobs=1).tree
    for row in "ABC":
        assert tree.verdict(row) == row
        assert all((outcome == "yes") == (test == row) for test, outcome in tree.path(row))


def test_a_mistyped_keyword_is_refused():
    with pytest.raises(TypeError, match="no option 'priors'"):
        Table.from_csv(MOWER, priors="Cases")


def test_every_result_says_what_each_column_was_taken_for(read, capsys):
    table = ["--table", str(MOWER), "--prior", "Cases", "--ignore", "Air filter", "--jobs", "1"]
    line = "names: Fault; target: Fault; prior: Cases; categories: Fuel in the tank?, Pull cord"
    commands = ["solve", *table], ["rank", *table], ["check", "solver.json"]
    for command in (*commands, ["score", "solver.json"]):
        assert main(command) == 0
        assert f"\ncolumns  {line}" in capsys.readouterr().out
        main([*command, "--json"])
        columns = json.loads(capsys.readouterr().out)["columns"]
        assert (columns["prior"], columns["ignored"]) == ("Cases", ["Air filter"])
    assert line in Tree.load("solver.json")._repr_mimebundle_()["text/plain"]


def test_escape_codes_stay_text_from_a_file_and_from_a_stored_tree(read, capsys):
    stored = str(DATA / "table-tree-v2-escapes.json")
    assert read(ESCAPES) == Tree.load(stored).problem.game
    for command in (
        ["solve", "--table", "t.csv", "--jobs", "1"],
        ["rank", "--table", "t.csv", "--jobs", "1"],
        ["play", stored, "--answer", "\x1b]0;x\x07cat"],
        ["export", stored, "-f", "dot"],
        ["export", stored, "-f", "markdown"],
    ):
        assert main(command) == 0
        output = "".join(capsys.readouterr())
        assert "x1b" in output
        assert output.replace("\n", "").isprintable()


def test_a_stored_table_is_not_read_again_under_today_s_defaults():
    table = Tree.load(DATA / "table-tree-v2-old-defaults.json").problem.game
    assert table.names == ("dry", "dry", "wet", "wet")
    assert {name: test.outcomes for name, test in table.tests.items()} == {
        "Fur": ("yes", "y", "NA", "no"),
        "Legs": ("4", "4.0", "2"),
        "Mass": ("1.5", "?", "2.5", "1/2"),
    }
    assert table.tests["Fur"].read_outcome("Y") == "y"


def test_a_file_past_a_limit_is_refused_before_it_is_read(read, monkeypatch):
    wide = "name" + "".join(f",t{test}" for test in range(20)) + "\n"
    wide += "".join(f'"row\n{row}"' + ",0" * 20 + "\n" + "," * 20 + "\n" for row in range(5000))
    monkeypatch.setattr(limits, "MOST_CELLS", 20 * 5000)
    assert len(read(wide).answers) == 5000
    monkeypatch.setattr(files, "read_text", None)
    monkeypatch.setattr(limits, "MOST_CELLS", 19 * 5000)
    with pytest.raises(InputError, match="at least 100,000 cells"):
        read(wide)
    with pytest.raises(InputError, match="rows, and the limit is 50,000"):
        read("name,t\n" + "row,1\n" * 60_000)


@pytest.mark.filterwarnings("ignore:.*the total of the other rows")
@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_rows_and_columns_never_changes_the_cost(read, seed):
    rng = random.Random(seed)
    count = rng.randint(8, 14)
    spellings = ["yes Y true no N", "4 4.0 2 0", "Red red. blue", "a b c d"]
    if seed % 2:
        spellings += ["? a b c a/b c/b", "0.5 .50 2 -1 7.25", "? 1.5 3 4.5 1.5/3", "y n ?"]
    values = [rng.choice(spellings).split() for _ in range(rng.randint(2, 5))]
    kinds = rng.choice([["Cat", "cat", "dog", "hen"], [f"kind {n}" for n in range(40)]])
    header = ["kind", "p", *(f"t{test}" for test in range(len(values)))]
    rows = [
        [rng.choice(kinds), str(rng.randint(1, 9)), *map(rng.choice, values)] for _ in range(count)
    ]
    clean = [dict(zip(header, row, strict=True)) for row in rows]
    options = {"prior": "p", "costs": {"t0": rng.choice([1, 3])}, "yes_no": seed % 3 == 0}
    options["either"] = "/"
    cost = solve(Table.from_records(clean, **options), jobs=1).cost
    rows.append(["Total", str(sum(int(row[1]) for row in rows)), *[""] * len(values)])
    for place in range(len(header)):
        order = rng.sample(range(1, len(header)), len(header) - 1)
        order.insert(place, 0)
        lines = [header, *rng.sample(rows, len(rows))]
        text = "\n".join(",".join(line[column] for column in order) for line in lines)
        assert solve(read(text, target="kind", **options), jobs=1).cost == cost
