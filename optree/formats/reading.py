"""Reading a tree in any format. The content tells which, never the file's name."""

import re
from collections.abc import Callable
from pathlib import Path

from optree.errors import InputError
from optree.formats import leaderboard, olson, selby
from optree.formats.paths import UNKNOWN_FORMAT, past_rows, repeats_rows
from optree.io.display import counted
from optree.io.files import FilePath
from optree.io.text import note, read_text
from optree.mixes import mix_file
from optree.mixes.mix import Mix
from optree.mixes.replay import check_mix
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.model.walk import Visit
from optree.stored import tree_file
from optree.stored.strict_json import naming, parse_json
from optree.stored.tree_file import TreeFile
from optree.words.game import Game

LARGEST_FILE = 2**27
_PACKAGE = Path(__file__).parents[1]


def read_tree(path: FilePath, problem: Problem | None = None) -> Tree:
    """A tree from a file in any format, refused unless a replay finds it complete and legal.

    optree's own files record their problem. For the others it is `problem`, by default Wordle.
    """
    file = read_unchecked(path, lambda: problem or Problem())
    with naming(path):
        return file.believed()


def read_unchecked(path: FilePath, describe: Callable[[], Problem]) -> TreeFile:
    """What a file says. `describe` is called only if the file does not record its problem."""
    text = olson.as_json(read_text(path, LARGEST_FILE))
    record = mixed = None
    with naming(path):
        if not text.strip():
            raise InputError("the file is empty")
        if re.match(r"\s*digraph\b", text):
            raise InputError("a Graphviz drawing cannot be read back")
        if text.startswith("# Key: "):
            raise InputError("a key in Markdown cannot be read back")
        if re.match(r"\s*[{\[]", text) or '"guess":' in text or '"steps":' in text:
            record = parse_json(text)
            if isinstance(record, dict) and record.get("format") == mix_file.FORMAT:
                mixed = mix_file.parse(record)
            elif isinstance(record, dict) and "format" in record:
                return tree_file.parse(record)
            elif not isinstance(record, dict) or "map" not in record:
                raise InputError(UNKNOWN_FORMAT)
    if mixed:
        raise mix_file.HoldsMix(path, mixed)
    problem = describe()
    if not isinstance(problem.game, Game):
        raise InputError(f"{path} is not one of optree's own tree files, as a table's must be")
    with naming(path):
        if record:
            root = olson.parse(record, problem)
            if repeats_rows(root.guess, problem):
                root = past_rows(root, problem.after)
        else:
            root = (selby if selby.recognises(text) else leaderboard).parse(text, problem)
    return TreeFile(Tree(problem, _fitted(root, problem, path)))


def load_mix(path: FilePath) -> Mix:
    """The mix of trees that `equilibrium` saved, refused unless a replay bears the file out."""
    text = read_text(path, LARGEST_FILE)
    with naming(path):
        file = mix_file.parse(parse_json(text))
        if error := check_mix(*file).error:
            raise InputError(error)
    return file.mix


def shipped_tree(name: str = "solver") -> Path:
    """The file of a tree that comes with optree."""
    installed = _PACKAGE / "trees"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "trees"
    trees = {path.stem: path for path in folder.glob("*.json")}
    if name not in trees:
        names = ", ".join(sorted(trees)) or "none"
        raise InputError(f"no tree called {name!r} comes with optree (there are: {names})")
    return trees[name]


def _fitted(root: Node, problem: Problem, path: FilePath) -> Node:
    """The part of a tree that the problem reaches. It may be made for more answers or guesses."""
    dropped = 0

    def fit(visit: Visit) -> Node:
        nonlocal dropped
        if visit.guess not in problem.game.allowed:
            return visit.node
        dropped += len(visit.node.next) - len(visit.next)
        return Node(visit.guess, {reply: fit(child) for reply, child in visit.next.items()})

    root = fit(Tree(problem, root).visit())
    if dropped:
        branches = counted(dropped, "branch", "branches")
        note(f"{path}: ignored {branches} that no answer reaches within the game's guesses")
    return root
