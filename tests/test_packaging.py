"""An sdist of the tracked files, and the wheel made from it, give a whole and working optree."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true", reason="compiles everything, so runs only with CI=true"
)


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["OPTREE_CFLAGS"] = "-O0"  # compiles sooner, and all other tests run the optimised build
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the tracked files, so that no earlier build can fill a gap."""
    folder = tmp_path / "source"
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def wheel_from_sdist(source):
    """pip installs an sdist by building this wheel from it, so one compilation tries both."""
    run(sys.executable, "-m", "build", "--sdist", cwd=source)
    (sdist,) = source.glob("dist/*.tar.gz")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", sdist, cwd=source.parent)
    (wheel,) = source.parent.glob("*.whl")
    return wheel


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_the_package_installs_whole_and_runs(source, tmp_path):
    shipped = files_in(source / "optree") | {"trees" / name for name in files_in(source / "trees")}
    extensions = [f"optree._{path.stem}" for path in source.glob("ext/*/*.pyx")]
    python, optree = tmp_path / "env/bin/python", tmp_path / "env/bin/optree"
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-compile", wheel_from_sdist(source), cwd=tmp_path)
    shutil.rmtree(source)

    (installed,) = tmp_path.glob("env/lib/*/site-packages/optree")
    assert shipped - files_in(installed) == set()
    run(python, "-c", f"import {', '.join(extensions)}", cwd=tmp_path)

    result = json.loads(run(optree, "solve", "--start", "salet", "--json", cwd=tmp_path))
    assert (result["status"], result["cost"]) == ("optimal", 7920)
    for tree in ([], ["solver.json"]):
        game = run(optree, "play", *tree, "--answer", "crimp", cwd=tmp_path).lower()
        assert "salet" in game.replace(" ", "")
        assert "crimp" in game.replace(" ", "")
