import json

import pytest

from optree.cli import main


def rank(options, capsys):
    status = main(["rank", "--by", "remaining", *options.split()])
    out, err = capsys.readouterr()
    return status, out or err


def test_named_words(capsys):
    status, out = rank("salet ROATE", capsys)
    assert status == 0
    assert [line.split()[:3] for line in out.splitlines()[1:]] == [
        ["roate", "2.6101%", "60.425"],
        ["salet", "3.0787%", "71.272"],
    ]


def test_pairs_as_json(capsys):
    status, out = rank("--pairs soare --top 2 --json --jobs 1", capsys)
    result = json.loads(out)
    assert (status, result["complete"], len(result["ranking"])) == (0, True, 2)
    assert result["ranking"][0]["guess"] == "soare,clint"
    assert result["ranking"][0]["exact_share"] == "2023/1071845"


def test_csv_has_the_usual_ten(capsys):
    status, out = rank("--game mastermind --csv", capsys)
    lines = out.splitlines()
    assert (status, lines[0], len(lines)) == (0, "guess,share,remaining,groups,largest", 11)
    assert lines[1].startswith("1123,")


def test_a_ranking_cut_short_says_so(capsys):
    assert "Stopped early" in rank("--game mini-nerdle --pairs --time-limit 0", capsys)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--pairs --mode strict", "strict mode forbids"),
        ("crony --mode hard --after salet:GBBBB", "hard mode forbids crony"),
        ("crony --start salet", "only one"),
        ("--pairs --jobs 0", "1 or more"),
        ("--pairs --time-limit nan", "0 or more seconds"),
        ("--pairs --checkpoint saved", "runs none"),
        ("zzzzz", "not an allowed guess"),
    ],
)
def test_bad_input(options, message, capsys):
    status, err = rank(options, capsys)
    assert status == 2
    assert message in err
