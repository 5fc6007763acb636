"""What `optree play` does alike on one board and on several."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from optree.errors import InputError
from optree.io.display import aligned
from optree.model.cost_text import cost_text, gap_text
from optree.model.result import Ranked
from optree.play import wording
from optree.play.advice import Adviser
from optree.play.board import Board, known_guess, read_played
from optree.play.mistypes import why_nothing_fits
from optree.play.screen import Line, Screen
from optree.play.shortlist import likeliest_first
from optree.play.typed import read_command
from optree.words.game import Game

COMMANDS = {
    "list": ("[all]", "the words that are left, likeliest first"),
    "best": ("[N | WORD ...]", "the exact costs of the best few guesses, or of your own words"),
    "undo": ("", "take back the last row"),
    "fix": ("ROW REPLY", "correct the reply in an earlier row"),
    "help": ("", "this text"),
    "quit": ("", "leave"),
}
_WORDS_LISTED = 60
_GUESSES_RANKED = 5


class Dialogue(ABC):
    """Reads lines, each a command or an entry: a guess, replies, or both."""

    commands: Mapping[str, tuple[str, str]] = COMMANDS  # the arguments of each, and its job

    def __init__(self, game: Game, adviser: Adviser, screen: Screen) -> None:
        self._game, self._adviser, self._screen = game, adviser, screen
        self._own_guess: str | None = None  # typed, and waiting for its reply

    def converse(self) -> bool:
        """Read lines until the game or the input ends. False if the last one was a mistake."""
        game, screen = self._game, self._screen
        if screen.interactive:
            screen.say(f"Type {self._reply_form()}, or a guess of your own. ? shows more.", "dim")
        self._show_position()
        understood = True
        for line in screen.lines():
            try:
                match read_command(game, line.text, self.commands):
                    case "quit", _:
                        break
                    case "help", _:
                        self._show_help()
                    case name, argument:
                        if not self._obey(name, argument.split()):
                            raise InputError(f"usage: {name} {self.commands[name][0]}".strip())
                    case _:
                        screen.note(wording.note_on_command(game, line.text, self.commands))
                        self._enter(line)
                understood = not self._stuck
            except InputError as error:
                screen.complain(str(error))
                understood = False
            if self._over and not self._stuck:
                break
        return understood

    @abstractmethod
    def play_against(self, answers: Sequence[str]) -> None:
        """Play a whole game by itself, with an answer for each board."""

    @property
    @abstractmethod
    def _over(self) -> bool: ...

    @property
    @abstractmethod
    def _stuck(self) -> bool:
        """Whether nothing fits the rows, so that one of them must change."""

    @abstractmethod
    def _show_position(self) -> None:
        """The rows, and then the next guess or how the game ended."""

    @abstractmethod
    def _enter(self, line: Line) -> None: ...

    @abstractmethod
    def _obey(self, name: str, arguments: list[str]) -> bool:
        """False if the command does not take these arguments."""

    def _show_words(self, board: Board, *, everything: bool = False) -> None:
        require_candidates(board)
        words = likeliest_first(self._game, board.candidates)
        shown = words if everything else words[:_WORDS_LISTED]
        self._screen.words(shown)
        if len(shown) < len(words):
            command = wording.command(self._game, "list")
            self._screen.say(f"and {len(words) - len(shown):,} more ({command} all)", "dim")

    def _show_costs(self, board: Board, arguments: Sequence[str]) -> None:
        """The `best` command. A player's own words are set beside the guess that is advised."""
        require_candidates(board)
        screen, (top, words) = self._screen, self._to_rank(arguments)
        advised = words and self._advised_guess()
        if advised and not board.problem.objection(advised, board.rows):
            words = sorted({*words, advised})
        try:
            problem, ranking = self._adviser.rank(board, words, top)
        except ImportError:
            raise InputError("exact costs need the engine, which cannot be imported") from None
        if problem.weights != board.to_solve().weights:
            screen.say("No guess is sure to win in time. These have the fewest losses:")
        if entries := [entry for entry in ranking.entries if entry.tree or words]:
            lines = [_cells(entry, entries[0], board) for entry in entries]
            screen.table(["guess", "cost", "mean", "worst", "gap", ""], lines, align="<>>>><")
        if not ranking.complete:
            missing = "some words are not solved yet" if words else "better guesses may be missing"
            found = missing if entries else "no guess is solved yet"
            limit = self._adviser.ranking_limit
            screen.say(f"Stopped after {limit:g} s: {found} (see --time-limit).")

    @abstractmethod
    def _advised_guess(self) -> str: ...

    def _to_rank(self, arguments: Sequence[str]) -> tuple[int | None, list[str]]:
        """How many guesses, or which. A word that looks like a count is followed by a colon."""
        match arguments:
            case []:
                return _GUESSES_RANKED, []
            case [top] if top.isdecimal() and (len(top) < 3 or not known_guess(self._game, top)):
                if not is_count(top):
                    raise InputError(f"cannot show the best {top[:20]} guesses")
                return int(top), []
        words = " ".join(arguments).replace(",", " ").split()
        return None, [read_played(self._game, word.removesuffix(":")) for word in words]

    def _show_help(self) -> None:
        lines = [
            ("REPLY", self._reply_form()),
            ("GUESS", "play a guess of your own"),
            ("GUESS REPLY", "both at once"),
        ]
        for name, (arguments, text) in self.commands.items():
            lines.append((f"{wording.command(self._game, name)} {arguments}", text))
        self._screen.say(aligned([("", *line) for line in lines], "<<<"))
        if self._game.rules.has_colours:
            self._screen.say("Colours may also be 2/1/0, C/I/O, E/U/N or pasted squares.", "dim")

    def _reply_form(self) -> str:
        game = self._game
        if game.rules.has_colours:
            return "the colours (G green, Y yellow, B grey)"
        if game.rules.has_pegs:
            return "the reply (exact,misplaced, such as 1,2)"
        return f"the reply (such as {game.reply(game.answers[0], game.answers[-1])})"


def require_candidates(board: Board) -> None:
    if board.stuck:
        raise InputError(why_nothing_fits(board.game, board.rows))


def is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 7 and int(text) > 0


def _cells(entry: Ranked, best: Ranked, board: Board) -> list[str]:
    tree = entry.tree
    if tree is None or best.cost is None:
        return [entry.guess, "inf", "", "", "", "can lose"]
    return [
        entry.guess,
        cost_text(tree.cost, tree.problem),
        f"{float(tree.mean):.3f}",
        str(tree.worst_case or f"{tree.distribution[-1]} lost"),
        f"+{gap_text(tree.cost, best.cost, tree.problem)}" if tree.cost > best.cost else "0",
        "could win" if entry.guess in board.candidates else "",
    ]
