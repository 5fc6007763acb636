"""The checkout's own environment, .venv, on any system.

This runs on whichever Python 3 the user has, if only to find a newer one, so it uses no new syntax.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ON_WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if ON_WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if ON_WINDOWS else "python")

_STAMPS = VENV / "installed"
_LOG = VENV / "install.log"
_LOG_LINES_SHOWN = 20
_OTHER_PYTHONS = ["python3.14", "python3.13", "python3.12", "python3.11", "python", "py"]
_IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"
_HAS_HEADERS = "import os, sysconfig; os.stat(sysconfig.get_path('include') + '/Python.h')"
_IMPORTS = "import joblib, rich.table, tqdm, optree.cli.solving.solve, optree.search.api"


def set_up(extra: str = "") -> None:
    """Install optree in .venv, with an `extra` of pyproject.toml, unless that is up to date."""
    stamp, stamp_file = _stamp(), _STAMPS / (extra or "base")
    is_built = PYTHON.exists() and any(ROOT.glob("optree/_engine.*.[sp][oy]*"))  # .so or .pyd
    if is_built and stamp_file.exists() and stamp_file.read_text() == stamp:
        return
    if not _succeeds(PYTHON, "-m", "pip", "--version"):
        _make_environment()
    if not ON_WINDOWS:  # there pip fetches the compiler, and Python always has its headers
        _require_compiler()

    print("Building optree and installing it in .venv. This takes a few minutes.", file=sys.stderr)
    shutil.rmtree(_STAMPS, ignore_errors=True)
    _install(extra)
    _STAMPS.mkdir()
    for file in _STAMPS / "base", stamp_file:
        file.write_text(stamp)


def hand_over(*command: str | Path) -> NoReturn:
    """Run `command` in place of this program."""
    if not ON_WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits. The console sends Ctrl-C to both.
    for number in signal.SIGINT, signal.SIGBREAK:
        signal.signal(number, signal.SIG_IGN)
    sys.exit(subprocess.call(command))


def _stamp() -> str:
    """The install is editable, so it goes stale only when these change or the checkout moves."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in sorted([*ROOT.glob("ext/**/*.*"), ROOT / "pyproject.toml", ROOT / "setup.py"]):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def _make_environment() -> None:
    chosen = os.environ.get("PYTHON")
    names = [chosen] if chosen else [sys.executable, *_OTHER_PYTHONS]
    python = next((name for name in names if _succeeds(name, "-c", _IS_NEW_ENOUGH)), None)
    if python is None:
        _fail("found no Python 3.11 or later: install one, or name it in PYTHON")
    if subprocess.call([python, "-m", "venv", "--clear", VENV], stdout=subprocess.DEVNULL):
        _fail(f"{python} cannot make a virtual environment (on Debian: apt install python3-venv)")


def _require_compiler() -> None:
    compiler = os.environ.get("CC") or "cc"
    if not shutil.which(compiler.split()[0]):
        advice = "Debian: apt install gcc; macOS: xcode-select --install"
        _fail(f"found no C compiler, {compiler} ({advice})")
    if not _succeeds(PYTHON, "-c", _HAS_HEADERS):
        _fail("Python's headers are missing (on Debian: apt install python3-dev)")


def _install(extra: str) -> None:
    variables = dict(os.environ)
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    if not extra:  # byte-compiling whole packages takes seconds, and a search imports little
        variables["PIP_COMPILE"] = "false"
    target = f".[{extra}]" if extra else "."
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", target]
    with _LOG.open("wb") as log:
        try:
            failed = subprocess.call(pip, cwd=ROOT, env=variables, stdout=log, stderr=log)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
    if failed:
        lines = _LOG.read_text(errors="replace").splitlines()
        print(*lines[-_LOG_LINES_SHOWN:], sep="\n", file=sys.stderr)
        _fail(f"the install failed: the whole log is in {_LOG}")
    if subprocess.call([PYTHON, "-c", _IMPORTS], cwd=ROOT, env=variables):
        _fail("optree was installed, but cannot be imported")


def _succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:  # there is no such program
        return False


def _fail(message: str) -> NoReturn:
    print(f"set-up: {message}", file=sys.stderr)
    sys.exit(2)
