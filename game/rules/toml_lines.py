"""Finds the line of a TOML file that a key is on, which `tomllib` does not tell."""

import re
from collections import Counter

from pvz.core.files import TOML_QUOTED
from pvz.game.rules.bounds import to_id

# The keys from the top of the file down, and places in lists counted from 1: ("plant", "2", "kind").
Steps = tuple[str, ...]

_TOKEN = re.compile(rf"(?s)(?:{TOML_QUOTED.pattern.removeprefix('(?s)')})|[][{{}}=,.\n]|[^][{{}}=,.\s\"'#]+")


def line_of(lines: dict[Steps, int], key: str) -> int | None:
    """That of a key such as `plant[2].kind`, or else of the nearest table or list that would hold it."""
    steps = tuple(map(to_id, re.findall(r"[^][.]+", key)))
    return next((lines[steps[:end]] for end in range(len(steps), 0, -1) if steps[:end] in lines), None)


def lines_of(text: str) -> dict[Steps, int]:
    """Where each key and each entry of a list begins, in valid TOML."""
    lines: dict[Steps, int] = {}
    entries: Counter[Steps] = Counter()
    scopes: list[tuple[str, Steps]] = [("", ())]  # the present table, then each bracket that is open
    words: list[str] = []
    value: Steps | None = None  # whose value is being read
    line, brackets = 1, 0
    for token in _TOKEN.findall(text):
        opener, scope = scopes[-1]
        if opener == "[" and value is None and token[0] not in "\n#,]":
            entries[scope] += 1
            value = (*scope, str(entries[scope]))
            lines[value] = line
        if token == "\n" and not opener:
            value, brackets = None, 0
        elif token == ",":
            value = None
        elif token in ("]", "}") and opener:
            value = scopes.pop()[1]
        elif value is not None:
            if token in ("[", "{"):
                scopes.append((token, value))
                value = None
        elif token == "[":
            brackets += 1
        elif token in ("=", "]") and words:
            steps = (*scope, *words) if token == "=" else tuple(words)
            if brackets == 2:
                entries[steps] += 1
                steps = (*steps, str(entries[steps]))
            for end in range(len(steps)):
                lines.setdefault(steps[: end + 1], line)
            words, value = [], steps
            scopes[0] = scopes[0] if token == "=" else ("", steps)
        elif token[0] not in "\n#.":
            words.append(to_id(token.strip("\"'")))
        line += token.count("\n")
    return lines
