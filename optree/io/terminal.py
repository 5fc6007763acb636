"""What differs between a Windows console and other terminals, and between their shells."""

import sys

if sys.platform == "win32":
    import msvcrt
    from subprocess import list2cmdline as command_line

    from colorama import just_fix_windows_console as enable_colours

    END_OF_INPUT = "Ctrl-Z, and Enter again"

    def is_typed_ahead() -> bool:
        return bool(msvcrt.kbhit())

else:
    from select import select
    from shlex import join as command_line

    END_OF_INPUT = "Ctrl-D"

    def enable_colours() -> None:
        """They are always on here."""

    def is_typed_ahead() -> bool:
        return bool(select([sys.stdin], [], [], 0)[0])


__all__ = ["END_OF_INPUT", "command_line", "enable_colours", "is_typed_ahead"]
