"""The errors that input or the environment can cause, and the wording they share."""

import difflib
import sys
from collections.abc import Iterable


class PvzError(Exception):
    """Base of every error caused by input or environment."""


class Unsupported(PvzError):
    """A backend, a GL flavour or an optional feature cannot run here."""


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, with its near matches, or else the choices."""
    choices = sorted(known)
    near = difflib.get_close_matches(str(name).lower(), choices)
    if near:
        return f"unknown {what} {name!r}; did you mean {' or '.join(map(repr, near))}?"
    listed = ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")
    return f"unknown {what} {name!r}; " + (f"choose from {listed}" if choices else "there are none")


def warn(message: str) -> None:
    """Write one line to standard error."""
    print("pvz:", " ".join(message.split()), file=sys.stderr)
