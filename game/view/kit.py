"""The art, rigs and glyphs that are loaded into one renderer."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pvz.core import Art, Frame, Loading, Puppets, Renderer, RenderQueue, Text
from pvz.core.art.library import rehearsal
from pvz.core.art.rasters import Box
from pvz.core.cells import Array
from pvz.core.images import Images
from pvz.game.languages.language import Language
from pvz.game.view.scenery import CORE, Scenery, paint_hedge
from pvz.game.view.translated import TranslatedText

# The flags that show a character whole and with all its gear.
DRESSED = ("armoured", "pole")
THIN = 5  # a part this many times longer than it is wide, such as a cord, does not count towards an extent
RESIZE_SECONDS = 0.012  # of each frame, for making the art that a resized window needs


def corners_of(queue: RenderQueue, images: Images) -> Array:
    """`(n, 2, 4)`: the x and the y of each sprite's four corners, in units."""
    frame = Frame(queue, images, (1, 1), (1, 1), None)
    sizes = np.array([(*images[image].shape[1::-1], 1) for image in frame.images]).reshape(-1, 3, 1)
    corners: Array = frame.transforms @ (sizes * [[0, 1, 0, 1], [0, 0, 1, 1], [1, 1, 1, 1]])
    return corners


class Kit:
    """With a `zoom`, art is rasterised finely enough to be shown that many times its size."""

    def __init__(self, renderer: Renderer, zoom: float = 1, magnified: float = 1) -> None:
        self._renderer, self._zoom, self._magnified = renderer, zoom, magnified
        self.art = Art(renderer.images, renderer.scale * zoom)  # pictures, rasterised for the window
        self.puppets = Puppets(self.art)  # rigs and their clips
        self._fine = Art(renderer.images, renderer.scale * zoom * magnified)
        # What `picture` and `text` draw from: `art` itself, unless the interface is magnified.
        self.interface_art = self._fine if self._fine.density > self.art.density else self.art
        self.language = Language()  # the player's
        self.text: Text = TranslatedText(self.interface_art, self.say)  # draws in that language
        # The left, top, right and bottom that backdrops fill. It follows the renderer's once they can.
        self.view: Box = renderer.view
        self._backdrops: dict[Path, Scenery] = {}
        self._widening: tuple[Box, Loading] | None = None
        self._extents: dict[tuple[Path, tuple[str, ...]], tuple[float, float, float, float]] = {}

    def picture(
        self,
        queue: RenderQueue,
        path: Path,
        group: str | None = None,
        at: Sequence[float] = (0, 0),
        **style: Any,
    ) -> None:
        """Draw a group of an SVG file with the file's origin at `at`. `style` is as for `queue.sprite`."""
        picture = self.interface_art.picture(path, group)
        queue.sprite(picture.image, at, anchor=picture.anchor(0, 0), **style)

    def backdrop(
        self, queue: RenderQueue, path: Path, *, night: bool = False, view: Box | None = None
    ) -> None:
        """Fill a `view`, or the kit's, with a picture placed as a stage's is, and a hedge beyond."""
        scenery, view = self.scenery(path), view or self.view
        scenery.draw(queue, view)
        paint_hedge(queue, self.art, scenery.bounds, view, night)

    def miniature(
        self, queue: RenderQueue, path: Path, at: Sequence[float], size: float, **style: Any
    ) -> None:
        """The part of a backdrop that every view shows, centred `at` a point and `size` times as large."""
        corner = at[0] - CORE[2] * size / 2, at[1] - CORE[3] * size / 2
        Scenery(self.interface_art, path).draw(queue, CORE, corner, size, **style)

    def scenery(self, path: Path) -> Scenery:
        """A backdrop's place: its `bounds` on the screen, and its `loading(view)`."""
        if path not in self._backdrops:
            self._backdrops[path] = Scenery(self.art, path)
        return self._backdrops[path]

    def figure(
        self,
        queue: RenderQueue,
        rig: Path,
        at: Sequence[float] = (0, 0),
        seconds: float = 0,
        action: str = "idle",
        flags: Iterable[str] = DRESSED,
        **style: Any,
    ) -> None:
        """Draw one character outside a world. `style` is as for `Puppets.draw`."""
        bits = self.puppets.flags(rig, flags)
        self.puppets.draw(queue, self.clip(rig, action), seconds, [at], flags=bits, **style)

    def clip(self, rig: Path, action: str) -> int:
        """The clip that shows an action; `idle` if the rig has none of that name."""
        return self.puppets.clip(rig, action if action in self.puppets.durations(rig) else "idle")

    def load(self, rig: Path) -> None:
        """Load every clip of a rig now, so that showing it in play uploads nothing."""
        for action in self.puppets.durations(rig):
            self.puppets.clip(rig, action)

    def loading(self, rigs: Iterable[Path | None]) -> Loading:
        """The work of `load` for each of these, to do ahead and in steps."""
        return Loading(*(self.puppets.loading(rig) for rig in dict.fromkeys(rigs) if rig))

    def rehearse(self, painter: Callable[..., object], *inputs: object) -> Loading:
        """The work of loading whatever pictures and rigs `painter(queue, *inputs)` draws, by trying it."""
        return Loading(rehearsal(lambda: painter(RenderQueue(), *inputs)))

    def extent(self, rig: Path, flags: tuple[str, ...] = DRESSED) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of a character at rest, about its position."""
        if (rig, flags) not in self._extents:
            queue = RenderQueue()
            self.figure(queue, rig, flags=flags)
            corners = corners_of(queue, self._renderer.images)
            spans = np.ptp(corners, axis=2)
            corners = corners[spans.max(axis=1) < THIN * spans.min(axis=1)]
            left, top = corners.min(axis=(0, 2), initial=-1).tolist()
            right, bottom = corners.max(axis=(0, 2), initial=top + 1).tolist()
            right = max(right, 1)
            self._extents[rig, flags] = left, top, right, bottom
        return self._extents[rig, flags]

    def say(self, text: str) -> str:
        """`text` in the player's language. Only code that cuts text up needs to ask."""
        return self.language.say(text)

    def prepare_text(self, phrase: str, **style: Any) -> None:
        """Load a phrase's glyphs now, so that showing it in play uploads nothing."""
        self.text.draw(RenderQueue(), phrase, (0, 0), **style)

    @property
    def resizing(self) -> bool:
        """Whether art is still being made for a window that changed."""
        return self.art.rescaling or self._fine.rescaling or self._widening is not None

    def _rescale(self) -> bool:
        """Follow the window's resolution, then its shape, a little each frame. True calls for a repaint."""
        replaced = self.art.rescale(self._renderer.scale * self._zoom, RESIZE_SECONDS)
        if not self.art.rescaling:
            replaced |= self._fine.rescale(
                self._renderer.scale * self._zoom * self._magnified, RESIZE_SECONDS
            )
            if self._fine.density > self.art.density and self.interface_art is self.art:
                self.interface_art, self.text, replaced = (
                    self._fine,
                    TranslatedText(self._fine, self.say),
                    True,
                )
        view = self._renderer.view
        if view == self.view or self.art.rescaling:
            self._widening = None
            return replaced
        if not self._widening or self._widening[0] != view:
            self._widening = view, Loading(*(each.loading(view) for each in self._backdrops.values()))
        if not self._widening[1].advance(0 if replaced else RESIZE_SECONDS):
            return replaced
        self.view, self._widening = view, None
        return True

    def _release(self) -> None:
        """Let go of everything; what is still wanted loads again when it is asked for."""
        self.art.clear()
        self.art.rescale(self._renderer.scale * self._zoom)
        self._fine.clear()
        self._fine.rescale(self._renderer.scale * self._zoom * self._magnified)
        if self._fine.density <= self.art.density and self.interface_art is not self.art:
            self.interface_art, self.text = self.art, TranslatedText(self.art, self.say)
        self.puppets = Puppets(self.art)
        self.view, self._widening = self._renderer.view, None
        self._backdrops.clear()
