"""Builds the extensions and ships trees/ as optree/trees. The rest is in pyproject.toml."""

import os
import subprocess
import sys
import sysconfig
from glob import glob
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext

LAST_FLAGS = os.environ.get("OPTREE_CFLAGS", "").split()  # unlike CFLAGS, these override ours

SAME_ROUNDING = "-ffp-contract=off"  # so that a search makes the same choices on every processor

SHARED = ["ext/kernels"]  # folders of C headers


def extension(source: str, *c_sources: str, shared: list[str] = SHARED) -> Extension:
    """ext/FOLDER/NAME.pyx as optree._NAME. No -march: the kernels are chosen at run time."""
    folders = [str(Path(source).parent), *shared]
    return Extension(
        f"optree._{Path(source).stem}",
        [source, *c_sources],
        include_dirs=folders,
        depends=[header for folder in folders for header in glob(f"{folder}/*.h")],
        extra_compile_args=["-O3", "-g0", SAME_ROUNDING, *LAST_FLAGS],
    )


class BuildWithZig(build_ext):
    """For Windows, whose own compiler lacks 128-bit integers and vector types. Zig's is Clang."""

    def build_extension(self, ext: Extension) -> None:
        library = Path(self.get_ext_fullpath(ext.name))
        library.parent.mkdir(parents=True, exist_ok=True)
        Path(self.build_temp).mkdir(parents=True, exist_ok=True)
        # Given a target, Zig compiles for every processor of that kind, and not just for this one.
        processor = {"win-amd64": "x86_64", "win-arm64": "aarch64"}.get(sysconfig.get_platform())
        if processor is None:
            sys.exit("optree needs a 64-bit Python")
        command = [sys.executable, "-m", "ziglang", "cc", "-target", f"{processor}-windows-gnu"]
        # Python's own flags have -fwrapv elsewhere, and its headers define MS_WIN64 only for MSVC.
        command += ["-shared", "-s", "-fwrapv", "-DNDEBUG", "-DMS_WIN64=", *ext.extra_compile_args]
        command += [f"-I{folder}" for folder in [*ext.include_dirs, *self.include_dirs]]
        version = sysconfig.get_config_var("py_version_nodot")
        python = Path(sys.base_prefix, "libs", f"python{version}.lib")
        # The linker leaves files beside the library, which must stay out of the package.
        draft = Path(self.build_temp, library.name)
        subprocess.run([*command, *ext.sources, python, "-o", draft], check=True)
        self.copy_file(str(draft), str(library))


# Cython's own support for arrays and functions, compiled once for all the extensions.
RUNTIME = Extension("optree._runtime", ["_runtime.c"], extra_compile_args=["-O1", "-g0"])

EXTENSIONS = [  # the slowest to compile first, so that the cores finish together
    extension("ext/words/engine.pyx"),
    extension("ext/kernels/table.pyx", "ext/kernels/kernels.c"),
    extension("ext/tables/table_engine.pyx"),
    extension("ext/proof/prover.pyx"),
    extension("ext/words/traps.pyx"),
    extension("ext/kernels/pairs.pyx", shared=[]),
    extension("ext/kernels/splits.pyx", shared=[]),
    extension("ext/search/halting.pyx", shared=[]),
    extension("ext/verify/recount.pyx", shared=[]),
]

PACKAGES = find_namespace_packages(include=["optree*"], exclude=["*__pycache__"])

if __name__ == "__main__":  # Cython's processes may import this file
    setup(
        packages=[*PACKAGES, "optree.trees"],
        package_dir={"optree.trees": "trees"},
        ext_modules=cythonize(
            [*EXTENSIONS, RUNTIME],
            nthreads=len(EXTENSIONS),
            shared_utility_qualified_name=RUNTIME.name,
            build_dir="build",
            include_path=["ext"],
            compiler_directives={"boundscheck": False, "wraparound": False, "cdivision": True},
        ),
        cmdclass={"build_ext": BuildWithZig} if sys.platform == "win32" else {},
        options={"build_ext": {"parallel": True}},
    )
