"""The dialogue of `optree play --boards N`."""

import re
from collections.abc import Sequence

from optree.errors import InputError
from optree.io.display import counted
from optree.model.kind import Row
from optree.play import wording
from optree.play.board import Board
from optree.play.boards.player import BoardsPlayer
from optree.play.dialogue import COMMANDS, Dialogue, is_count
from optree.play.screen import Line, Screen
from optree.play.typed import read_entry


class BoardsCompanion(Dialogue):
    commands = COMMANDS | {
        "best": (COMMANDS["best"][0], "exact costs, once one board is left"),
        "undo": ("", "take back the last guess"),
        "fix": ("BOARD ROW REPLY", "correct a reply on one board"),
    }

    def __init__(self, player: BoardsPlayer, screen: Screen) -> None:
        super().__init__(player.game, player.adviser, screen)
        self._player = player
        self._replies: list[str] = []  # to the current guess, while some boards still lack one

    def play_against(self, answers: Sequence[str]) -> None:
        player = self._player
        for answer in answers:
            if not self._game.reply(answer, answer):  # in a user's game, only answers have replies
                raise InputError(f"{answer} is no answer")
        while not player.over:
            note = player.play_against(answers).note
            if not self._screen.coloured:
                self._show_last_row(f"({note})")
        if self._screen.coloured:
            self._show_boards()
        self._show_ending()

    @property
    def _over(self) -> bool:
        return self._player.over

    @property
    def _stuck(self) -> bool:
        return any(board.stuck for board in self._player.boards)

    def _advised_guess(self) -> str:
        return self._player.advice.guess

    def _enter(self, line: Line) -> None:
        player, screen = self._player, self._screen
        if self._stuck:
            raise InputError(self._remedy())
        current = self._own_guess or self._advised_guess()
        typed, replies = self._read(line.text, current)
        guess, waiting = typed or current, list(player.open)
        replies = replies if typed else self._replies + replies
        if len(replies) > len(waiting):
            raise InputError(
                f"{counted(len(replies), 'reply', 'replies')} for "
                f"{counted(len(waiting), 'open board')} ({', '.join(map(str, waiting))})"
            )
        if typed:
            screen.note(wording.note_on_guess(self._game, guess))
        if len(replies) < len(waiting):
            self._own_guess, self._replies = typed or self._own_guess, replies
            needed = f"now the reply on board {waiting[len(replies)]}"
            screen.next_guess(player.played + 1, guess, needed)
            return
        before = player.open
        player.play(guess, replies)
        self._own_guess, self._replies = None, []
        for number, board in player.open.items():
            if before[number].listed and board.candidates and not board.listed:
                screen.note(f"board {number}: {wording.NO_LISTED_ANSWER}")
        self._show_position()

    def _read(self, text: str, current: str) -> tuple[str | None, list[str]]:
        """A guess if the line begins with one, and its replies. One reply may hold spaces."""
        game = self._game
        try:
            guess, reply = read_entry(game, text, current)
        except InputError:
            between = r"[\s,;|/]+" if game.rules.has_colours else r"\s+"
            first, *others = [part for part in re.split(between, text) if part] or [text]
            if not others:
                raise
            guess, reply = read_entry(game, first, current)
            later = [game.rules.read_reply(other, guess or current) for other in others]
            return guess, [reply, *later] if reply else later
        return guess, [reply] if reply else []

    def _obey(self, name: str, arguments: list[str]) -> bool:
        player = self._player
        match name, arguments:
            case "list", [] | ["all"]:
                self._show_open_boards(everything=bool(arguments))
            case "best", _:
                first, *others = player.open.values()
                if others:
                    raise InputError("costs are exact only once one board is left")
                self._show_costs(first, arguments)
            case "undo", []:
                if not (self._own_guess or self._replies):
                    player.undo()
                self._own_guess, self._replies = None, []
                self._show_position()
            case "fix", [number, row, *reply] if is_count(number) and is_count(row) and reply:
                player.correct(int(number), int(row), " ".join(reply))
                self._own_guess, self._replies = None, []
                self._show_position()
            case _:
                return False
        return True

    def _show_position(self) -> None:
        player, screen = self._player, self._screen
        if player.played and screen.coloured:
            screen.say()
            self._show_boards()
        elif player.played:
            self._show_last_row()
        if trouble := player.trouble:
            screen.complain(trouble)
            screen.complain(self._remedy())
        elif player.over:
            self._show_ending()
        else:
            advice = player.advice
            screen.next_guess(player.played + 1, advice.guess, _left(player.open), advice.note)

    def _row(self, number: int) -> list[Row | str]:
        """A dash stands for a board that was won earlier."""
        boards = self._player.boards
        return [board.rows[number - 1] if number <= len(board.rows) else "-" for board in boards]

    def _show_boards(self) -> None:
        player = self._player
        titles = [f"board {number}" for number in range(1, len(player.boards) + 1)]
        rows = [[f"{number:>2}", *self._row(number)] for number in range(1, player.played + 1)]
        self._screen.table(["", *titles], rows, "<" * (len(titles) + 1), folded=True)

    def _show_last_row(self, remark: str = "") -> None:
        number = self._player.played
        rows = self._row(number)
        guess = next(row.guess for row in rows if isinstance(row, Row))
        replies = [row.reply if isinstance(row, Row) else row * len(guess) for row in rows]
        self._screen.say(f"{number:>2}  {guess} {' '.join(replies)}  {remark}".rstrip())

    def _show_open_boards(self, *, everything: bool = False) -> None:
        for number, board in self._player.open.items():
            self._screen.say(f"Board {number}, {wording.how_many_left(board)}:", "bold")
            self._show_words(board, everything=everything)

    def _show_ending(self) -> None:
        player, screen = self._player, self._screen
        if player.open:
            won = len(player.boards) - len(player.open)
            screen.say(f"Out of guesses, with {won} of {len(player.boards)} boards won.", "bold")
            self._show_open_boards()
        else:
            answers = " ".join(board.rows[-1].guess for board in player.boards)
            screen.say(f"Won in {wording.guesses(player.played)}: {answers}", "bold")

    def _remedy(self) -> str:
        fix, undo = (wording.command(self._game, name) for name in ("fix", "undo"))
        return f"type '{fix} BOARD ROW REPLY', or '{undo}'"

    def _reply_form(self) -> str:
        return f"{super()._reply_form()} for each open board"


def _left(boards: dict[int, Board]) -> str:
    first = next(iter(boards.values()))
    if not first.rows:
        return f"{wording.how_many_left(first)} on each of {len(boards)} boards"
    if len(boards) == 1:
        return f"{wording.how_many_left(first)} on board {min(boards)}"
    counts = (f"{len(board.candidates):,} on board {number}" for number, board in boards.items())
    return f"left: {', '.join(counts)}"
