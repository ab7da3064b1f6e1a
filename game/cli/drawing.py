"""The options that every command that draws takes."""

import os
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pvz.core import PvzError
from pvz.core.backend import OPTIMISATIONS
from pvz.core.errors import unknown_name
from pvz.core.surface import GL_FLAVOURS
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.scenes import Scene
from pvz.game.scripts import Script

_OPTIONS = (
    click.option(
        "--backend", metavar="NAME", help="instanced, batched, cached, naive, software, a plugin's, or auto."
    ),
    click.option("--gl", default="auto", metavar="NAME", help=f"{', '.join(GL_FLAVOURS)} or auto."),
    click.option("--off", default="", metavar="A,B", help=f"Switch off any of: {', '.join(OPTIMISATIONS)}."),
    click.option("--strict", is_flag=True, help="Fail instead of falling back to another backend or GL."),
    click.option("--compress", is_flag=True, help="Compress textures, which is lossy."),
    click.option(
        "--platform", default="auto", metavar="NAME", help="desktop, headless, a plugin's, or auto."
    ),
)


def drawing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the options, gathered into its `drawing` argument."""

    @wraps(command)
    def gathered(*args: Any, **kwargs: Any) -> Any:
        drawing = Drawing(**{field.name: kwargs.pop(field.name) for field in fields(Drawing)})
        return command(*args, drawing=drawing, **kwargs)

    for option in reversed(_OPTIONS):
        gathered = option(gathered)
    return gathered


def find_subject(content: Content, name: str) -> Scene | Script:
    """A scene, or someone's program."""
    if Path(name).suffix.lower() not in (".py", ".pyw"):
        return find_scene(content, name)
    if not os.path.isfile(name):  # noqa: PTH113
        raise PvzError(f"there is no program {name}")
    return Script(Path(name))


def find_scene(content: Content, name: str) -> Scene:
    """A scene by its id, or a level by its id or file."""
    scenes: Mapping[str, Scene] = content.all("scene")
    if name in scenes:
        return scenes[name]
    if not content.has_level(name) and name == Path(name).stem and not os.path.exists(name):  # noqa: PTH110
        raise PvzError(unknown_name("scene", name, [*scenes, *content.levels]))
    from pvz.game.app import level_scene

    return level_scene(content.level(name))
