"""An exact solver for Wordle and games like it. The names below are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from optree.check.replay import check_tree as check_tree
    from optree.errors import InputError as InputError
    from optree.formats.reading import load_mix as load_mix
    from optree.formats.writing import export_tree as export_tree
    from optree.mixes.equilibrium.api import equilibrium as equilibrium
    from optree.model.problem import Problem as Problem
    from optree.model.result import Result as Result
    from optree.model.tree import Node as Node
    from optree.model.tree import Tree as Tree
    from optree.model.weights import Weights as Weights
    from optree.play.analysis import analyze as analyze
    from optree.play.player import Player as Player
    from optree.search.api import rank as rank
    from optree.search.api import solve as solve
    from optree.search.greedy.trees import greedy_tree as greedy_tree
    from optree.study.compare.api import compare as compare
    from optree.study.compare.frontier import frontier as frontier
    from optree.study.compare.plot import plot as plot
    from optree.study.opener_table import opener_table as opener_table
    from optree.study.regret import regrets as regrets
    from optree.study.score import score_tree as score_tree
    from optree.tables.table import Table as Table
    from optree.words.game import Game as Game

# Imported on first use, so that the player and the checker never load NumPy or the engine.
_HOMES = {
    "Game": "optree.words.game",
    "InputError": "optree.errors",
    "Node": "optree.model.tree",
    "Player": "optree.play.player",
    "Problem": "optree.model.problem",
    "Result": "optree.model.result",
    "Table": "optree.tables.table",
    "Tree": "optree.model.tree",
    "Weights": "optree.model.weights",
    "analyze": "optree.play.analysis",
    "check_tree": "optree.check.replay",
    "compare": "optree.study.compare.api",
    "equilibrium": "optree.mixes.equilibrium.api",
    "export_tree": "optree.formats.writing",
    "frontier": "optree.study.compare.frontier",
    "greedy_tree": "optree.search.greedy.trees",
    "load_mix": "optree.formats.reading",
    "opener_table": "optree.study.opener_table",
    "plot": "optree.study.compare.plot",
    "rank": "optree.search.api",
    "regrets": "optree.study.regret",
    "score_tree": "optree.study.score",
    "solve": "optree.search.api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'optree' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
