"""What a program can rely on: each command's options, and the calls that the docs show.

To pin a new release, list its docs' calls here, run this file with that release's Python, and save
the output as COMMIT/surface.json. Attributes and results are pinned by transcript.py.
"""

import inspect
import json
from argparse import ArgumentParser
from operator import attrgetter

import optree
from optree.cli import COMMANDS, module_of

CALLS = """
    solve rank opener_table greedy_tree check_tree regrets score_tree compare frontier plot
    export_tree analyze equilibrium load_mix
    Problem Problem.replace Problem.at Game.named Game.from_lists Game.from_function Game.from_table
    Table.from_csv Table.from_dataframe Table.from_records Table.from_objects Result.records
    Tree.load Tree.save Tree.path Tree.verdict Tree.visit Tree.walk Tree.records
    Player Player.play Player.undo Player.correct
"""
UNDOCUMENTED = {("check_tree", "cost"), ("Player", "time_limit")}  # parameters


def options():
    """For each command, how many values each option takes, its default and its choices."""
    found = {}
    for name in (name for group in COMMANDS.values() for name in group):
        parser = ArgumentParser(add_help=False)
        module_of(name).configure(parser)
        found[name] = {
            flag: {
                "values": action.nargs,
                "required": action.required,
                "default": parser.get_default(action.dest),
                "choices": action.choices and list(action.choices),
            }
            for action in parser._actions
            for flag in action.option_strings or [action.dest]
        }
    return found


def parameters(name):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(attrgetter(name)(optree)).parameters.values()
    ]


def _lines(items, indent):
    return "{" + ",".join(f"\n{indent}{json.dumps(key)}: {text}" for key, text in items) + "}"


if __name__ == "__main__":
    commands = [
        (name, _lines(((flag, json.dumps(facts)) for flag, facts in flags.items()), "   "))
        for name, flags in options().items()
    ]
    calls = [
        (name, json.dumps([p for p in parameters(name) if (name, p[0]) not in UNDOCUMENTED]))
        for name in CALLS.split()
    ]
    parts = {"names": json.dumps(optree.__all__), "options": _lines(commands, "  ")}
    print(_lines((parts | {"calls": _lines(calls, "  ")}).items(), " "))
