"""Particles. Each follows a formula of its age, so nothing is stepped and all are drawn at once."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from pvz.core import arguments
from pvz.core.art.library import Art
from pvz.core.cells import Array
from pvz.core.errors import PvzError
from pvz.core.queue import WHITE, Blend, Layer, RenderQueue

MAX_PARTICLES = 8192  # past this, the oldest make way

Range = tuple[float, float]
Color = tuple[float, float, float, float]

# The columns of a particle. The first eight are drawn at random; `emit` turns four of them into two points.
X, Y, DX, DY, LIFE, SPIN, SCALE, ANGLE, BORN, Z, GRAVITY, DRAG, GROWTH, PICTURE, BLEND, COLOR = range(16)
COLOR_CHANGE, COLUMNS = COLOR + 4, COLOR + 8


@dataclass(frozen=True)
class Burst:
    """A kind of puff, spray or shower. Each pair is a range from which every particle draws."""

    drawing: Path
    group: str | None = None
    count: int = 10
    life: Range = (0.4, 0.8)  # seconds
    speed: Range = (40, 120)  # units a second
    heading: Range = (0, 360)  # degrees clockwise from the right
    radius: float = 0  # of the disc in which they start
    gravity: float = 0  # units a second, each second
    drag: float = 0  # speed falls by a factor of e in 1 / drag seconds
    spin: Range = (0, 0)  # degrees a second
    scale: Range = (1, 1)
    end_scale: float = 1  # times the first
    color: Color = WHITE
    end_color: Color | None = None  # by default `color`, faded out
    blend: Blend = Blend.NORMAL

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
        """Each column's least value, and by how much the random ones may pass it."""
        polar = (0, self.radius**2), (0, 2 * np.pi), self.speed, np.radians(self.heading)
        least, most = np.transpose([*polar, self.life, self.spin, self.scale, (0, 360 * any(self.spin))])
        fixed = 0, 0, self.gravity, max(self.drag, 1e-4), self.end_scale - 1, 0, self.blend
        change = np.subtract(self.end_color or (*self.color[:3], 0), self.color)
        return np.r_[least, fixed, self.color, change], most - least


class Particles:
    def __init__(self, art: Art, seed: int = 0) -> None:
        if not isinstance(seed, (int, np.integer)) or seed < 0:
            raise PvzError(f"seed must be a whole number from 0, not {seed!r}")
        self._art = arguments.instance("art", art, Art)
        self._random = np.random.default_rng(seed)
        self._pictures: dict[tuple[Path, str | None], int] = {}
        self._live = np.empty((0, COLUMNS))

    def __len__(self) -> int:
        return len(self._live)

    def emit(self, burst: Burst, position: tuple[float, float], now: float, z: float = 0) -> None:
        """Start a burst at the time `now`, in seconds on the caller's clock."""
        arguments.instance("burst", burst, Burst)
        position = arguments.pair("position", position)
        now, z = arguments.number("now", now), arguments.number("z", z)
        least, spans = burst._ranges
        born = least[None].repeat(burst.count, axis=0)
        born[:, :BORN] += spans * self._random.random((burst.count, BORN))
        np.sqrt(born[:, X], out=born[:, X])  # spreads them evenly over the disc
        points = born[:, :LIFE].view(complex)
        points[:] = points.real * np.exp(1j * points.imag) + (complex(*position), 0)
        born[:, BORN], born[:, Z] = now, z
        born[:, PICTURE] = self._pictures.setdefault((burst.drawing, burst.group), len(self._pictures))
        self._live = np.concatenate([self._live, born])[-MAX_PARTICLES:]

    def draw(self, queue: RenderQueue, now: float, layer: int = Layer.WORLD) -> None:
        """Draw the particles that are alive at `now`, and forget those that have ended."""
        arguments.instance("queue", queue, RenderQueue)
        now = arguments.number("now", now)
        live = self._live = self._live[now - self._live[:, BORN] < self._live[:, LIFE]]
        if len(live) and live[:, BORN].max() > now:
            live = live[live[:, BORN] <= now]
        if not len(live):
            return
        columns = live.T
        age, drag = now - columns[BORN], columns[DRAG]
        spent = age / columns[LIFE]
        points = live[:, :DX] - live[:, DX:LIFE] * (np.expm1(-drag * age) / drag)[:, None]
        points[:, Y] += 0.5 * columns[GRAVITY] * age * age
        pictures = columns[PICTURE].astype(np.intp)
        # Only the pictures in use are asked for, so that art which was released stays so.
        used = zip(self._pictures, np.bincount(pictures).tolist(), strict=False)
        images = np.array([count and self._art.picture(*key).image for key, count in used])
        queue.sprites(
            images.take(pictures),
            points,
            rotation=columns[ANGLE] + columns[SPIN] * age,
            scale=columns[SCALE] * (1 + columns[GROWTH] * spent),
            color=live[:, COLOR:COLOR_CHANGE] + live[:, COLOR_CHANGE:] * (spent * spent)[:, None],
            blend=columns[BLEND].astype(np.intp),
            layer=layer,
            z=columns[Z],
        )
