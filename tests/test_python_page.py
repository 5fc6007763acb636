"""The examples of docs/reference/python.md print what their comments say."""

import re
from pathlib import Path

import optree

PAGE = (Path(__file__).parents[1] / "docs/reference/python.md").read_text()


def test_the_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


def test_every_public_name_is_listed():
    assert [name for name in optree.__all__ if not re.search(rf"`{name}\b", PAGE)] == []
