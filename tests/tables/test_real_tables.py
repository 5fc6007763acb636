"""Unknown cells, cells with several values and measures, from the file to the key."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from optree import InputError, Problem, Table, Tree, greedy_tree, solve
from optree.cli import main
from optree.stored import tree_file
from optree.tables.measures import round_between
from optree.tables.steps import steps_of

DATA = Path(__file__).parents[1] / "data"
PETS = "name,Fur,Legs\ncat,yes,4\ndog,?,4\nhen,no,2\nman,yes,2\nnewt,no,4\n"
SEEDS = """species,seed,stem,flower
alpha,NA,hairy,white
beta,round,smooth,white
gamma,flat,smooth,red
delta,flat,hairy,red
"""
LEAVES = """species,leaf,flower
alpha,oval/round,white
beta,round/oval,red
gamma,narrow,white
delta,narrow,red
"""
BIRDS = """bird,seen,bill,wing
wren,6,thin,4.5 cm
robin,3,thin/stout,7.2 cm
finch,2,stout,7.2 cm
thrush,1,?,11.5 cm
"""


def column(*cells, **options):
    records = [{"name": f"r{row}", "c": cell} for row, cell in enumerate(cells)]
    return Table.from_records(records, **options)


def test_a_row_follows_every_branch_that_it_could_take(read):
    tree = solve(read(PETS), jobs=1).tree
    assert tree.cost == 10
    assert tree.verdict({"Fur": "yes", "Legs": 4}) == "cat or dog"
    assert [*tree.paths("dog").values()] == [Fraction(1, 2)] * 2


@pytest.mark.parametrize(
    ("text", "option", "value"), [(SEEDS, "unknown", "NA"), (LEAVES, "either", "/")]
)
def test_a_cell_in_doubt_stops_until_its_option_is_given(read, text, option, value):
    with pytest.raises(InputError, match=f"line 2.*--{option} {value}"):
        read(text)
    assert solve(read(text, **{option: value}), jobs=1).cost == 8


def test_none_and_nan_are_unknown_but_in_a_column_of_ticks(read):
    pandas = pytest.importorskip("pandas")
    table = read(PETS)
    frame = pandas.read_csv("t.csv", na_values="?")
    for each in (frame, frame.convert_dtypes(), frame.astype({"Fur": "category"})):
        assert Table.from_dataframe(each) == table
        assert Table.from_records(each.to_dict("records")) == table
    assert read(PETS.replace("?", ""), unknown="") == table
    assert column(1.5, None, float("nan"), pandas.NA, 2).traits["c"].sets == ((0, 1),)
    assert column("x", None).tests["c"].outcomes == ("yes", "no")
    with pytest.raises(InputError, match="--unknown"):
        column("a", "b", "")


@pytest.mark.parametrize(
    ("cells", "options", "thresholds"),
    [
        (["1.9", "3.0", "4.5", "4.6"], {}, ["2.5", "4", "4.55"]),
        (["-1,5", "2,5", "?"], {}, ["0"]),
        (["1.5 mm", "3.5 mm"], {}, ["2"]),
        (["$4.50", "$12.00"], {}, ["10"]),
        ([1.125, "?", 300], {}, ["200"]),
        ([*range(13)] * 2, {}, [f"{n}.5" for n in range(12)]),
        (["10 km/h", "30 km/h"], {"measure": "c"}, ["20"]),
        (["1.5/2.5", "3.5", "4.5"], {"either": "/"}, ["2", "3", "4"]),
    ],
)
def test_a_measure_is_asked_at_round_numbers(cells, options, thresholds):
    assert column(*cells, **options).guesses == tuple(f"c <= {t}" for t in thresholds)


def test_a_threshold_is_strictly_between_its_values():
    rng = random.Random(0)
    for _ in range(200):
        low = rng.randint(-999, 999) * Fraction(10) ** rng.randint(-9, 9)
        high = low + rng.randint(1, 99) * Fraction(10) ** rng.randint(-9, 9)
        assert low < round_between(low, high) < high


@pytest.mark.parametrize("seed", range(25))
def test_a_key_never_leaves_out_the_true_target(seed):
    """The cases are drawn from the cells as they were typed, and walk the steps of the file."""
    rng = random.Random(seed)
    pools = [rng.choice(["ab", "abcd", ["-1", "0.5", "2.25", "7"]]) for _ in range(4)]
    rows = [[rng.sample(pool, rng.choice([1, 1, 1, 2, 0])) for pool in pools] for _ in range(9)]
    rows += [[[value] for value in cells] for cells in zip(*(p * 2 for p in pools), strict=False)]
    records = [
        {"kind": f"k{rng.randrange(6)}"}
        | {f"c{n}": "/".join(cell) or "?" for n, cell in enumerate(row)}
        for row in rows
    ]
    table = Table.from_records(records, either="/", yes_no=seed % 4 == 0)
    tree = greedy_tree(Problem(table)) if seed % 2 else solve(table, jobs=1).tree
    steps = json.loads(tree_file.render(tree))["steps"]

    def outcome(test, case):
        name, *rest = test.split()
        if not rest:
            return case[name]
        holds = case[name] == rest[1] if rest[0] == "=" else float(case[name]) <= float(rest[1])
        return "yes" if holds else "no"

    for record, row in [*zip(records, rows, strict=True)] * 5:
        case = {f"c{n}": rng.choice(cell or pools[n]) for n, cell in enumerate(row)}
        to = 1
        while isinstance(to, int):
            to = steps[to - 1]["outcomes"][outcome(steps[to - 1]["test"], case)]
        assert record["kind"] in to["verdict"]
        assert tree.verdict(case) == " or ".join(to["verdict"])


def test_a_file_of_version_3_keeps_cells_measures_and_chances(read):
    tree = solve(read(BIRDS, prior="seen", either="/"), jobs=1).tree
    stored = Tree.load(DATA / "table-tree-v3.json")
    assert (stored.problem, stored.cost) == (tree.problem, tree.cost)
    assert stored.problem.game.notation == tree.problem.game.notation
    assert json.loads(tree_file.render(tree))["version"] == 3
    leaves = [to for step in steps_of(stored) for to in step.outcomes.values()]
    assert (("robin", "finch"), ("robin", "finch"), (Fraction(3, 5), Fraction(2, 5))) in leaves


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["3/5","2/5"]', '["1/2","1/2"]', "chances are not those"),
        ('"sets":[[0,1]]', '"sets":[[0,2]]', '"sets"'),
        ('"thresholds":["6"', '"thresholds":["8"', '"thresholds"'),
    ],
)
def test_a_damaged_file_of_version_3_is_refused(tmp_path, old, new, message):
    text = (DATA / "table-tree-v3.json").read_text()
    assert old in text
    (tmp_path / "tree.json").write_text(text.replace(old, new))
    with pytest.raises(InputError, match=message):
        Tree.load(tmp_path / "tree.json")


def test_every_command_takes_such_a_table(read, capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    read(BIRDS, prior="seen", either="/")
    table = ["--table", "t.csv", "--prior", "seen", "--either", "/"]
    output = run("solve", *table, "--jobs", "2", "--checkpoint", "state")
    assert "measures: wing" in output
    assert "1 with several targets; the likeliest is right for 83.3%" in output
    cost = json.loads(run("solve", *table, "--checkpoint", "state", "--json"))["cost"]
    assert json.loads(run("check", "solver.json", *table, "--optimal", "--json"))["optimum"] == cost
    assert json.loads(run("rank", *table, "--json"))["ranking"][0]["cost"] == cost
    assert json.loads(run("score", "solver.json", "--json"))["cost"] == cost
    assert json.loads(run("compare", "solver.json", "--strategy", "entropy", "--json"))
    for kind in ("md", "dot"):
        assert "robin (60%) or finch (40%)" in run("export", "solver.json", "-f", kind)


def test_a_vast_key_is_refused_with_the_columns_that_cause_it():
    rng = random.Random(0)
    records = [
        {"name": f"r{row}", "sure": row % 2}
        | {f"vague{n}": rng.choice("abcd") if rng.random() < 0.1 else "?" for n in range(30)}
        for row in range(60)
    ]
    for build in (lambda problem: solve(problem, time_limit=5), greedy_tree):
        with pytest.raises(InputError, match=r"50,000 steps.*cells of 'vague") as error:
            build(Problem(Table.from_records(records)))
        assert "sure" not in str(error.value)
