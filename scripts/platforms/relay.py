"""`python -m ziglang` under Wine, where the real zig.exe stops at a file lock that Wine lacks.

Wine's pip installs this file in place of ziglang. It leaves its arguments in a folder, and `serve`,
outside Wine, gives them to the Linux build of the same Zig, which compiles for any system.
"""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

FOLDER_VARIABLE = "OPTREE_ZIG_REQUESTS"
_POLL_SECONDS = 0.2


def ask(folder: Path, arguments: list[str]) -> int:
    """Under Wine: wait for Zig, show what it printed, and return its exit status."""
    request = folder / f"{os.urandom(8).hex()}.request"
    _leave(request, [os.getcwd(), *arguments])
    while not (reply := request.with_suffix(".reply")).exists():
        time.sleep(_POLL_SECONDS)
    status, printed = json.loads(reply.read_bytes())
    print(printed, end="", file=sys.stderr)
    return status


def serve(folder: Path, zig: list[str], drives: Path, stop: threading.Event) -> None:
    """Outside Wine: answer the requests, one at a time. `drives` has a link for each letter."""

    def on_linux(argument: str) -> str:
        argument = re.sub(
            r"([A-Z]):[\\/]", lambda drive: f"{drives}/{drive[1].lower()}:/", argument
        )
        return argument.replace("\\", "/")

    while not stop.wait(_POLL_SECONDS):
        for request in folder.glob("*.request"):
            place, *arguments = map(on_linux, json.loads(request.read_bytes()))
            request.unlink()
            done = subprocess.run([*zig, *arguments], cwd=place, capture_output=True, text=True)
            _leave(request.with_suffix(".reply"), [done.returncode, done.stdout + done.stderr])


def _leave(path: Path, message: object) -> None:
    """The file appears only once it is whole."""
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(message))
    draft.rename(path)


if __name__ == "__main__":
    sys.exit(ask(Path(os.environ[FOLDER_VARIABLE]), sys.argv[1:]))
