"""Builds the extensions and ships trees/ as optree/trees. The rest is in pyproject.toml."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["optree*"]), "optree.trees"],
    package_dir={"optree.trees": "trees"},
)
