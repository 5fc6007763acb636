"""How a search is run. None of it changes a result."""

import os
import re
from dataclasses import dataclass, field

from optree._engine import RULES
from optree._table import KERNELS
from optree.errors import InputError


def _kernel() -> str:
    name = os.environ.get("OPTREE_KERNEL") or KERNELS[0]
    if name not in KERNELS:
        raise InputError(f"OPTREE_KERNEL is {name!r}, and this processor has {', '.join(KERNELS)}")
    return name


@dataclass(frozen=True)
class Settings:
    memory: int | None = None  # bytes, for the tables and the memo together
    kernel: str | None = None  # by default the fastest that the worker's processor has
    rules: frozenset[str] = field(default_factory=lambda: frozenset(RULES))
    budget: int = 1_000_000_000  # work, after which a goal is split into smaller ones

    def kernel_here(self) -> str:
        return self.kernel or _kernel()


def parse_size(size: int | str) -> int:
    """Bytes, from a number or from text like `500M` or `1.5GB`."""
    match = re.fullmatch(r"(\d{1,20}(?:\.\d{1,9})?) ?(?:([kmgt])i?)?b?", str(size).strip().lower())
    if not match:
        raise InputError(f"{size!r} is not a size like 500M or 2G")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


def size_text(size: int) -> str:
    return f"{-(-size // 2**20):,} MB" if size >= 2**20 else f"{size:,} bytes"
