"""Draws the things of a plugin as a player would come to see them."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from pvz.core import Renderer, RenderQueue
from pvz.core.plugins import Key
from pvz.game.app.application import App
from pvz.game.audio.system import Audio
from pvz.game.authoring import trials
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.world import World

SECONDS_DRAWN = (0.4, 3, 12)
FRAME_TICKS = 20
DRAWN = (*trials.PLAYED, "ware", "effect", "scene", "screen", "overlay", "widget")


class Viewer:
    """One interface for many games. It never lets go of art, so a queue can be drawn again later."""

    def __init__(self, renderer: Renderer, content: Catalogue) -> None:
        self._content = content
        self._app = App(renderer, content, Audio(content))

    def samples(self, key: Key) -> Iterator[RenderQueue]:
        """A few frames that show a thing."""
        thing = self._content.find(*key)
        if key[0] == "scene":
            paint = thing.start(self._app.renderer, self._content)
            for seconds in SECONDS_DRAWN:
                paint(queue := RenderQueue(), seconds)
                yield queue
        elif key[0] == "screen":
            yield from self._screen(key[1])
        else:
            if key[0] != "stage" and isinstance(art := getattr(thing, "art", None), Path):
                yield self._portrait(art, getattr(thing, "picture", "") if key[0] == "ware" else "")
            if key[0] != "ware":
                frames = list(
                    self.watch(trials.start(self._content, key), SECONDS_DRAWN[-1] * TICKS_PER_SECOND)
                )
                yield from (
                    frames[round(each * TICKS_PER_SECOND / FRAME_TICKS) - 1] for each in SECONDS_DRAWN
                )

    def watch(self, world: World, ticks: float, every: int = FRAME_TICKS) -> Iterator[RenderQueue]:
        """The frames of a game with its whole interface."""
        self._app.screens.clear()
        self._app.show("play", world=world, step=lambda: trials.step(world))
        for _ in range(round(ticks / every)):
            self._app._next = None  # a win would lead away from the board
            yield self._frame(every / TICKS_PER_SECOND)

    def _screen(self, name: str) -> Iterator[RenderQueue]:
        """Over the title. One that needs arguments can only be opened by its own plugin."""
        _, *parameters = inspect.signature(self._content.find("screen", name)).parameters.values()
        if all(each.default is not each.empty for each in parameters):
            self._app.screens.clear()
            self._app.show("title")
            self._app.push(name)
            yield from map(self._frame, SECONDS_DRAWN[:2])

    def _portrait(self, art: Path, group: str) -> RenderQueue:
        """Every clip, since a short game shows only some."""
        kit, queue = self._app.kit, RenderQueue()
        if group:
            kit.picture(queue, art, group, (400, 300))
            return queue
        kit.extent(art)  # by which cards and the almanac place it
        for number, (clip, seconds) in enumerate(kit.puppets.durations(art).items()):
            kit.figure(
                queue, art, (80 + 130 * (number % 6), 180 + 130 * (number // 6 % 4)), seconds / 2, clip
            )
        return queue

    def _frame(self, seconds: float) -> RenderQueue:
        self._app._update(seconds)
        self._app.draw(queue := RenderQueue())
        return queue
