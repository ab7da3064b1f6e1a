"""Nothing that the last release's docs show may disappear: no name, no argument, no command, no flag.

`surface.json` lists them, each with its parameters. A name that is not in it may change freely.
"""

import dis
import importlib
import inspect
import json
import pkgutil
import runpy
from itertools import pairwise
from pathlib import Path

import click
import pytest

from pvz.core.images import Images
from pvz.core.plugins import Plugins
from pvz.game.audio.system import Audio
from pvz.game.cli import main
from pvz.game.rules.rng import Rng
from pvz.game.rules.state import Progress
from pvz.game.storage import Settings, Store
from pvz.game.view.camera import Camera
from pvz.game.view.world_view import WorldView

SNAPSHOT = Path(__file__).with_name("surface.json")
# Classes that plugins reach only through a public member.
REACHED = {
    "pvz.core.Renderer.images": Images,
    "pvz.game.App.audio": Audio,
    "pvz.game.App.settings": Settings,
    "pvz.game.App.store": Store,
    "pvz.game.Content.plugins": Plugins,
    "pvz.game.Match.view": WorldView,
    "pvz.game.Match.view.camera": Camera,
    "pvz.game.World.progress": Progress,
    "pvz.game.World.rng": Rng,
}


def parameters(function):
    """Positional ones in order, then "*" and the keywords. An optional one ends in "="."""
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name.startswith("_") or parameter.name in ("self", "cls"):
            continue
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) and "*" not in words:
            words.append("*")
        variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        words.append(parameter.name + "=" * (variadic or parameter.default is not parameter.empty))
    return " ".join(words)


def own_members(cls):
    """What one class statement defines, in its body or by assigning to `self`."""
    names = {*vars(cls), *inspect.get_annotations(cls), *getattr(cls, "__members__", ())}
    for method in vars(cls).values():
        # Methods that a dataclass or a named tuple generates have no source.
        if inspect.isfunction(method) and Path(method.__code__.co_filename).is_file():
            steps = pairwise(step for step in dis.get_instructions(method) if step.opname != "EXTENDED_ARG")
            names |= {
                store.argval for load, store in steps if store.opname == "STORE_ATTR" and loads_self(load)
            }
    return {name for name in names if not name.startswith(("_", "model_"))}


def loads_self(step):
    """Since Python 3.13, one instruction may load two names."""
    return "self" in (step.argval[-1:] if isinstance(step.argval, tuple) else [step.argval])


def members(cls):
    return {name for base in cls.__mro__ if base.__module__.startswith("pvz") for name in own_members(base)}


def now(path):
    """The parameters that a name has today, or None if it is gone."""
    if not path.startswith("pvz."):
        return dict(commands("pvz", main)).get(path)
    home, _, name = path.rpartition(".")
    owner = REACHED.get(home) or pkgutil.resolve_name(home)
    if name not in (owner.__all__ if inspect.ismodule(owner) else members(owner)):
        return None
    value = getattr(owner, name, None)
    if inspect.isclass(value) and inspect.ismodule(owner):
        value = value.__init__
    return parameters(value) if inspect.isroutine(value) and callable(value) else ""


def commands(path, command):
    context = click.Context(command)
    words = [f"{p.name}{'=' * (not p.required)}" for p in command.params if isinstance(p, click.Argument)]
    options = [p for p in command.get_params(context) if isinstance(p, click.Option)]
    yield (
        path,
        " ".join([*words, "*", *(f"{flag}{'=' * (not p.required)}" for p in options for flag in p.opts)]),
    )
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from commands(f"{path} {name}", command.get_command(context, name))


def still_works(old, new):
    """Whether every call that the `old` parameters took is taken by the `new`."""
    old_positions, new_positions = (
        [word.rstrip("=") for word in words.partition("*")[0].split()] for words in (old, new)
    )
    was, now = set(old.split()) - {"*"}, set(new.split()) - {"*"}
    return (
        new_positions[: len(old_positions)] == old_positions
        and all(word in now or f"{word}=" in now for word in was)
        and all(word.endswith("=") or word in was for word in now)
    )


@pytest.mark.parametrize(
    ("new", "works"),
    [
        ("a b= c= * k= more=", True),
        ("a= b= k=", True),
        ("a * k=", False),
        ("a b * k=", False),
        ("b= a * k=", False),
        ("a b= *", False),
        ("a b= * k= needed", False),
        ("a * b= k=", False),
    ],
)
def test_what_counts_as_a_break(new, works):
    assert still_works("a b= * k=", new) == works


def test_all_that_was_promised_still_works():
    promised = json.loads(SNAPSHOT.read_text())
    today = {path: now(path) for path in promised}
    gone = [path for path in promised if today[path] is None]
    assert gone == []
    # A class that only the game constructs is recorded without parameters.
    assert [path for path, old in promised.items() if old and not still_works(old, today[path])] == []


def test_the_reference_is_current_and_explains_every_public_name():
    reference = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference.py"))
    assert reference["unexplained"]() == []
    for stem, page in reference["PAGES"].items():
        written = (reference["FOLDER"] / f"{stem}.md").read_text(encoding="utf-8")
        assert written == reference["text_of"](page), "run `python scripts/reference.py`"
        assert reference["exported"](reference["module"](page)) == importlib.import_module(page).__all__
