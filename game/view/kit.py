"""The art, rigs and glyphs that are loaded into one renderer."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pvz.core import Art, Frame, Puppets, Renderer, RenderQueue, Text
from pvz.core.cells import Array
from pvz.core.images import Images

# The flags that show a character whole and with all its gear.
DRESSED = ("armoured", "pole")
THIN = 5  # a part this many times longer than it is wide, such as a cord, does not count towards an extent


def corners_of(queue: RenderQueue, images: Images) -> Array:
    """`(n, 2, 4)`: the x and the y of each sprite's four corners, in units."""
    frame = Frame(queue, images, (1, 1), (1, 1), None)
    sizes = np.array([(*images[image].shape[1::-1], 1) for image in frame.images]).reshape(-1, 3, 1)
    corners: Array = frame.transforms @ (sizes * [[0, 1, 0, 1], [0, 0, 1, 1], [1, 1, 1, 1]])
    return corners


class Kit:
    """With a `zoom`, art is rasterised finely enough to be shown that many times its size."""

    def __init__(self, renderer: Renderer, zoom: float = 1) -> None:
        self._renderer, self._zoom = renderer, zoom
        self.art = Art(renderer.images, renderer.scale * zoom)
        self.puppets = Puppets(self.art)
        self.text = Text(self.art)
        self._phrases: list[tuple[str, dict[str, Any]]] = []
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
        picture = self.art.picture(path, group)
        queue.sprite(picture.image, at, anchor=picture.anchor(0, 0), **style)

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

    def prepare_text(self, phrase: str, **style: Any) -> None:
        """Load a phrase's glyphs now, so that showing it in play uploads nothing."""
        self._phrases.append((phrase, style))
        self.text.draw(RenderQueue(), phrase, (0, 0), **style)

    def _rescale(self) -> bool:
        """Follow the window's resolution. True if that replaced the images."""
        if not self.art.rescale(self._renderer.scale * self._zoom):
            return False
        for phrase, style in self._phrases:
            self.text.draw(RenderQueue(), phrase, (0, 0), **style)
        return True

    def _release(self) -> None:
        """Let go of everything; what is still wanted loads again when it is asked for."""
        self.art.clear()
        self.puppets = Puppets(self.art)
        self._phrases.clear()
