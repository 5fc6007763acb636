"""What a program can rely on: each command's options, and the signatures of the Python API.

To pin a new release, run this file in its checkout and save the output as COMMIT/surface.json.
"""

import inspect
import json
from argparse import ArgumentParser

import optree
from optree.cli import COMMANDS, module_of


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


def parameters(function):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def members():
    """Each public name and member, with its parameters if it can be called."""
    found = {}
    for name in optree.__all__:
        value = getattr(optree, name)
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        found[name] = None if is_error else parameters(value)
        if inspect.isclass(value) and not is_error:
            for member in {*dir(value), *getattr(value, "__dataclass_fields__", ())}:
                if not member.startswith("_"):
                    method = getattr(value, member, None)
                    plain = inspect.isfunction(method) or inspect.ismethod(method)
                    found[f"{name}.{member}"] = parameters(method) if plain else None
    return dict(sorted(found.items()))


if __name__ == "__main__":
    sections = {"options": options(), "members": members()}
    print(json.dumps(sections))
