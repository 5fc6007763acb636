import random

import pytest

from optree.errors import InputError
from optree.io.text import read_text

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "letters",
    ["abcéèàçñ", "абвгдеж", "אבגדהם", "01+-*/=", "कखगािी", "aıİşğü", "⬛🟨🟩a"],
)
def test_unicode_is_read_however_little_it_is_like_prose(tmp_path, letters, encoding):
    rng = random.Random(1)
    for count in [1, 2, 3, 10, 100] * 4:
        text = "\n".join("".join(rng.choices(letters, k=5)) for _ in range(count))
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "file", 2**20) == text


@pytest.mark.parametrize("end", [b"", b"3"])
def test_a_stray_nul_byte_is_not_taken_for_utf_16(tmp_path, end):
    data = b"name,legs\nant,6\nbee,6\ncat,4" + end + b"\n"
    for place in range(len(data) + 1):
        (tmp_path / "file").write_bytes(data[:place] + b"\0" + data[place:])
        line = data[:place].count(b"\n") + 1
        with pytest.raises(InputError, match=f"line {line} has a NUL byte"):
            read_text(tmp_path / "file", 2**20)


@pytest.mark.parametrize("text", ["GÜNEŞ, ÇIÇEK, IŞIK", "name,a,b\nr0,✓,✓\nr1,½,\n"])
def test_valid_utf_8_is_never_taken_for_a_code_page(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    assert read_text(tmp_path / "file", 2**20) == text


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("имя;лапы;летает\nкошка;4;нет\nворона;2;да\n", "1251"),
        ("слово\nкнига\n", "1251"),
        ("perro\nseñor\n", "1252"),
        ("Größe;Farbe\ngroß;grün\n", "1252"),
    ],
)
def test_a_code_page_is_read_and_named(tmp_path, text, page):
    (tmp_path / "file").write_bytes(text.encode(f"cp{page}"))
    with pytest.warns(UserWarning, match=f"Windows-{page}"):
        assert read_text(tmp_path / "file", 2**20) == text
