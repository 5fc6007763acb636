"""The C files of this folder, as libraries."""

import ctypes
import os
import shlex
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.systems import ON_WINDOWS


@cache
def compiled(name, *include):
    command = [*compiler(), "-O2", "-shared", *(f"-I{folder}" for folder in include)]
    # Windows does not delete a library that is loaded.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = Path(folder, "library.dll" if ON_WINDOWS else "library.so")
        subprocess.run([*command, "-o", library, Path(__file__).with_name(name)], check=True)
        return ctypes.CDLL(str(library))


def compiler():
    if not ON_WINDOWS:
        return [*shlex.split(os.environ.get("CC", "cc")), "-fPIC"]
    processor = "aarch64" if "ARM64" in sys.version else "x86_64"
    return [sys.executable, "-m", "ziglang", "cc", "-target", f"{processor}-windows-gnu"]
