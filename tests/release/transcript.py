"""What a release stored, and the exit status and JSON with which it answered some commands.

To pin a new release, run this file with that release's Python: transcript.py tests/release/COMMIT
Of the release before it, keep the files and the lines of the transcript that open them.
"""

import gzip
import io
import json
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import optree
from optree.cli import main

INPUTS = {
    "answers.txt": "bills dills fills gills hills kills shade shake shale shame eight fight light",
    "guesses.txt": "flown depth skimp ghast",
    "openers.txt": "depth skimp",
    "weighted.txt": "bumpy,2 dumpy,1 jumpy,0.5 lumpy,0",
    "incomplete.csv": "bills",
    "accents.txt": "avião limão sabiá então",
    "plants.csv": "plant,water,leaf,flower,seen fern,much,frond,none,3 aloe,little,spike,red,1 "
    "rose,much,oval,red,3 sage,little,oval,blue,2",
}
EXAMPLES = "mower.csv", "mower-minutes.csv"
LISTS = "--answers answers.txt --guesses guesses.txt"
PEGS = "--game mastermind --pegs 2 --colours 4"
MOWER = "--table mower.csv --prior Cases --costs mower-minutes.csv"
PLANTS = "--table plants.csv --target water --ignore seen"
MIX = "--game mastermind --pegs 2 --colours 2 --gap 0"
LATE = "--after salet:BBBBB courd:BYBBB"
LONG = "--after salet:BBBBB --weights minimax --guess-from answers"

STORING = [
    f"solve {LISTS} -o normal.json --certificate normal.cert --checkpoint solve.checkpoint",
    f"solve {LISTS} -o hard.json --mode hard --certificate hard.cert",
    f"solve {LISTS} -o start.json --start flown --weights within:2 --certificate start.cert",
    f"solve {LISTS} -o openers.json --openers openers.txt --mode strict --weights 1,2,3,7/2,9",
    f"solve {LISTS} -o simple.json --colouring simple --guess-from answers --weights minimax",
    f"solve {LISTS} -o greedy.json --strategy entropy",
    f"solve {LISTS} --max-guesses 2 --certificate infeasible.cert",
    "solve --answers weighted.txt -o weighted.json --checkpoint weighted.checkpoint "
    "--certificate weighted.cert",
    f"solve {PEGS} -o pegs.json --certificate pegs.cert --checkpoint pegs.checkpoint",
    f"solve {LATE} -o after.json --checkpoint after.checkpoint",
    f"rank {LISTS} --top 3 --checkpoint top.checkpoint",
    f"rank {LISTS} bills flown --checkpoint words.checkpoint",
    "solve --answers accents.txt --fold-accents -o folded.json --certificate folded.cert",
    f"solve {MOWER} -o mower.json --checkpoint mower.checkpoint",
    f"solve {PLANTS} --yes-no -o plants.json --checkpoint plants.checkpoint",
    f"equilibrium {MIX} -o pegs.mix --setter setter.txt --checkpoint mix.checkpoint",
    *(f"export normal.json -o tree.{suffix}" for suffix in ("tree", "csv", "json", "js")),
]
# Its checkpoint nests deeper than the json module reads under Python's usual recursion limit.
DEEP = (
    "> solve(Table.from_objects([f'r{n}' for n in range(521)], [f't{n}' for n in range(520)], "
    "outcome=lambda test, row: test[1:] == row[1:]), checkpoint='deep.checkpoint').cost"
)
TREES = "normal hard start openers simple greedy weighted pegs after stopped function"
TREES += " folded mower plants"

# After `<` comes standard input, with a space for each line's end.
COMMANDS = [
    "--help",
    "nonsense",
    f"solve {LISTS} --json",
    f"solve {LISTS} --json --mode hard --start depth -o other.json",
    f"solve {LISTS} --json --weights 1,4/3,2,inf",
    f"solve {LISTS} --json --weights minimax",
    f"solve {LISTS} --json --max-guesses 2",
    f"solve {LISTS} --json --strategy entropy",
    f"solve {LISTS} --json --strategy entropy --max-guesses 2",
    f"solve {LISTS} --json --checkpoint solve.checkpoint",
    f"solve {LISTS} --json --checkpoint solve.checkpoint --mode hard",
    f"solve {LISTS} --json --certificate new.cert --jobs 1 --memory 200M --time-limit 600",
    "solve --answers weighted.txt --json --checkpoint weighted.checkpoint",
    f"solve {PEGS} --json --checkpoint pegs.checkpoint",
    f"solve {LATE} --json --checkpoint after.checkpoint",
    f"solve {LONG} --json --checkpoint stopped.checkpoint",
    "solve --answers missing.txt --json",
    "solve --mode easy --json",
    "solve --memory 1K --json",
    f"rank {LISTS} --json --top 3 --checkpoint top.checkpoint",
    f"rank {LISTS} --json bills flown --checkpoint words.checkpoint",
    f"rank {LISTS} --json bills skimp --mode hard --max-guesses 4",
    f"rank {LISTS} --json --max-guesses 2",
    f"rank {LISTS} --csv --top 3",
    f"rank {LISTS} --json --by remaining --top 2",
    f"rank {LISTS} --json --by remaining --pairs --top 1",
    f"rank {LISTS} --csv --by remaining --top 2",
    f"rank {LISTS} zzzzz",
    *(f"check {name}.json --json" for name in TREES.split()),
    *(f"check tree.{suffix} {LISTS} --json" for suffix in ("tree", "csv", "json", "js")),
    "check normal.json --json --optimal",
    "check greedy.json --json --optimal",
    f"check incomplete.csv {LISTS} --json",
    f"check tree.csv {LISTS} --json --mode strict",
    "check normal.json --mode hard",
    "check missing.json --json",
    *(
        f"verify {name}.cert --json --jobs 1"
        for name in ("normal", "hard", "start", "pegs", "weighted", "folded")
    ),
    "verify infeasible.cert --json --jobs 1",
    "verify cut.cert --json --jobs 1",
    "verify answers.txt --json",
    "compare normal.json greedy.json --json",
    "compare normal.json greedy.json --csv",
    f"compare {LISTS} --json --weights average --weights within:2 --frontier 2",
    f"compare {LISTS} --json --weights average --max-guesses 2",
    f"analyze {LISTS} flown hills --answer bills --json",
    f"analyze {LISTS} zzzzz",
    f"absurdle {LISTS} --json",
    f"absurdle {LISTS} --json --max-guesses 1",
    "games --json",
    "play normal.json --answer fight",
    "play function.json --answer 3",
    "play normal.json < quit",
    "play normal.json < nonsense",
    f"game {LISTS} --answer fight < light fight",
    f"candidates {LISTS} bills:BGGGG",
    f"candidates {LISTS} --match z*",
    f"ladder {LISTS} bills kills",
    f"ladder {LISTS} bills shade",
    "page hard.json -o hard.html",
    "words answers.txt -o words.txt",
    "export hard.json -o hard.dot",
    "export pegs.json -o pegs.tree",
    f"import tree.tree {LISTS} -o imported.json",
    f"import tree.tree {LISTS}",
    f"solve {MOWER} --json --checkpoint mower.checkpoint",
    f"solve {MOWER} --json --strategy entropy",
    f"solve {MOWER} --json --start Spark? --max-guesses 4",
    f"solve {MOWER} --certificate new.cert",
    f"solve {PLANTS} --json --yes-no --checkpoint plants.checkpoint",
    f"solve {PLANTS} --json --weights minimax --after flower:red",
    "solve --table mower.csv --json",
    f"solve {LISTS} --json --exclude incomplete.csv",
    f"rank {MOWER} --json",
    f"rank {LISTS} --json --all",
    f"rank {LISTS} --csv --all",
    f"rank {LISTS} --json --start flown --top 2",
    f"rank {LISTS} --json --by entropy --top 2",
    "compare mower.json --strategy entropy --json",
    "compare normal.json weighted.json --json",
    "check mower.json --json --optimal",
    "check pegs.mix --json",
    f"equilibrium {MIX} --json --checkpoint mix.checkpoint",
    "solve --game mastermind --pegs 2 --colours 2 --answers setter.txt --json",
    "score normal.json --json --weights within:2",
    "score normal.json --csv --answers weighted.txt",
    "play mower.json < y wet n",
    "play pegs.mix --answer 12",
    f"play {LISTS} --boards 2 --answer bills,fight",
    "page mower.json -o key.html",
    "export mower.json -o key.md",
    f"ladder {LISTS} --stats bills",
    # What the Python API returns, where its signatures do not show it.
    "> attrs(solve(problem), 'status cost lower_bound opener distribution interrupted')",
    "> [type(value) for value in attrs(solve(problem), 'seconds nodes')]",
    "> attrs(solve(problem.replace(weights='1,2,inf')), 'status cost lower_bound opener tree')",
    "> attrs(rank(problem, top=2), 'complete interrupted')",
    "> [(e.guess, e.cost, e.tree.opener) for e in rank(problem, ['bills', 'flown']).entries]",
    "> fields(rank(problem, top=2), 'guess cost mean worst_case gap')",
    "> fields(opener_table(problem), 'guess cost lower_bound exact')",
    "> solve(problem.at([('bills', 'BGGGG')])).cost",
    "> attrs(tree, 'cost mean worst_case distribution shares status lower_bound opener')",
    "> sorted(tree.turns.items()), tree.root.guess, sorted(tree.root.next)",
    "> [(row.reply, *row) for row in tree.path('shame')], len(tree.records())",
    "> [attrs(visit, 'guess turn mass cost') for visit in tree.walk()]",
    "> [[*part] for part in attrs(tree.visit(), 'rows candidates won lost next')]",
    "> attrs(check_tree(tree), 'valid cost distribution error')",
    "> attrs(greedy_tree(problem, lambda left, guesses, rows: left[0]), 'cost status')",
    "> attrs(regrets(Tree.load('greedy.json')), 'optimum total')",
    "> attrs(regrets(greedy_tree(problem, lambda left, *_: left[0])).mistakes[0], "
    "'candidates guess better regret')",
    "> attrs(score_tree(tree, ['bills', 'pills']), "
    "'unreached unreached_share reached_cost reached_mean unlisted')",
    "> attrs(compare(problem, weights=['average']), 'unsolved rescored cycle frontier')",
    "> attrs(compare(trees=[tree]).objectives[0], 'name costs best proven_by')",
    "> [(corner.total, corner.late) for corner in frontier(problem, 2).corners]",
    "> export_tree(tree, 'selby')",
    "> attrs(Player(tree), 'guess candidates rows won over'), type(Player(tree).advice.note)",
    "> attrs(analyze(tree, 'flown bills'), 'par skill luck score proven won finished')",
    "> fields(analyze(tree, 'flown bills'), 'turn guess reply before after best risky proven')",
    "> attrs(equilibrium('mastermind:2x2', gap=0), 'status lower upper')",
    "> sorted(load_mix('pegs.mix').openers), load_mix('pegs.mix').draw(seed=1).status",
    "> solve(Game.from_table(['a', 'b'], table=[[0, 1], [1, 0]])).cost",
    "> solve(Table.from_csv('mower.csv', prior='Cases', costs={'Spark plug': 5})).cost",
    "> solve(Table.from_objects('ABCDE', ['AB', 'AC', 'BD', 'CD'], outcome=str.count)).cost",
    "> solve(Table.from_records([{'pet': 'cat', 'legs': 4}, {'pet': 'hen', 'legs': 2}])).cost",
    "> Tree.load('mower.json').verdict('Stuck valve')",
    "> Tree.load('plants.json').verdict({'leaf': 'oval', 'flower': 'blue'})",
    DEEP,
]


def attrs(value, names):
    return [getattr(value, name) for name in names.split()]


def fields(result, names):
    return [[record[name] for name in names.split()] for record in result.records()]


def run(command):
    """The exit status, with what was printed if that is for programs. `>` begins Python."""
    if command.startswith(">"):
        tree = optree.Tree.load("normal.json")
        names = {name: getattr(optree, name) for name in optree.__all__}
        names |= {"attrs": attrs, "fields": fields, "tree": tree, "problem": tree.problem}
        return {"value": repr(eval(command[1:], names))}
    line, _, typed = command.partition(" < ")
    stdin = io.TextIOWrapper(io.BytesIO("\n".join([*typed.split(), ""]).encode()))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as output:
        status = main(shlex.split(line))
    printed = output.getvalue()
    if "--json" in line:
        return {"exit": status, "json": json.loads(printed or "null")}
    return {"exit": status} | ({"csv": printed} if "--csv" in line else {})


def store():
    for name, lines in INPUTS.items():
        Path(name).write_text("\n".join([*lines.split(), ""]))
    for name in EXAMPLES:
        shutil.copy(Path(optree.__file__).parents[1] / "examples" / name, name)
    for command in STORING:
        assert run(command)["exit"] in (0, 1), command
    stopping = f"solve {LONG} -o stopped.json --checkpoint stopped.checkpoint --jobs 1 --time-limit"
    assert any(run(f"{stopping} {tenths / 10}")["exit"] == 0 for tenths in range(1, 30))
    assert optree.Tree.load("stopped.json").status == "feasible", "it needs a longer search"
    run(DEEP)
    game = optree.Game.from_function([*"12345"], reply=lambda a, b: str((a > b) - (a < b)))
    optree.solve(optree.Problem(game)).tree.save("function.json")
    # The statement without its argument.
    first, *_ = gzip.decompress(Path("normal.cert").read_bytes()).splitlines(keepends=True)
    Path("cut.cert").write_bytes(gzip.compress(first, mtime=0))


def pin(folder):
    (folder / "files").mkdir(parents=True)
    with chdir(folder / "files"):
        store()
    lines = []
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            shutil.copytree(folder / "files", ".", dirs_exist_ok=True)
            lines.append(json.dumps({"command": command, **run(command)}) + "\n")
    (folder / "transcript.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    pin(Path(sys.argv[1]).resolve())
