import webbrowser

import pytest

from optree import Game, InputError, Node, Problem, Tree
from optree.cli import main
from optree.pages.strategy import strategy_page
from tests.pages.actions import sample


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample()[0].save("tree.json")


def test_the_page_is_written_and_opened(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    assert main(["page", "tree.json", "-o", "my page.html"]) == 0
    assert (tmp_path / "my page.html").read_text(encoding="utf-8") == sample()[1]
    assert opened == []
    assert main(["page", "tree.json", "--open", "--title", "Ours"]) == 0
    assert opened == [(tmp_path / "solver.html").as_uri()]
    assert "<h1>Ours</h1>" in (tmp_path / "solver.html").read_text(encoding="utf-8")


def test_the_shipped_tree_is_the_default(tmp_path):
    assert main(["page"]) == 0
    assert '"standing":"Best possible"' in (tmp_path / "solver.html").read_text(encoding="utf-8")


def test_the_options_choose_among_the_shipped_trees(tmp_path):
    assert main(["page", "--game", "wordle-nyt"]) == 0
    assert "tarse" in (tmp_path / "solver.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--start crane", "run `optree solve --start crane -o my-tree.json`"),
        ("missing.json", "cannot read missing.json"),
        ("tree.json -o tree.json", "it reads tree.json"),
        ("tree.json -o missing/page.html", "cannot write"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, capsys, tmp_path):
    assert main(["page", *arguments.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.name for path in tmp_path.iterdir()] == ["tree.json"]


def test_a_game_with_its_own_replies_is_refused():
    game = Game.from_function(["a", "b"], reply=lambda guess, answer: int(guess == answer))
    with pytest.raises(InputError, match="own reply function"):
        strategy_page(Tree(Problem(game), Node("a", {"0": Node("b")})))


def test_the_ladder_page_is_written(tmp_path):
    assert main(["ladder", "--page", "ladder.html", "words"]) == 0
    assert '"target":"words"' in (tmp_path / "ladder.html").read_text(encoding="utf-8")
