"""Reads the TOML that people write, for levels and mods."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pvz.core.errors import PvzError
from pvz.core.files import parse_toml
from pvz.game.rules.toml_lines import line_of, lines_of

MAX_CHARACTERS = 1_000_000
MAX_REPORTED = 100


def read_table(path: Path, what: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    text = _read(path, what)
    try:
        return parse_toml(text, parse_float)
    except ValueError as error:
        raise PvzError(f"{path}: bad TOML: {_with_line(str(error), text)}") from None
    except RecursionError:
        raise PvzError(f"{path}: bad TOML: its brackets are nested too deeply") from None


def located(path: Path, mistakes: list[str]) -> list[str]:
    """Lines of "key: what is wrong", each after the file's name and before its line, if it has one."""
    try:
        lines = lines_of(_read(path, "file")) if mistakes and path.is_file() else {}
    except (PvzError, OSError):
        lines = {}
    numbers = (line_of(lines, mistake.partition(": ")[0]) for mistake in mistakes)
    return [f"{path}: {each}" + f" (line {n})" * bool(n) for each, n in zip(mistakes, numbers, strict=True)]


def _read(path: Path, what: str) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise PvzError(f"{path}: cannot read the {what}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PvzError(f"{path}: this is not UTF-8 text; save it with the encoding UTF-8") from None
    if len(text) > MAX_CHARACTERS:
        raise PvzError(f"{path}: a {what} file may have at most {MAX_CHARACTERS:,} characters")
    return text


def _with_line(message: str, text: str) -> str:
    """Quote the line with escapes, which show up a curly quote or a space that is not one."""
    lines = text.removesuffix("\n").split("\n")
    message = message.replace("(at end of document)", f"(at line {len(lines)}, the end of the file)")
    place = re.search(r"\(at line (\d+)[^)]*\)$", message)
    return f"{message}: {lines[min(int(place[1]), len(lines)) - 1][:100]!a}" if place else message


def one_error(mistakes: list[str], path: Path) -> PvzError:
    """One error for all the mistakes in a file or folder."""
    lines = mistakes[:MAX_REPORTED]
    if len(mistakes) > MAX_REPORTED:
        lines.append(f"{path}: and more; only the first {MAX_REPORTED} mistakes are shown")
    return PvzError("\n".join(lines))
