"""What a release stored, and the exit status and JSON with which it answered some commands.

To pin a new release, run this file with that release's Python: transcript.py tests/release/COMMIT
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
}
LISTS = "--answers answers.txt --guesses guesses.txt"
PEGS = "--game mastermind --pegs 2 --colours 4"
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
    "solve --answers weighted.txt -o weighted.json --checkpoint weighted.checkpoint",
    f"solve {PEGS} -o pegs.json --certificate pegs.cert --checkpoint pegs.checkpoint",
    f"solve {LATE} -o after.json --checkpoint after.checkpoint",
    f"solve {LONG} -o stopped.json --checkpoint stopped.checkpoint --jobs 1 --time-limit 0.15",
    f"rank {LISTS} --top 3 --checkpoint top.checkpoint",
    f"rank {LISTS} bills flown --checkpoint words.checkpoint",
    *(f"export normal.json -o tree.{suffix}" for suffix in ("tree", "csv", "json", "js")),
]
TREES = "normal hard start openers simple greedy weighted pegs after stopped function"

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
    *(f"verify {name}.cert --json --jobs 1" for name in ("normal", "hard", "start", "pegs")),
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
    # What the Python API returns, where its signatures do not show it.
    "> attrs(solve(problem), 'status cost lower_bound opener distribution interrupted')",
    "> attrs(solve(problem.replace(weights='1,2,inf')), 'status cost lower_bound opener tree')",
    "> attrs(rank(problem, top=2), 'complete interrupted')",
    "> [(e.guess, e.cost, e.tree.opener) for e in rank(problem, ['bills', 'flown']).entries]",
    "> attrs(tree, 'cost mean worst_case distribution status lower_bound heuristic opener')",
    "> sorted(tree.turns.items()), tree.root.guess, sorted(tree.root.next)",
    "> attrs(check_tree(tree), 'valid cost distribution error')",
    "> attrs(greedy_tree(problem, 'entropy'), 'cost status heuristic')",
    "> attrs(Player(tree), 'guess candidates rows won over'), attrs(Player(tree).advice, 'guess')",
    "> attrs(Player(tree).position, 'candidates rows won over')",
    "> attrs(problem, 'mode guess_from start openers after candidates')",
    "> attrs(Tree.load('weighted.json').problem.game, 'answers guesses answer_weights name')",
    "> attrs(Problem(weights='within:2').weights, 'values max_guesses rising name')",
]


def attrs(value, names):
    return [getattr(value, name) for name in names.split()]


def run(command):
    """The exit status, with what was printed if that is for programs. `>` begins Python."""
    if command.startswith(">"):
        tree = optree.Tree.load("normal.json")
        names = {name: getattr(optree, name) for name in optree.__all__}
        names |= {"attrs": attrs, "tree": tree, "problem": tree.problem}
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
    for command in STORING:
        assert run(command)["exit"] in (0, 1), command
    assert optree.Tree.load("stopped.json").status == "feasible", "change its time limit"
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
