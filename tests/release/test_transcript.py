"""Each release's stored files still open, and its commands still give its statuses and fields."""

import copy
import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from tests.release.breaks import BREAKS
from tests.release.transcript import INPUTS, run

CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/transcript.jsonl"))
EXCHANGES = [
    pytest.param(release, exchange, id=f"{release.name} {exchange['command']}")
    for release in RELEASES
    for exchange in map(json.loads, (release / "transcript.jsonl").read_text().splitlines())
]
# Measurements, and sentences for people. They keep their types.
FREE = {"seconds", "nodes", "error", "statement", "description", "rounds"}


def differences(then, now, place="output"):
    """Where a program that read `then` would be misled by `now`, which may have more fields."""
    if type(now) is not type(then):
        yield f"{place} was {then!r}, and is {now!r}"
    elif isinstance(then, dict):
        for name, value in then.items():
            if name not in now:
                yield f"{place}.{name} is missing"
            elif name not in FREE or type(now[name]) is not type(value):
                yield from differences(value, now[name], f"{place}.{name}")
    elif isinstance(then, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif now != then:
        yield f"{place} was {then!r}, and is {now!r}"


def comparable(exchange):
    """Games by their names and cells by their places, so that more of either may follow."""
    exchange = copy.deepcopy(exchange)
    record = exchange.get("json") or {}
    if "csv" in exchange:
        exchange["csv"] = [dict(enumerate(row)) for row in csv.reader(exchange["csv"].splitlines())]
    if "games" in record:
        record["games"] = {game["name"]: game for game in record["games"]}
    for corner in (record.get("frontier") or {}).get("corners", ()):
        corner["opener"] = type(corner["opener"])  # any of the trees at a corner may stand for it
    return exchange


@pytest.mark.filterwarnings("ignore::UserWarning")  # notes are sentences for people too
@pytest.mark.parametrize(("release", "then"), EXCHANGES)
def test_a_command_answers_as_it_did(release, then, tmp_path, monkeypatch):
    shutil.copytree(release / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    command = then["command"]

    def changes(answer):
        return list(differences(comparable(then), comparable({"command": command, **answer})))

    now = run(command)
    if broken := BREAKS.get(command):
        assert changes(now), "this is no break any more"
        assert now["exit"] == broken.exit
        assert broken.upgrade_step in " ".join(CHANGELOG.read_text().split())
        assert not broken.same_as or changes(run(broken.same_as)) == []
    else:
        assert changes(now) == [], "if this is on purpose, name it in breaks.py"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_stored_file_is_opened(release):
    lines = (release / "transcript.jsonl").read_text().splitlines()
    commands = " ".join(json.loads(line)["command"] for line in lines)
    named = set(re.findall(r"[\w.-]+", commands))
    assert {path.name for path in (release / "files").iterdir()} - named <= INPUTS.keys()


@pytest.mark.parametrize(
    "now",
    [
        {"rows": [{"cost": 7}]},
        {"rows": [{"cost": 8}], "nodes": 1},
        {"rows": [{"cost": 7.0}], "nodes": 1},
        {"rows": [{"total": 7}], "nodes": 1},
        {"rows": [], "nodes": 1},
        {"rows": [{"cost": 7}], "nodes": "1"},
    ],
)
def test_a_lost_or_changed_field_is_noticed(now):
    then = {"rows": [{"cost": 7}], "nodes": 5}
    assert not list(differences(then, {"rows": [{"cost": 7, "new": 0}], "nodes": 1}))
    assert len(list(differences(then, now))) == 1
