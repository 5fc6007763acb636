import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from optree import InputError
from optree.io.files import read_bytes, replacing, require_writable, write_text
from tests.systems import ON_WINDOWS, not_on_windows, symlink


def test_reading_stops_at_the_limit(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"x" * 2**20)
    assert len(read_bytes(path, 2**20)) == 2**20
    path.write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        read_bytes(path, 2**20)


@pytest.mark.parametrize("name", ["missing", "."])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(InputError, match=re.escape(f"cannot read {tmp_path}")):
        read_bytes(tmp_path / name, 10)


@pytest.mark.parametrize("name", ["missing/file", ".", "x" * 300])
def test_an_unwritable_path_is_found_early(tmp_path, name):
    with pytest.raises(InputError, match="cannot write"):
        require_writable(tmp_path / name)


@pytest.mark.skipif(not ON_WINDOWS, reason="other systems allow a colon")
def test_a_name_that_windows_would_misread_is_refused(tmp_path):
    with pytest.raises(InputError, match="allows no :"):
        require_writable(tmp_path / "mastermind:4x6.json")
    assert not list(tmp_path.iterdir())


def test_asking_leaves_nothing_behind(tmp_path):
    require_writable(tmp_path / "file")
    assert not list(tmp_path.iterdir())


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    write_text(path, "señor")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:  # noqa: PT012
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == "señor".encode()
    assert list(tmp_path.iterdir()) == [path]


@not_on_windows("modes such as 0o600")
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    symlink(target, link)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_file_that_another_program_is_reading_is_replaced(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with path.open() as reader:
        threading.Timer(0.05, reader.close).start()  # Windows has to wait for that
        write_text(path, "new")
    assert path.read_text() == "new"


def test_the_null_device_is_written_to():
    require_writable(os.devnull)
    write_text(os.devnull, "lost")
    assert read_bytes(os.devnull, 10) == b""


@not_on_windows("pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "through")
        assert reader.read() == b"through"
    assert pipe.is_fifo()


def test_threads_that_save_to_one_path_each_write_a_whole_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    path, texts = tmp_path / "file", [letter * 100_000 for letter in "abcd"]

    def save(text):
        require_writable(path)  # it must not take another thread's draft for a stale one
        write_text(path, text)
        with suppress(PermissionError):  # Windows opens no file while it is being renamed
            return path.read_text()
        return None

    with ThreadPoolExecutor(4) as threads:
        read = set(threads.map(save, texts * 50)) - {None}
    assert read
    assert read <= set(texts)
    assert os.listdir(tmp_path) == ["file"]
