import csv
import runpy
import sys
from pathlib import Path

import pandas as pd
import pytest

from optree import Game, InputError, Problem, Weights, compare, greedy_tree, plot
from optree.io.numbers import INF
from optree.study.compare.data import as_csv, as_json
from optree.study.compare.plot import check_plot, save_plot
from optree.study.compare.text import as_text

PROBLEM = Problem(
    Game.from_lists({"bumpy": 4, "dumpy": 1, "jumpy": "1/2"}, ["jibed"]), max_guesses=3
)


@pytest.fixture(scope="module")
def shown():
    hard = greedy_tree(PROBLEM.replace(mode="hard", weights=[1, 2, INF]))
    weights = [PROBLEM.weights, Weights([0, 0, 1, INF])]
    return compare(PROBLEM, trees={"=$x^$": hard}, weights=weights, frontier=2, jobs=1)


def test_text(shown):
    lines = {" ".join(line.split()) for line in as_text(shown).splitlines()}
    assert lines >= {
        "tree status scope opener mean worst 1 2 3 lost average in 3 0,0,1,inf 1,2,inf",
        "=$x^$ heuristic hard mode bumpy 1.3636 - 1 1 0 1 inf inf inf",
        "0,0,1,inf optimal normal mode jibed 2.0000 2 0 3 0 0 "
        + "2.0000 (+0.6364) 0% (best) 2.0000 (best)",
        "in hard mode, that of normal mode, for want of its own",
        "in normal mode, the proven optimum",
        "in normal mode, the best tree in the table; a cheaper one may exist",
        "in hard mode, nothing, since every such tree in the table costs inf",
        "=$x^$ average in 3 0 (0%) 2 (90.9%) 1 (9.1%)",
        "0.5 7.5 bumpy 1.3636 3 1 1 1 0",
        "These are exactly the corners of the convex hull of all trees that never lose;",
    }


def test_narrow_text_goes_on_below(shown):
    lines = as_text(shown, 72).split("In a mean")[0].splitlines()
    assert max(map(len, lines)) <= 72
    assert sum(line.startswith("tree ") for line in lines) == 2


def test_steep_costs_are_shown_by_their_leading_terms():
    shown = compare(PROBLEM, weights=["minimax", "average"], jobs=1)
    assert "100% on guess 2 (best)" in as_text(shown)
    assert "9.1% on guess 3 (+9.1%)" in shown._repr_mimebundle_()["text/html"]


def test_records_make_a_data_frame(shown):
    frame = pd.DataFrame(shown.records()).set_index("tree")
    assert frame["cost under average in 3"].tolist() == [INF, 7.5, 11]
    assert frame["regret under average in 3"].tolist() == [INF, 0, 3.5]
    assert pd.DataFrame(shown.frontier.records())["total"].tolist() == [7.5, 11]
    assert pd.DataFrame(shown.head_to_head)["slower_share"][0] == 1 / 11


def test_json(shown):
    record = as_json(shown)
    assert record["trees"][2]["regrets"] == {"average in 3": "7/2", "0,0,1,inf": 0, "1,2,inf": 0}
    assert [each["proven_by"] for each in record["objectives"]] == [
        "average in 3",
        "0,0,1,inf",
        None,
    ]
    assert record["trees"][2]["regrets_number"]["average in 3"] == 3.5
    assert record["trees"][0]["costs_number"]["1,2,inf"] is None
    assert record["trees"][1]["shares"] == [8 / 11, 2 / 11, 1 / 11, 0]
    corners = record["frontier"]["corners"]
    assert [(corner["total"], corner["late"]) for corner in corners] == [("15/2", "1/2"), (11, 0)]


def test_csv_is_one_table_in_which_names_stay_text(shown):
    rows = list(csv.DictReader(as_csv(shown).splitlines()))
    assert [row["tree"] for row in rows] == [
        *("'=$x^$", "average in 3", "0,0,1,inf"),
        *("frontier 1", "frontier 2"),
    ]
    assert rows[2]["regret under average in 3 (against the optimum)"] == "3.5"
    assert rows[0]["regret under 1,2,inf (against the best shown)"] == ""
    assert (rows[1]["faster than 0,0,1,inf"], rows[3]["more than 2"]) == ("1", "0.5")
    assert (
        float(rows[1]["share faster than 0,0,1,inf"]) == float(rows[3]["share won on 1"]) == 8 / 11
    )
    assert all(None not in row and None not in row.values() for row in rows)


@pytest.mark.parametrize(
    ("kind", "mark"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_plot_takes_any_name_as_text(tmp_path, shown, kind, mark):
    save_plot(shown, tmp_path / f"plot.{kind}")  # as mathtext, $x^$ is a syntax error
    assert [path.read_bytes()[: len(mark)] for path in tmp_path.iterdir()] == [mark]


def test_a_plot_shows_the_regrets_and_the_corners(shown):
    _, average, *_, duels, trade_off = plot(shown).axes
    assert [bar.get_width() for bar in average.patches] == [0, 0, 7 / 11]
    assert [label.get_text() for label in average.texts] == ["inf: 1 lost", "best", "+0.6364"]
    assert list(trade_off.lines[0].get_ydata()) == [100 / 11, 0]
    assert duels.texts[0].get_text() == "0%"
    assert len(plot(shown.frontier).axes) == 1


def test_a_figure_shows_itself_in_a_notebook_and_keeps_names_as_text(shown):
    assert plot(shown)._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="takes what compare, frontier or equilibrium returns"):
        plot(PROBLEM)


def test_a_failed_plot_keeps_the_old_file(tmp_path, shown, monkeypatch):
    (path := tmp_path / "plot.png").write_text("old")
    monkeypatch.setattr("optree.study.compare.plot._draw", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save_plot(shown, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_plot_that_cannot_be_made_is_refused_first(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="end the name with"):
        check_plot(tmp_path / "plot.txt")
    with pytest.raises(InputError, match="cannot write"):
        check_plot(tmp_path / "missing" / "plot.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match=r"optree-search\[plot\]"):
        check_plot(tmp_path / "plot.png")


def test_the_script_rewrites_only_its_block(tmp_path):
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts/make-comparison"))
    problem = PROBLEM.replace(weights="average", max_guesses=5)
    (page := tmp_path / "guide/page.md").parent.mkdir()
    page.write_text(f"top\n{script['BEGIN']}stale{script['END']}\nend\n")
    script["rewrite"](page, problem)
    text = page.read_text()
    assert (text[:4], text[-5:], "stale" in text) == ("top\n", "\nend\n", False)
    assert "| `minimax` | 2.0000 (+0.6364) | **100% on guess 2** | **0%** |" in text
    assert (page.parent / script["IMAGE"]).exists()
    page.write_text("no marks")
    with pytest.raises(InputError, match="has no block"):
        script["rewrite"](page, problem)
