"""Tiles in a terminal, and plain text anywhere else."""

import math
import os
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from optree.io.display import aligned
from optree.io.terminal import is_typed_ahead
from optree.model.kind import Row
from optree.play.board import alphabet
from optree.words.game import Game
from optree.words.rules.notation import has_squares, share_rows

_GREY = "bold #ffffff on #585858"
_STYLES = {"G": "bold #ffffff on #008700", "Y": "bold #000000 on #ffd700", "B": _GREY}
_HIGH_CONTRAST = {"G": "bold #000000 on #ff8700", "Y": "bold #000000 on #87d7ff", "B": _GREY}
_UNPLAYED = "bold reverse"

Styled = tuple[str, str]  # text, and its rich style


class Line(NamedTuple):
    text: str
    pasted: bool  # it has a share grid's squares, or came before its prompt could be seen


class Screen:
    """Results go to standard output; notes and complaints to standard error.

    A `game` whose replies are tiles is shown in colour.
    """

    def __init__(self, game: Game | None, *, high_contrast: bool = False) -> None:
        self.interactive = bool(sys.stdin) and sys.stdin.isatty()
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self.coloured = sys.stdout.isatty() and not plain
        self._tiled = game if game and game.rules.has_colours else None
        self._styles = _HIGH_CONTRAST if high_contrast else _STYLES

    def say(self, text: str = "", style: str = "") -> None:
        self._print((text, style))

    def note(self, text: str | None) -> None:
        if text:
            print(f"note: {text}", file=sys.stderr)

    def complain(self, text: str) -> None:
        print(text, file=sys.stderr)

    def row(self, number: int, row: Row, remark: str = "") -> None:
        """A guess that was played."""
        self._print((f"{number:>2}  ", "dim"), *self._row(row), (remark and f"  {remark}", "dim"))

    def table(
        self,
        titles: Sequence[str],
        rows: Sequence[Sequence[str | Row]],
        align: str,
        *,
        folded: bool = False,
    ) -> None:
        """`align` has < or > for each column. If `folded`, what is too wide goes on below."""
        from rich.text import Text

        lines = [[Text.assemble((title, "dim")) for title in titles]]
        for row in rows:
            lines.append(
                [Text.assemble(*self._row(c)) if isinstance(c, Row) else Text(c) for c in row]
            )
        width = shutil.get_terminal_size().columns if folded else math.inf
        print(aligned(lines, align, width, coloured=self.coloured), flush=True)

    def words(self, words: Sequence[str]) -> None:
        width = min(shutil.get_terminal_size().columns, 100)
        self.say(textwrap.fill(" ".join(words), width, break_on_hyphens=False))

    def next_guess(self, number: int, guess: str, remark: str, note: str | None = None) -> None:
        """A guess that is waiting for its reply."""
        if self.coloured:
            tiles = _tiles(guess, [_UNPLAYED] * len(guess))
            self._print((f"{number:>2}  ", "bold"), *tiles, (f"  {remark}", ""))
            if note:
                self.say(f"    {note}", "dim")
        else:
            self.say(f"Guess {number}: {guess} ({remark}{f'; {note}' if note else ''})")

    def keyboard(self, rows: Sequence[Row]) -> None:
        """The best colour that each letter has shown. Letters that are ruled out become dots."""
        if not (self.coloured and self._tiled):
            return
        tiles = self._tiled.rules.tiles
        shown = {tile for row in rows for tile in zip(tiles(row.guess), row.reply, strict=True)}
        keys = []
        for letter in sorted(alphabet(self._tiled)):
            colour = next((colour for colour in "GYB" if (letter, colour) in shown), "")
            key = ("·", "dim") if colour == "B" else (letter, self._styles.get(colour, ""))
            keys += [key, (" ", "")]
        self._print(("    ", ""), *keys)

    def lines(self) -> Iterator[Line]:
        """What is typed until the end of input, without the heading of pasted share text."""
        for typed, early in self.typed():
            for text in share_rows(typed):
                yield Line(text, early or has_squares(text))

    def typed(self) -> Iterator[Line]:
        """Every line until the end of input, as it is."""
        prompt = "> " if self.interactive and sys.stdout.isatty() else ""
        if prompt:
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` editing and history)
        while sys.stdin:
            try:
                early = self.interactive and is_typed_ahead()
                yield Line(input(prompt), early)
            except (EOFError, KeyboardInterrupt) as leaving:
                if prompt:
                    print()  # or the shell's prompt would follow ours
                if isinstance(leaving, EOFError):
                    return
                raise

    def _row(self, row: Row) -> list[Styled]:
        if not self.coloured:
            return [(f"{row.guess} {row.reply}", "")]
        if self._tiled:
            return _tiles(row.guess, [self._styles[colour] for colour in row.reply])
        return [*_tiles(row.guess, [_GREY] * len(row.guess)), (f"  {row.reply}", "bold")]

    def _print(self, *parts: Styled) -> None:
        if self.coloured:
            from rich.console import Console
            from rich.text import Text

            Console().print(Text.assemble(*parts), soft_wrap=True)
        else:
            print("".join(text for text, _ in parts), flush=True)


def _tiles(word: str, styles: Sequence[str]) -> list[Styled]:
    # A capital is shown only if it is one tile and leads back to the letter: not so for ß or ı.
    letters = [c.upper() if c.upper().lower() == c else c for c in word]
    return [(f" {letter} ", style) for letter, style in zip(letters, styles, strict=True)]
