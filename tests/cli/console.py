"""Runs a command in this process's Windows console, then prints that console's state."""

import ctypes
import json
import msvcrt
import os
import subprocess
import sys
from ctypes import byref, wintypes

CELLS = 4000
OBEYS_ESCAPES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING

console = os.open("CONOUT$", os.O_RDWR)
system, handle = ctypes.windll.kernel32, wintypes.HANDLE(msvcrt.get_osfhandle(console))
mode, count = wintypes.DWORD(), wintypes.DWORD()
system.GetConsoleMode(handle, byref(mode))
system.SetConsoleMode(handle, mode.value & ~OBEYS_ESCAPES)  # as in a new window of cmd.exe

subprocess.run(sys.argv[1:], stdout=console, check=True)

text, colours = ctypes.create_unicode_buffer(CELLS + 1), (wintypes.WORD * CELLS)()
system.ReadConsoleOutputCharacterW(handle, text, CELLS, 0, byref(count))
system.ReadConsoleOutputAttribute(handle, colours, CELLS, 0, byref(count))
system.GetConsoleMode(handle, byref(mode))
print(json.dumps([text.value, len(set(colours[: count.value])), bool(mode.value & OBEYS_ESCAPES)]))
