"""What the tests do differently on Windows, and what they cannot do there."""

import os
import signal
import subprocess
import sys

import pytest

ON_WINDOWS = sys.platform == "win32"


def not_on_windows(lacking):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has no {lacking}")


needs_pty = not_on_windows("pseudo-terminal that Python can open")
_no_signals = not_on_windows("SIGTERM or SIGHUP that one process can send to another")
SIGNALS = [
    signal.SIGINT,
    pytest.param(signal.SIGTERM, marks=_no_signals),
    pytest.param(getattr(signal, "SIGHUP", None), marks=_no_signals),
]
STOP = signal.SIGINT if ON_WINDOWS else signal.SIGTERM  # for a test that any signal will do for
KILLED = 1 if ON_WINDOWS else -signal.SIGKILL  # the exit status after Popen.kill
KILL_SELF = "__import__('psutil').Process().kill()"  # an expression

# Options of Popen for a child that can get Ctrl-C without this process getting it too.
APART = (
    {"creationflags": subprocess.CREATE_NO_WINDOW} if ON_WINDOWS else {"start_new_session": True}
)

# Only a process that is attached to a console can press Ctrl-C in it.
_PRESS_CTRL_C = """
import ctypes, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1])) and system.GenerateConsoleCtrlEvent(0, 0)
"""


def send(child, number):
    """As a terminal does, to all the processes of a child that is APART; SIGTERM, to it alone."""
    if ON_WINDOWS:
        assert number == signal.SIGINT
        subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(child.pid)], check=True, **APART)
    else:
        (os.kill if number == signal.SIGTERM else os.killpg)(child.pid, number)


def symlink(target, name):
    try:
        os.symlink(target, name)
        os.readlink(name)  # Wine reports success, and makes nothing
    except OSError:
        if not ON_WINDOWS:
            raise
        pytest.skip("Windows makes symbolic links only in Developer Mode, and Wine never does")
