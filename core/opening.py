"""How a program starts: with a renderer to call in a loop of its own, or as a `Program` to be run."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from importlib.metadata import entry_points
from numbers import Integral
from typing import Any

from pvz.core.backend import Feature, identify_backend
from pvz.core.errors import PvzError
from pvz.core.loop import Loop, Program
from pvz.core.plugins import Plugins
from pvz.core.renderer import Renderer

# Set by tools that run someone's program: it opens that program's renderers, in place of `open_renderer`.
stand_in: ContextVar[Callable[..., Renderer] | None] = ContextVar("stand_in", default=None)


def engine_plugins() -> Plugins:
    """Any installed plugin may add a backend or a platform, but for the game's own, which stay unloaded."""
    games = [entry.name for entry in entry_points(group="pvz") if entry.value.startswith("pvz.plugins.")]
    return Plugins({"pvz_register_backends": identify_backend}, disabled=games)


def open_renderer(
    size: Sequence[int],
    *,
    backend: str = "auto",
    gl: str = "auto",
    headless: bool = False,
    vsync: bool = True,
    off: Iterable[str] = (),
    strict: bool = False,
    compress: bool = False,
    threaded: bool = False,
    needs: Iterable[Feature] | None = None,
    fit: str = "letterbox",
    window: Sequence[int] | None = None,
    platform: str = "auto",
) -> Renderer:
    """Open a window of `size` units, or with `headless` a picture that needs no display.

    With `strict`, a named `backend` or `gl` that cannot run is an error instead of a fallback.
    `compress` allows lossy textures. `threaded` moves the work of `submit` to a render thread.
    `needs` names the features that the program uses; by default `auto` picks a backend with them all.
    `fit` is "letterbox", "expand" or "integer", and `window` is the size to open at, in pixels.
    """
    if opener := stand_in.get():
        picture = {"size": size, "needs": needs, "fit": fit, "window": window}
        return opener(backend=backend, gl=gl, off=off, strict=strict, compress=compress, **picture)
    plugins = engine_plugins()
    plugins.warn_of_failures()
    options = size, backend, gl, headless, vsync, off, strict, compress, threaded
    return Renderer(plugins, *options, needs=needs, fit=fit, window=window, platform=platform)


def run(
    program: Callable[[Renderer], Program],
    size: Sequence[int],
    *,
    frames: int | None = None,
    **options: Any,
) -> None:
    """Open a renderer with `open_renderer`'s options, and run a `Program` in it until that quits.

    Make it the last statement: in a browser it returns at once, and the frames follow.
    `frames` instead draws so many flat out, each a 60th of a second.
    """
    if frames is not None and not (isinstance(frames, Integral) and frames > 0):
        raise PvzError(f"frames must be a whole number above 0, not {frames!r}")
    if stand_in.get():
        frames = frames or sys.maxsize  # the tool ends it
    options.setdefault("vsync", not frames)
    with ExitStack() as resources:
        renderer = resources.enter_context(open_renderer(size, **options))
        made = program(renderer) if callable(program) else None
        if not isinstance(made, Program):
            raise PvzError(f"program must be a subclass of Program, not {program!r}")
        made.renderer = renderer  # its own constructor need not have called ours
        renderer.platform.run(Loop(made, frames, resources.pop_all()))
