"""Finds installed fonts, for the scripts that the engine's own lack."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Windows and macOS have no fontconfig to ask.
WINDOWS = (
    "segoeui.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "Nirmala.ttc",
    "LeelawUI.ttf",
    "seguisym.ttf",
)
MACOS = Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf")


def candidates(character: str) -> list[Path]:
    if shutil.which("fc-match"):
        query = ["fc-match", "--format=%{file}", f"sans:charset={ord(character):x}"]
        return [Path(os.fsdecode(subprocess.run(query, capture_output=True, check=False).stdout))]
    folder = Path(os.environ.get("WINDIR", ""), "Fonts")
    return [folder / name for name in WINDOWS] if sys.platform == "win32" else [MACOS]
