"""Particles. Each follows a formula of its age, so nothing is stepped and all are drawn at once."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from pvz.core import arguments, cells
from pvz.core.art.drifting import BORN, COLUMNS, GRAVITY, LIFE, PICTURE, X, drift
from pvz.core.art.library import Art
from pvz.core.cells import Array
from pvz.core.errors import PvzError
from pvz.core.queue import WHITE, Blend, Layer, RenderQueue

MAX_PARTICLES = 8192  # past this, the oldest make way

Range = tuple[float, float]
Color = tuple[float, float, float, float]


@dataclass(frozen=True)
class Burst:
    """A kind of puff, spray or shower. Each pair is a range from which every particle draws."""

    drawing: Path  # the file with the particle's picture
    group: str | None = None  # the picture's group in that file
    count: int = 10  # of particles
    life: Range = (0.4, 0.8)  # seconds
    speed: Range = (40, 120)  # units a second
    heading: Range = (0, 360)  # degrees clockwise from the right
    radius: float = 0  # of the disc in which they start
    gravity: float = 0  # units a second, each second
    drag: float = 0  # speed falls by a factor of e in 1 / drag seconds
    spin: Range = (0, 0)  # degrees a second
    scale: Range = (1, 1)  # at birth
    end_scale: float = 1  # times the first
    color: Color = WHITE  # multiplies the picture
    end_color: Color | None = None  # by default `color`, faded out
    blend: Blend = Blend.NORMAL  # how the particles meet what is behind them

    def __post_init__(self) -> None:
        fields = vars(self)  # frozen to all but this
        fields["drawing"] = arguments.path("drawing", self.drawing)
        if self.group is not None:
            arguments.instance("group", self.group, str)
        if not isinstance(self.count, (int, np.integer)) or self.count < 0:
            raise PvzError(f"count must be a whole number from 0, not {self.count!r}")
        fields["count"] = min(int(self.count), MAX_PARTICLES)
        for name in ("life", "speed", "heading", "spin", "scale"):
            value = fields[name]
            fields[name] = arguments.pair(name, (value, value) if isinstance(value, (int, float)) else value)
        for name in ("radius", "gravity", "drag", "end_scale"):
            fields[name] = arguments.number(name, fields[name])
        fields["color"] = arguments.color("color", self.color)
        if self.end_color is not None:
            fields["end_color"] = arguments.color("end_color", self.end_color)
        fields["blend"] = Blend(arguments.choice("blend", self.blend, len(Blend)))

    @cached_property
    def _ranges(self) -> tuple[Array, Array]:
        """Each column's least value, and by how much chance may raise it."""
        start = (0, self.radius**2), (0, 360), self.speed, self.heading  # even over the disc
        least, most = np.transpose([*start, self.life, self.spin, self.scale, (0, 360 * any(self.spin))])
        fixed = self.gravity, max(self.drag, 1e-4), self.end_scale - 1, self.blend
        change = np.subtract(self.end_color or (*self.color[:3], 0), self.color)
        row = np.r_[least, np.zeros(GRAVITY - X), fixed, self.color, change]
        return row, np.r_[most - least, np.zeros(COLUMNS - X)]


class Particles:
    """The particles of any number of bursts, moved and drawn together."""

    def __init__(self, art: Art, seed: int = 0) -> None:
        if not isinstance(seed, (int, np.integer)) or seed < 0:
            raise PvzError(f"seed must be a whole number from 0, not {seed!r}")
        self._art = arguments.instance("art", art, Art)
        self._random = np.random.default_rng(seed)
        self._pictures: dict[tuple[Path, str | None], int] = {}
        self._generation = art.generation
        self._images: list[int] = []  # for each of `_pictures`, or 0 until it is needed
        self._table: Array | None = None  # the same, while no particle lacks its image
        self._live = np.empty((0, COLUMNS))

    def __len__(self) -> int:
        return len(self._live)

    def emit(self, burst: Burst, position: tuple[float, float], now: float, z: float = 0) -> None:
        """Start a burst at the time `now`, in seconds on the caller's clock."""
        arguments.instance("burst", burst, Burst)
        position = arguments.pair("position", position)
        now, z = arguments.number("now", now), arguments.number("z", z)
        least, spans = burst._ranges
        picture = self._pictures.setdefault((burst.drawing, burst.group), len(self._pictures))
        if picture == len(self._images):
            self._images.append(0)
        if not self._images[picture]:
            self._table = None
        born = least + spans * self._random.random((burst.count, COLUMNS))
        born[:, X:GRAVITY] = *position, now, z, picture
        self._live = np.concatenate([self._live, born])[-MAX_PARTICLES:]

    def draw(self, queue: RenderQueue, now: float, layer: int = Layer.WORLD) -> None:
        """Draw the particles that are alive at `now`, and forget those that have ended."""
        arguments.instance("queue", queue, RenderQueue)
        now = arguments.number("now", now)
        if type(layer) is not Layer:
            layer = arguments.choice("layer", layer, len(Layer))
        live = self._live = self._live.compress(now - self._live[:, BORN] < self._live[:, LIFE], axis=0)
        if len(live):
            images = self._image_table()
            queue._fill(len(live), cells.STYLED, lambda table: drift(table, live, images, now, layer))

    def _image_table(self) -> Array:
        if self._generation != self._art.generation:
            self._generation, self._images, self._table = self._art.generation, [0] * len(self._images), None
        if self._table is None:
            # Only the pictures in use are asked for, so that art which was released stays so.
            used = set(self._live[:, PICTURE].tolist())
            for key, at in self._pictures.items():
                if at in used and not self._images[at]:
                    self._images[at] = self._art.picture(*key).image
            self._table = np.array(self._images)
        return self._table
