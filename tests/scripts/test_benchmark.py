"""scripts/benchmark on a tiny row, with a few lines of Python in place of the other solvers."""

import json
import re
import sys
from importlib import import_module

import pytest

from tests.systems import ON_WINDOWS

WORDS = "fight\nlight\nnight\n"  # Each guess leaves the others together, so the least cost is 6.


@pytest.fixture
def benchmark(script, tmp_path, monkeypatch):
    """Returns the exit status, the rows that were printed, and the errors."""
    if ON_WINDOWS:
        pytest.skip("Windows has no wait4, by which the benchmark learns what a process has used")
    rows, commits = import_module("measuring.rows"), import_module("measuring.commits")
    tiny = rows.Row(
        "tiny", "--answers {tiny.txt}", 60, "selby -t {tiny.txt} --of 102", headline=True
    )
    monkeypatch.setattr(rows, "ROWS", (tiny,))
    monkeypatch.setattr(commits, "ROOT", tmp_path)
    monkeypatch.setattr(commits, "state_of_the_code", lambda: "one")
    (tmp_path / "tiny.txt").write_text(WORDS)

    def benchmark(*arguments):
        status, output, errors = script("benchmark", "--inputs", tmp_path, *arguments)
        table = [line[2:-2].split(" | ") for line in output.splitlines() if "|" in line]
        return status, [dict(zip(table[0], row, strict=True)) for row in table[2:]], errors

    return benchmark


@pytest.fixture
def selby(tmp_path):
    def selby(code):
        (peer := tmp_path / "peer").write_text(f"#!{sys.executable}\n{code}\n")
        peer.chmod(0o755)
        return f"--peer=selby={peer}"

    return selby


def claiming(cost):
    """The first opener takes 1,000 seconds by the peer's own clock, and the second 10."""
    lines = f"First guess fight = {cost} 0 / 2 CPU = 1000\nFirst guess light >= 1 1 / 2 CPU = 1010"
    return f"print({lines!r})"


def test_a_run_resumes_and_writes_both_pages(benchmark, selby, tmp_path, monkeypatch):
    markdown = import_module("measuring.markdown")
    pages = tmp_path / "README.md", tmp_path / "docs/benchmark.md"
    pages[1].parent.mkdir()
    for page in pages:
        page.write_text(f"top\n{markdown.BEGIN}stale{markdown.END}\nend\n")
    _, (row,), _ = benchmark(selby(claiming(6)))
    assert (row["cost"], row["peer's time"]) == ("6", "selby: 1,000 s, **extrapolated**")

    assert benchmark(selby("exit(3)"), "--resume", "--write")[:2] == (0, [row])
    for text in (page.read_text() for page in pages):
        assert (text[:4], text[-4:], "stale" in text) == ("top\n", "end\n", False)
        assert f"| {row['time']} |" in text

    monkeypatch.setattr(import_module("measuring.commits"), "state_of_the_code", lambda: "another")
    assert "other code" in benchmark("--resume")[2]


def test_a_row_may_run_again_with_time_to_spare(benchmark, monkeypatch):
    rows = import_module("measuring.rows")
    monkeypatch.setattr(rows, "ROWS", (rows.Row("tiny", "--answers {tiny.txt}", 60, allowed=50),))
    status, (row,), _ = benchmark()
    assert status == 0
    assert re.fullmatch(r"6, in \d+% of its time with no limit", row["cost"])


@pytest.mark.parametrize(
    ("code", "message"),
    [(claiming(7), "costs differ"), ("print('hello')", "no cost"), ("exit(3)", "status 3")],
)
def test_a_peer_that_disagrees_or_fails_stops_the_benchmark(benchmark, selby, code, message):
    status, rows, errors = benchmark(selby(code))
    assert (status, rows, message in errors) == (1, [], True)


@pytest.mark.parametrize(
    ("status", "cost", "message"),
    [("optimal", 6, ""), ("optimal", 7, "costs differ"), ("feasible", 6, "ended feasible")],
)
def test_another_build_must_prove_the_same_cost(benchmark, tmp_path, status, cost, message):
    (package := tmp_path / "other/optree").mkdir(parents=True)
    report = json.dumps({"status": status, "cost": cost, "worst_case": 3})
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text(f"print({report!r})")
    status, rows, errors = benchmark("--against", package.parent)
    assert (status, [row["its cost"] for row in rows]) == ((1, []) if message else (0, ["6"]))
    assert message in errors


@pytest.mark.parametrize(
    ("ours", "other", "ratio"),
    [(2, 60, "30x"), (2, None, "over 50x"), (None, 50, "under 0.50x"), (None, None, "")],
)
def test_a_killed_run_gives_only_a_bound(ours, other, ratio):
    runs, timed = import_module("measuring.runs"), import_module("measuring.processes").Timed
    both = [
        runs.Outcome(cpu and 7, "", timed("", 0, 0, not cpu, cpu or 100)) for cpu in (ours, other)
    ]
    assert runs.speed_ratio(runs.Row("name", "", 100), *both) == ratio


def test_the_rows_have_distinct_names_and_known_peers():
    rows, peers = import_module("measuring.rows").ROWS, import_module("measuring.peers").PEERS
    assert len({row.name for row in rows}) == len(rows)
    assert {row.peer.split()[0] for row in rows if row.peer} == peers.keys()


@pytest.mark.parametrize(
    "arguments",
    [
        "nothing",
        "large",
        "--peer selby=.",
        "--peer nobody",
        "--limit 0",
        "--inputs no-such-folder",
        "--side-by-side",
        "--scaling --write",
        "--rules wordle",
        "--against no-such-commit wordle",
    ],
)
def test_bad_arguments_are_refused_before_any_run(script, arguments):
    status, output, errors = script("benchmark", *arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
