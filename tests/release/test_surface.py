"""A program written against the release's docs still finds its options and Python names."""

import json
from pathlib import Path

import pytest

import optree
from tests.release import surface

RELEASES = sorted(Path(__file__).parent.glob("*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


def test_every_option_is_still_taken(released):
    today = surface.options()
    for command, options in released["options"].items():
        for flag, then in options.items():
            now, place = today[command][flag], f"{command} {flag}"
            assert now["default"] == then["default"], place
            assert now["values"] == then["values"] or now["values"] == "*", place
            assert then["required"] or not now["required"], place
            if now["choices"]:
                assert then["choices"], place
                assert set(then["choices"]) <= set(now["choices"]), place


def test_every_call_is_still_valid(released):
    assert set(released["names"]) <= set(optree.__all__)
    for name, then in released["calls"].items():
        now = surface.parameters(name)
        by_place = [p for p in then if p[1].startswith("POSITIONAL")]
        assert now[: len(by_place)] == by_place, name
        assert all(p in now for p in then), name
        added = [p for p in now if p not in then]
        assert all(default or kind.startswith("VAR") for _, kind, default in added), name
