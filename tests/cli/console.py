"""Runs a command in this process's Windows console, then prints each row's text and backgrounds."""

import ctypes
import json
import msvcrt
import os
import subprocess
import sys
from ctypes import wintypes

ROWS, COLUMNS = 20, 60

console = os.open("CONOUT$", os.O_RDWR)
subprocess.run(sys.argv[1:], stdout=console, check=True)

system, handle = ctypes.windll.kernel32, wintypes.HANDLE(msvcrt.get_osfhandle(console))
rows, count = [], ctypes.byref(wintypes.DWORD())
for row in range(ROWS):
    text, colours = ctypes.create_unicode_buffer(COLUMNS + 1), (wintypes.WORD * COLUMNS)()
    system.ReadConsoleOutputCharacterW(handle, text, COLUMNS, wintypes._COORD(0, row), count)
    system.ReadConsoleOutputAttribute(handle, colours, COLUMNS, wintypes._COORD(0, row), count)
    rows.append((text.value, [colour >> 4 & 7 for colour in colours]))
print(json.dumps(rows))
