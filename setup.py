"""Builds the extensions and ships trees/ as optree/trees. The rest is in pyproject.toml."""

import os
from glob import glob
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup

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
        options={"build_ext": {"parallel": True}},
    )
