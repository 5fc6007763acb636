"""Builds the extensions and ships trees/ as optree/trees. The rest is in pyproject.toml."""

from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup


def extension(name: str, *c_sources: str) -> Extension:
    """ext/NAME.pyx as optree._NAME. No -march: the kernels are chosen at run time."""
    return Extension(
        f"optree._{name}",
        [f"ext/{name}.pyx", *c_sources],
        include_dirs=["ext"],
        depends=glob("ext/*.h"),
        extra_compile_args=["-O3", "-g0"],
    )


EXTENSIONS = [
    extension("engine", "ext/kernels.c"),
    extension("table", "ext/kernels.c"),
    extension("pairs"),
    extension("prover", "ext/kernels.c"),
    extension("recount"),
]

PACKAGES = find_namespace_packages(include=["optree*"], exclude=["*__pycache__"])

setup(
    packages=[*PACKAGES, "optree.trees"],
    package_dir={"optree.trees": "trees"},
    ext_modules=cythonize(
        EXTENSIONS,
        build_dir="build",
        include_path=["ext"],
        compiler_directives={"boundscheck": False, "wraparound": False, "cdivision": True},
    ),
)
