"""What drawing costs, and whether looking for a saving is worth what the look costs. All in nanoseconds."""

import sys
from dataclasses import dataclass

from pvz.core import compiled

LEAST_FRAME = 150_000  # filling a queue, freezing it and showing the result
IDLE_SHARE = 0.01  # of the frames' time that fruitless looks may take
LONGEST_REST = 120  # frames
# How many times longer a look takes without the C loops, and again in WebAssembly.
SLOWNESS = (1 if compiled.loops else 2.5) * (2.5 if sys.platform == "emscripten" else 1)


@dataclass(frozen=True, kw_only=True)
class Costs:
    """What a backend's work takes, in nanoseconds. Within a factor of two is near enough."""

    pixel: float  # one of a sprite, filtered and blended
    copy: float  # one that is copied as it is
    sprite: float  # setting one up
    clear: float = 0  # a pixel
    draw: float = 0  # starting a further patch or cached layer

    @property
    def free(self) -> bool:
        """Whether drawing less cannot save anything."""
        return not (self.pixel or self.sprite)


class Effort:
    """One technique's account. While it does not pay, it is tried so seldom that it costs next to nothing."""

    def __init__(self, fixed: float, each: float, patience: int) -> None:
        """A look takes `fixed`, and `each` for every sprite. It rests after `patience` looks at a loss."""
        self._fixed, self._each, self._patience = fixed, each, patience
        self._gain = 0.0  # a running mean
        self._losses = self._rest = self._sprites = 0

    @property
    def pays(self) -> bool:
        return self._gain >= 0

    def cost(self, sprites: int) -> float:
        return SLOWNESS * (self._fixed + self._each * sprites)

    def due(self, sprites: int) -> bool:
        """Whether to look in this frame."""
        if not self._sprites * 0.75 <= sprites <= self._sprites * 1.25:  # it is another scene
            self._sprites, self._losses, self._rest = sprites, 0, 0
        self._rest -= 1
        return self._rest < 0

    def record(self, saved: float, spent: float, frame: float) -> None:
        """A look took `spent`, and saved `saved` of a frame that takes `frame` to draw."""
        self._gain += (saved - spent - self._gain) / 4
        self._losses = 0 if self._gain > 0 or saved > spent else self._losses + 1
        rest = int(spent / (IDLE_SHARE * (LEAST_FRAME + frame)))
        self._rest = min(rest, LONGEST_REST) if self._losses >= self._patience else 0
