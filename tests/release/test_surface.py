"""Nothing that a release offered may disappear: no name, no argument, no command, no flag.

After adding to the public surface, record it with `python tests/release/test_surface.py`.
"""

import dis
import importlib
import inspect
import json
import re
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
MODULES = ("pvz.core", "pvz.game", "pvz.game.testing")
# The engine or the game makes these and hands them over, so their constructors are private.
HANDED_OVER = {
    *("Diagnostics", "Frame", "Registry", "Renderer", "Target"),
    *("App", "Playback", "Profile", "Run", "SavedGame", "World"),
    *("Entity", "Obstacle", "Plant", "Projectile", "Zombie"),
}
# Private classes that plugins reach through a public member, and what they may use of each.
REACHED = {
    "core.Renderer.images": (Images, "add remove name"),
    "game.App.audio": (Audio, "play music pause"),
    "game.App.settings": (
        Settings,
        "music_volume sound_volume fullscreen backend auto_collect reduced_flashing disabled_plugins",
    ),
    "game.App.store": (Store, "folder profiles create_profile choose_profile rename_profile delete_profile"),
    "game.Content.plugins": (Plugins, "all"),
    "game.Match.view": (WorldView, "painters camera repaint"),
    "game.Match.view.camera": (Camera, "zoom focus scenery board"),
    "game.World.progress": (Progress, "wave waves flags round coming title done total fraction"),
    "game.World.rng": (Rng, "between chance pick weighted"),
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


def class_surface(key, cls, public):
    """A member is listed once, at the first public class that has it, and again only if its call differs."""
    bases = [base for base in cls.__mro__[1:] if base in public]
    has_constructor = inspect.isfunction(cls.__init__) and cls.__name__ not in HANDED_OVER
    yield key, parameters(cls.__init__) if has_constructor else ""
    yield from ((f"{key} is a {base.__name__}", "") for base in bases)
    inherited = {(name, call(base, name)) for base in bases for name in members(base)}
    for name, words in {(name, call(cls, name)) for name in members(cls)} - inherited:
        yield f"{key}.{name}", words


def call(cls, name):
    value = getattr(cls, name, None)
    return parameters(value) if inspect.isfunction(value) or inspect.ismethod(value) else ""


def surface():
    modules = map(importlib.import_module, MODULES)
    things = {f"{each.__name__}.{name}": getattr(each, name) for each in modules for name in each.__all__}
    public = [each for each in things.values() if inspect.isclass(each) and each.__module__.startswith("pvz")]
    found = dict(commands("pvz", main))
    for key, thing in things.items():
        if inspect.isclass(thing) and thing in public:
            found |= class_surface(key, thing, public)
        else:
            found[key] = parameters(thing) if inspect.isfunction(thing) else ""
    for path, (cls, names) in REACHED.items():
        found |= {f"pvz.{path}.{name}": call(cls, name) for name in members(cls) & set(names.split())}
    return found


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


def broken(recorded, now):
    return [name for name, old in recorded.items() if name not in now or not still_works(old, now[name])]


def test_the_recorded_surface_is_whole_and_current():
    recorded, now = json.loads(SNAPSHOT.read_text()), surface()
    assert broken(recorded, now) == []
    assert [name for name in now if recorded.get(name) != now[name]] == [], __doc__


def test_the_engines_reference_has_every_public_name():
    page = (Path(__file__).parents[2] / "docs/engine.md").read_text(encoding="utf-8")
    names = importlib.import_module("pvz.core").__all__
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []


def test_the_games_reference_has_every_public_name_and_member():
    pages = [Path(__file__).parents[2] / f"docs/{name}.md" for name in ("plugins", "levels", "sound")]
    prose = re.sub(r"(?s)```.*?```", "", "".join(page.read_text(encoding="utf-8") for page in pages))
    told = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))
    names = [name for name in surface() if name.startswith("pvz.game.") and " " not in name]
    assert [name for name in names if name.rpartition(".")[2] not in told] == []


if __name__ == "__main__":
    current = surface()
    if SNAPSHOT.exists() and (lost := broken(json.loads(SNAPSHOT.read_text()), current)):
        raise SystemExit(f"these would break what was released: {', '.join(lost)}")
    SNAPSHOT.write_text(json.dumps(current, indent=0, sort_keys=True) + "\n")
