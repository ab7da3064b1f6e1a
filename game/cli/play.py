"""`pvz` with no command: the game in a window."""

import gc
import re
import signal
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pvz.core.cells import MAX_SIDE, Size
from pvz.core.errors import PvzError, warn
from pvz.core.platform import choose
from pvz.game.app import loop
from pvz.game.app.application import App
from pvz.game.app.rescue import rescue
from pvz.game.audio.system import Audio
from pvz.game.cli.drawing import drawing_options
from pvz.game.cli.loading import SOURCES, content_options, data_dir_option, language_option
from pvz.game.cli.outputs import check_writable, save_picture
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.languages.shelf import Shelf
from pvz.game.live.library import Library
from pvz.game.live.watcher import Watcher
from pvz.game.rules.world import World
from pvz.game.storage import Store
from pvz.game.storage.store import data_folder


def _window_size(_: click.Context, __: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX*\u00d7]\s*(\d{1,5})\s*", text)
    if not (found and all(0 < int(side) <= MAX_SIDE for side in found.groups())):
        raise click.BadParameter(f"{text!r} is not a size such as 1600x720, with sides from 1 to {MAX_SIDE}")
    return int(found[1]), int(found[2])


_OPTIONS = (
    click.option("--window", metavar="WxH", callback=_window_size, help="Open at this size, in pixels."),
    click.option(
        "--frames",
        type=click.IntRange(min=1),
        metavar="N",
        help="Draw N frames flat out, each a 60th of a second of the game, and quit.",
    ),
    click.option(
        "--screenshot",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="F",
        help="Save the last frame.",
    ),
    click.option("--render-thread", is_flag=True, help="Draw on a second thread."),
    click.option("--mute", is_flag=True, help="Play without sound."),
    language_option,
    data_dir_option,
    drawing_options,
)


def window_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the keyword arguments of `open_window`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_window(
    content: Content,
    begin: Callable[[App], None],
    *,
    drawing: Drawing,
    data_dir: Path | None,
    window: Size | None,
    frames: int | None,
    screenshot: Path | None,
    render_thread: bool,
    mute: bool,
    language: str | None,
) -> None:
    """Run the game from the screen that `begin` shows."""
    if not content.all("screen").keys() >= {"title", "play"}:
        off = " ".join(plugin.name for plugin in content.plugins.all if plugin.disabled and plugin.built_in)
        raise PvzError(f"no plugin provides the game's screens; `pvz plugins enable NAME` brings back: {off}")
    language = language and Shelf(content.plugins.all).require(language)
    if screenshot:
        check_writable(screenshot)
    platform = choose(content.plugins, drawing.platform)
    with ExitStack() as stack:
        if frames and not data_dir:  # a scripted run is repeatable, and leaves the player's saves alone
            data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(Store(platform.open_storage(data_folder(data_dir))))
        drawing = replace(drawing, backend=drawing.backend or _saved_backend(store, content))
        renderer = stack.enter_context(
            drawing.open(
                content,
                headless=False,
                vsync=not frames,
                threaded=render_thread,
                fit="expand",
                window=window,
                platform=platform,
                prefers_gl=False,
            )
        )
        renderer.set_title("Peas vs Zzz")
        if store.settings.fullscreen and not window:
            renderer.fullscreen = True
        output = None if mute or frames else platform.open_sound()
        audio = stack.enter_context(Audio(content, output))
        audio.set_volumes(music=store.settings.music_volume, effects=store.settings.sound_volume)
        app = App(renderer, content, audio, store, language)
        app._stepwise = not frames  # a scripted run shows the same picture after the same number of frames
        gc.freeze()  # modules and content last for good, so no collection need visit them again
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: app.quit()))
        try:
            begin(app)
        except BaseException as error:
            if frames or not rescue(app, error):
                raise
        if screenshot:
            stack.push(
                lambda failed, *_: None if failed else save_picture(renderer.read_pixels(), screenshot)
            )
        loop.run(app, frames, stack.pop_all())


def _saved_backend(store: Store, content: Content) -> str:
    name = store.settings.backend
    if name == "auto" or name in content.all("backend"):
        return name
    warn(f"the backend {name!r} of your options is no longer installed; choosing automatically")
    return "auto"


@click.command()
@click.option("--level", metavar="ID|FILE", help="Go straight into a level, such as 1-1.")
@click.option("--seed", type=int, metavar="N", help="Seed of the rules. Default: random, or 0 with --frames.")
@click.option("--watch", is_flag=True, help="Take up changes to mods and to the level's file while playing.")
@content_options
@window_options
def command(content: Content, level: str | None, seed: int | None, watch: bool, **options: Any) -> None:
    """Defend your lawn. With no command, plays the game."""
    chosen = None if level is None else content.level(level)
    sources = click.get_current_context().meta[SOURCES]

    def begin(app: App) -> None:
        app.seed = 0 if seed is None and options["frames"] else seed
        where = app, content, sources.folder, sources.mods, sources.disabled
        app.mods = Watcher(*where, level) if watch else Library(*where)
        if chosen:
            app.show("play", world=World.start(app.mods.content, chosen, app.new_seed()))
        else:
            app.show("title")

    open_window(content, begin, **options)
