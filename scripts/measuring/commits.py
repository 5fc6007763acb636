"""Builds another commit of this repository beside the checkout."""

import compileall
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from measuring.processes import Failure
from optree import InputError

ROOT = Path(__file__).parents[2]


def full_hash(commit: str) -> str:
    command = ["git", "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if found.returncode:
        raise InputError(f"{commit!r} is not a commit of this repository")
    return found.stdout.strip()


def unpack(commit: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    archive = _run("git", "archive", commit, folder=ROOT)
    _run("tar", "-x", folder=folder, given=archive)


def built(commit: str) -> Path:
    """A folder for PYTHONPATH, which is kept for the next run."""
    folder = ROOT / "build/commits" / full_hash(commit)
    if not (folder / "built").exists():
        print(f"Building {commit} in {folder}.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        unpack(folder.name, folder)
        _run(sys.executable, "setup.py", "build_ext", "--inplace", folder=folder)
        compileall.compile_dir(folder / "optree", quiet=2)
        (folder / "built").touch()
    return folder


def state_of_the_code() -> str:
    """Changes whenever the sources do, whether or not they are committed."""
    committed = _run("git", "rev-parse", "HEAD:optree", "HEAD:ext", folder=ROOT)
    changes = _run("git", "diff", "HEAD", "--", "optree", "ext", folder=ROOT)
    return hashlib.sha256(committed + changes).hexdigest()


def _run(*command: str, folder: Path, given: bytes = b"") -> bytes:
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Failure(f"{' '.join(command)} failed in {folder}: {reason}")
    return done.stdout
