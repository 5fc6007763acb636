"""New cases: their verdicts, one at a time or from a file, and `play` off the key."""

import csv
import io
import json
import pickle
import random
from fractions import Fraction
from pathlib import Path

import pytest

from optree import InputError, Problem, Table, solve
from optree.cli import main
from optree.play.inquiry import Inquiry
from optree.tables.rest import rest_of
from tests.table_cases import optimum, random_real_table

FLOWERS = """kind,petal,colour,scent,leaf
dwarf,1.4,white,none,oval
dwarf,1.9,blue,none,oval
marsh,3.0,blue,sweet,oval
marsh,4.5,blue,?,narrow
tall,4.9,red,sweet,narrow
tall,6.0,blue,sharp,narrow
"""
COSTS = {"colour": 4, "scent": 5, "leaf": 6}


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(FLOWERS)
    tree = solve(Table.from_file("t.csv", costs=COSTS, either="/"), jobs=1).tree
    tree.save("tree.json")
    return tree


@pytest.fixture
def run(tree, capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(arguments), *capsys.readouterr()

    return run


def test_any_number_is_an_answer(tree):
    numbers = [-3, 2.5, "2,6", 4.55, "４．７１", 1e9]
    verdicts = [tree.verdict({"Petal": number}) for number in numbers]
    assert verdicts == ["dwarf", "dwarf", "marsh", "marsh", "tall", "tall"]
    with pytest.raises(InputError, match="'long' is not a value of 'petal'"):
        tree.verdict({"petal": "long"})


@pytest.mark.parametrize("unknown", ["?", "", "NA", None, float("nan")])
def test_the_other_columns_stand_in_for_one_that_is_unknown(tree, unknown):
    verdict = tree.verdict({"petal": unknown, "scent": "sweet", "leaf": "narrow"})
    assert (verdict, verdict.likeliest, verdict.is_guess) == ("tall or marsh", "tall", False)
    assert verdict.chances == {"tall": Fraction(3, 4), "marsh": Fraction(1, 4)}
    assert pickle.loads(pickle.dumps(verdict)).chances == verdict.chances


def test_a_combination_that_the_table_lacks_gets_a_guess(tree):
    table = Table.from_file("t.csv", ignore="petal")
    tree = solve(Problem(table, start=["leaf", "colour"]), jobs=1).tree
    verdict = tree.verdict({"leaf": "narrow", "colour": "white", "scent": "sharp"})
    assert (verdict, verdict.likeliest, verdict.is_guess) == ("tall (a guess)", "tall", True)
    assert verdict.note == "no row of the table fits: leaf is narrow; colour is white"


def test_a_whole_dataframe_gets_its_verdicts(tree):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"petal": [1, None, "long"], "colour": ["red", "red", "white"]})
    frame["found"] = verdicts = tree.verdicts(frame)
    assert [*frame["found"]] == ["dwarf", "tall", "dwarf (a guess)"]
    assert [*pandas.DataFrame(verdicts.records())["guess"]] == [False, False, True]
    assert tree.verdicts("t.csv") == [line.split(",")[0] for line in FLOWERS.split()[1:]]
    with pytest.raises(InputError, match="row 2: the row has no value for 'petal'"):
        tree.verdicts([{"petal": 1}, {"pedal": 1}])


def test_the_command_writes_the_cases_with_their_verdicts(run):
    Path("new.csv").write_text("id;petal;kind;note\n=1+1;-1,5;dwarf;\x1b[2J\n@b;?;tall;\nc;x;;\n")
    status, output, errors = run("verdict", "tree.json", "new.csv")
    rows = [*csv.reader(output.splitlines())]
    assert rows[0][4:] == ["verdict", "likeliest", "chance", "guess", "note (2)"]
    assert rows[1] == ["'=1+1", "-1,5", "dwarf", r"\x1b[2J", "dwarf", "dwarf", "1.0", "no", ""]
    assert rows[2][4:8] == ["dwarf or marsh or tall", "dwarf", "0.333333", "no"]
    assert rows[3][7:] == ["yes", "'x' is not a value of 'petal', which is a number such as 4.5"]
    assert "3 cases: 1 with several targets, and 1 guess" in errors
    assert errors.endswith("the file's kind in 1 of 2\n")
    assert run("verdict", "tree.json", "new.csv", "-o", "out.csv")[0] == status == 0
    assert Path("out.csv").read_text() == output
    records = json.loads(run("verdict", "tree.json", "new.csv", "--json")[1])["verdicts"]
    assert records[0]["chances"] == {"dwarf": 1}
    assert run("verdict", "tree.json", "new.csv", "-o", "new.csv")[0] == 2


@pytest.mark.parametrize(
    ("typed", "questions", "verdict"),
    [
        ("4.55", 1, "marsh"),
        ("skip|white", 2, "dwarf"),
        ("can't tell|white", 2, "dwarf"),
        ("skip|wh", 2, "dwarf"),
        ("colour = RED", 1, "tall"),
        ("leaf: oval|2", 2, "dwarf"),
        ("colour=white/red|9", 2, "tall"),
        ("skip|petal=5.2", 2, "tall"),
        ("skip|undo|1", 3, "dwarf"),
        ("skip|skip|skip|skip", 4, "dwarf (33.3%) or marsh (33.3%) or tall (33.3%) (only what"),
    ],
)
def test_play_takes_numbers_skips_and_other_columns(run, typed, questions, verdict):
    status, output, errors = run("play", "tree.json", typed=typed.replace("|", "\n"))
    *asked, last = output.splitlines()
    assert (status, errors, len(asked)) == (0, "", questions), output
    assert last.startswith(f"kind: {verdict}")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("color=red", "did you mean 'colour'"),
        ("colour=green", "'green' is not an outcome of 'colour'"),
        ("leaf=oval|colour=red", "which is a guess"),
        ("long", "is a number such as"),
        ("skip|blue|s", "'s' is not an outcome of 'scent'"),
    ],
)
def test_play_says_what_is_wrong(run, typed, message):
    status, _, errors = run("play", "tree.json", typed=typed.replace("|", "\n"))
    assert status == 2
    assert message in errors


def test_best_ranks_the_tests_by_what_is_still_to_pay(run, tree):
    lines = run("play", "tree.json", typed="best 9\n")[1].splitlines()[2:]
    costs = [float(line.split("?")[1].split()[0]) for line in lines]
    assert (len(costs), costs[0]) == (8, round(tree.cost / 6, 2))
    assert costs == sorted(costs)


@pytest.mark.parametrize("seed", range(20))
def test_skipping_and_volunteering_never_lose_the_true_target(seed):
    rng = random.Random(seed)
    table = random_real_table(rng, with_costs=seed % 2)
    tree = solve(table, jobs=1).tree
    for place, target in enumerate(table.targets):
        case = {n: rng.choice(t.values_in(t.codes[place])) for n, t in table.traits.items()}
        inquiry, move = Inquiry.begin(tree, 10), 0
        while inquiry.node:
            test, name, move = inquiry.test, rng.choice([*case]), move + 1
            if (choice := rng.random()) < 0.3:
                inquiry = inquiry.without_the_column()
            elif choice < 0.6:
                inquiry = inquiry.told({name: 1 << case[name]})
            else:
                inquiry = inquiry.answered(test.outcome_of(case[test.trait.name]))
            assert move < 50
        assert target in inquiry.leaf.targets


@pytest.mark.parametrize("seed", range(20))
def test_the_rest_of_a_table_costs_what_the_position_does(seed):
    table = random_real_table(random.Random(seed))
    test = table.guesses[0]
    for outcome, rows in table.split(test, table.answers)[1].items():
        position = Problem(table, after=[(test, outcome)])
        rest = rest_of(table, rows, table.narrowed(position.after), ())
        mass = sum(table.weight_of[r] * s for r, s in table.shares(rows, position.after).items())
        assert not mass or optimum(Problem(rest)) + mass == optimum(position)
