"""`optree games` and `optree words`."""

import json

import pytest

from optree.cli import main
from optree.words.builtin.catalogue import NAMES


def test_games(capsys):
    assert main(["games"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [row[0] for row in rows[1 : len(NAMES) + 1]] == list(NAMES)
    assert ["mastermind", "1,296", "1,296", "10", "normal", "strict"] in [row[:6] for row in rows]
    assert main(["games", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"][0]["answers"] == 2315


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one").write_text("bake\nbakes\nParis\n=cmd!\n")
    (tmp_path / "two").write_text("rebut\ncigar\nbaked\n")
    (tmp_path / "block").write_text("rebut\nfar too long\n")
    return tmp_path


def test_words_reports_each_filter(files, capsys):
    filters = ["--no-proper-nouns", "--no-plurals", "--no-past-tenses", "--block", "block"]
    assert main(["words", "one", "two", *filters, "--dropped", "dropped.csv"]) == 0
    out, err = capsys.readouterr()
    assert out == "cigar\n"
    assert [" ".join(line.split()) for line in err.splitlines()] == [
        "read 7",
        "- other lengths 1 bake",
        "- other characters 1 =cmd!",
        "- proper nouns 1 paris",
        "- plurals 1 bakes",
        "- past tenses 1 baked",
        "- blocked 1 rebut",
        "kept 1",
    ]
    assert "\n'=cmd!,other characters\nparis,proper nouns\n" in (files / "dropped.csv").read_text()


def test_words_writes_a_file(files, capsys):
    assert main(["words", "one", "--length", "4", "-o", "list"]) == 0
    assert (files / "list").read_text() == "bake\n"
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("one --length 9", "no word is left (dropped: other lengths 4"),
        ("one --length 12", "1 to 11 letters"),
        ("nowhere", "cannot read nowhere"),
    ],
)
def test_words_with_bad_input_writes_nothing(options, message, files, capsys):
    assert main(["words", *options.split(), "-o", "list"]) == 2
    assert message in capsys.readouterr().err
    assert not (files / "list").exists()
