"""The tutorial is followed, step by step."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from support.modding import install

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_tutorial_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'site'}{os.pathsep}{tmp_path / 'radish'}")
    ran = []
    for language, text in blocks("tutorial.md"):
        if language != "sh":
            verb, name = re.match(r"# (Write|Append to) (\S+)", text).groups()
            with Path(name).open("w" if verb == "Write" else "a") as file:
                file.write(text)
            continue
        for words in map(shlex.split, text.splitlines()):
            if words[0] == "cd":
                monkeypatch.chdir(words[1])
            elif words[0] == "pip":
                install(tmp_path / "site", "radish", "pvz_radish")
            elif words[1:2] == ["--level"]:  # it would open a window; `check` draws these levels
                assert Path(f"pvz_radish/levels/{words[2]}.toml").exists()
            else:
                out = ["--out", str(tmp_path / "sheet.png")] if "preview" in words else []
                result = subprocess.run([sys.executable, "-m", *words, *out], capture_output=True, text=True)
                assert result.returncode == 0, result.stdout + result.stderr
                ran.append(result.stdout)
    assert "3 passed" in ran[-2] and "no findings" in ran[-1]
