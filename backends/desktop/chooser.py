"""A dialog for choosing a file. SDL 2 has none, and Tk cannot share a process with it on macOS."""

import atexit
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

_DIALOG = """
import os, sys, tkinter, tkinter.filedialog
tkinter.Tk().withdraw()
patterns = " ".join("*" + suffix for suffix in sys.argv[1:]) or "*"
sys.stdout.buffer.write(os.fsencode(tkinter.filedialog.askopenfilename(filetypes=[("", patterns)]) or ""))
"""

chosen_files: deque[Path] = deque()  # until a window takes them as events
_open = threading.Lock()


def ask_for_file(suffixes: Sequence[str]) -> bool:
    if not (find_spec("tkinter") and find_spec("_tkinter")):
        return False
    if _open.acquire(blocking=False):
        threading.Thread(target=_ask, args=[suffixes], daemon=True).start()
    return True


def _ask(suffixes: Sequence[str]) -> None:
    try:
        with subprocess.Popen(
            [sys.executable, "-I", "-c", _DIALOG, *suffixes], stdout=subprocess.PIPE
        ) as dialog:
            atexit.register(dialog.kill)
            if name := dialog.communicate()[0]:
                chosen_files.append(Path(os.fsdecode(name)))
    finally:
        _open.release()
