"""Progress on standard error: a bar for a person who is watching, and plain lines for a log."""

import os
import sys
import time
from contextlib import suppress
from typing import Any, Self

QUIET_SECONDS = 0.7  # a shorter run shows no bar
REDRAW_SECONDS = 0.1
LOG_SECONDS = 30.0  # between two lines in a file or a pipe


class Progress:
    """Counts up to `total`, or without an end if that is None. It never raises.

    with Progress("certifying", len(openers), "openers", shown=progress) as bar:
        bar.advance()
    """

    def __init__(self, title: str, total: int | None, unit: str, *, shown: bool = True) -> None:
        self.title, self.total, self.unit, self.done = title, total, unit, 0
        self.shown, self._watched = shown, shown and _is_watched()
        self._began = time.monotonic()
        self._due_at = self._began + (QUIET_SECONDS if self._watched else LOG_SECONDS)
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_due(self) -> bool:
        """Whether `show` would write now. Ask first where a title is slow to work out."""
        return self.shown and time.monotonic() >= self._due_at

    def advance(self, count: int = 1) -> None:
        self.show(self.done + count)

    def show(self, done: int, title: str | None = None) -> None:
        self.done, self.title = done, self.title if title is None else title
        if not self.is_due:
            return
        self._due_at = time.monotonic() + (REDRAW_SECONDS if self._watched else LOG_SECONDS)
        try:
            if self._watched:
                self._draw()
            else:
                sys.stderr.write(f"{self.title}: {self._count()}\n")
                sys.stderr.flush()
        except (OSError, ValueError, AttributeError):  # full, closed or missing
            self.shown = False

    def close(self) -> None:
        """Wipe the bar from the screen."""
        self.shown = False
        if self._bar is not None:
            with suppress(OSError, ValueError):
                self._bar.close()

    def _count(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        of_total = "" if self.total is None else f"/{self.total:,}"
        return f"{self.done:,}{of_total} {self.unit}, {minutes}:{seconds:02}"

    def _draw(self) -> None:
        if self._bar is None:
            from tqdm import tqdm  # slow to import

            self._bar = tqdm(leave=False, bar_format="{desc}", **_size_options())
        bar = self._bar
        bar.bar_format = "{desc} {bar} {unit}" if self.total else "{desc}: {unit}"
        bar.desc, bar.unit, bar.total = self.title, self._count(), self.total
        bar.n = min(self.done, self.total or 0)
        bar.refresh()


def _size_options() -> dict[str, Any]:
    """tqdm draws nothing on a terminal that gives its size as 0, as a container's may."""
    with suppress(OSError, ValueError, AttributeError):
        if not all(os.get_terminal_size(sys.stderr.fileno())):
            return {"ncols": 79, "nrows": 24}
    return {"dynamic_ncols": True}


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook's cell, where a line can be redrawn."""
    with suppress(OSError, ValueError, AttributeError):
        return type(sys.stderr).__module__.startswith("ipykernel") or sys.stderr.isatty()
    return False
