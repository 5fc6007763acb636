"""A Windows Python under Wine, with a copy of the checkout. It needs wine64 and micromamba.

Everything is kept for the next time in OPTREE_WINE, by default ~/.cache/optree-wine.
"""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
import threading
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platforms import relay
from platforms.environment import ROOT

HOME = Path(os.environ.get("OPTREE_WINE") or Path.home() / ".cache/optree-wine").resolve()
PYTHON = HOME / "python/python.exe"
CLONE = HOME / "clone"
_PREFIX = HOME / "prefix"
_RANDOM_BYTES = _PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
_TOOLS = HOME / "tools"  # a Linux environment
_WINE_SETTINGS = {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    # NumPy needs Microsoft's C library, which comes with this Python. Nothing needs Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
}


@contextmanager
def windows() -> Iterator[None]:
    """In this block `wine PYTHON` works, and so does the compiler that optree's build asks for."""
    for program in "wine", "micromamba":
        if not shutil.which(program):
            sys.exit(f"{program} is missing: see Platforms in docs/development.md")
    os.environ.update(_WINE_SETTINGS)
    _write_through_pipes()
    if not PYTHON.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON.parent]
        run(*create, "--platform", "win-64", "--channel", "conda-forge", "python=3.11")
    if not _PREFIX.exists():
        run("wine", "winecfg", "-v", "win10")

    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]
    (needed,) = (line.partition(";")[0] for line in build["requires"] if line.startswith("zig"))
    zig = [str(linux_tools(needed)), "-m", "ziglang"]
    if not _RANDOM_BYTES.exists():
        source = Path(__file__).with_name("random_bytes.c")
        command = [*zig, "cc", "-target", "x86_64-windows-gnu", "-shared", "-s", "-O3"]
        run(*command, source, "-ladvapi32", "-o", _RANDOM_BYTES)
    with tempfile.TemporaryDirectory() as name:
        folder, stop = Path(name), threading.Event()
        _write_relay_wheel(folder, subprocess.check_output([*zig, "version"], text=True).strip())
        os.environ["PIP_FIND_LINKS"] = os.environ[relay.FOLDER_VARIABLE] = on_windows(folder)
        server = threading.Thread(
            target=relay.serve, args=(folder, zig, _PREFIX / "dosdevices", stop)
        )
        server.start()
        try:
            yield
        finally:
            stop.set()
            server.join()


def on_windows(path: Path) -> str:
    return f"Z:{path}"


def linux_tools(*requirements: str) -> Path:
    """A Linux Python that has these packages."""
    python = _TOOLS / "bin/python"
    if not python.exists():
        run(sys.executable, "-m", "venv", _TOOLS)
    run(python, "-m", "pip", "install", "--quiet", *requirements)
    return python


def update_clone() -> None:
    """The files keep their times, so that Cython translates only what has changed."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    names = {name for name in listed if (ROOT / name).is_file()}
    record = HOME / "cloned.txt"
    for name in set(record.read_text().splitlines() if record.exists() else []) - names:
        (CLONE / name).unlink(missing_ok=True)
    for name in names:
        (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, CLONE / name)
    record.write_text("\n".join(names))


def run(*command: str | Path, folder: Path | None = None) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit(f"failed: {' '.join(map(str, command))}")


def _write_relay_wheel(folder: Path, zig_version: str) -> None:
    """pip prefers a version with a local label, here +wine, to the same one without."""
    version = f"{zig_version}+wine"
    info = f"ziglang-{version}.dist-info"
    with zipfile.ZipFile(folder / f"ziglang-{version}-py3-none-any.whl", "w") as wheel:
        wheel.write(relay.__file__, "ziglang.py")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: ziglang\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")


def _write_through_pipes() -> None:
    """Under Wine, Python fails to start if its output goes straight to a Linux file."""
    for number in 1, 2:
        if stat.S_ISREG(os.fstat(number).st_mode):
            reading, writing = os.pipe()
            subprocess.Popen(["cat"], stdin=reading, stdout=number, start_new_session=True)
            os.dup2(writing, number)
