"""A tree as text in any format, chosen by name or by the name of a file."""

from collections.abc import Callable
from pathlib import Path

from optree.errors import InputError
from optree.formats import graphviz, leaderboard, markdown, olson, selby
from optree.io.files import FilePath
from optree.model.tree import Tree
from optree.stored import tree_file

RENDERERS: dict[str, Callable[[Tree], str]] = {
    "selby": selby.render,
    "csv": leaderboard.render,
    "olson": olson.render,
    "olson-js": lambda tree: olson.PREFIX + olson.render(tree),
    "dot": graphviz.render,
    "markdown": markdown.render,
    "optree": tree_file.render,
}
_SUFFIXES = {
    ".tree": "selby",
    ".csv": "csv",
    ".txt": "csv",
    ".json": "olson",
    ".js": "olson-js",
    ".dot": "dot",
    ".gv": "dot",
    ".md": "markdown",
}


def export_tree(tree: Tree, format: str) -> str:
    """The tree as the text of a file, in one of the formats of `optree export`."""
    if (format := format_named(format)) not in RENDERERS:
        raise InputError(f"unknown format {format!r:.40}: choose from {', '.join(RENDERERS)}")
    return RENDERERS[format](tree)


def format_named(name: str) -> str:
    """A format may also go by the ending of its files, as in `md`."""
    return _SUFFIXES.get(f".{name}", name) if name != "json" else name  # two formats are JSON


def format_for(path: FilePath | None) -> str:
    """The format that an export to `path` should have."""
    suffix = Path(path or "").suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(
            f"give --format ({', '.join(RENDERERS)}), "
            f"or -o with a name that ends in one of {' '.join(_SUFFIXES)}"
        )
    return _SUFFIXES[suffix]
