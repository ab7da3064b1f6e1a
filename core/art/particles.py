"""Particles. Each follows a formula of its age, so nothing is stepped and all are drawn at once."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pvz.core import arguments
from pvz.core.art.library import Art
from pvz.core.cells import FLOAT, POINT, Array
from pvz.core.errors import PvzError
from pvz.core.queue import WHITE, Blend, Layer, RenderQueue

MAX_PARTICLES = 8192  # past this, the oldest make way

Range = tuple[float, float]
Color = tuple[float, float, float, float]

_PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("born", "life", "z")),
        *((name, "c8") for name in ("start", "velocity")),
        *((name, "f4") for name in ("gravity", "drag", "angle", "spin", "scale", "growth")),
        *((name, "i4") for name in ("picture", "blend")),
        *((name, "f4", 4) for name in ("color", "color_change")),
    ]
)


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


class Particles:
    def __init__(self, art: Art, seed: int = 0) -> None:
        if not isinstance(seed, (int, np.integer)) or seed < 0:
            raise PvzError(f"seed must be a whole number from 0, not {seed!r}")
        self._art = arguments.instance("art", art, Art)
        self._random = np.random.default_rng(seed)
        self._pictures: dict[tuple[Path, str | None], int] = {}
        self._live = np.empty(0, _PARTICLE)

    def __len__(self) -> int:
        return len(self._live)

    def emit(self, burst: Burst, position: tuple[float, float], now: float, z: float = 0) -> None:
        """Start a burst at the time `now`, in seconds on the caller's clock."""
        arguments.instance("burst", burst, Burst)
        position = arguments.pair("position", position)
        now, z = arguments.number("now", now), arguments.number("z", z)

        def between(bounds: Range) -> Array:
            return bounds[0] + (bounds[1] - bounds[0]) * self._random.random(burst.count)

        born = np.zeros(burst.count, _PARTICLE)
        born["born"], born["life"], born["z"] = now, between(burst.life), z
        scatter = burst.radius * np.sqrt(between((0, 1))) * np.exp(1j * between((0, 2 * np.pi)))
        born["start"] = complex(*position) + scatter
        born["velocity"] = between(burst.speed) * np.exp(1j * np.radians(between(burst.heading)))
        born["gravity"], born["drag"], born["blend"] = burst.gravity, max(burst.drag, 1e-4), burst.blend
        born["angle"], born["spin"] = between((0, 360 if any(burst.spin) else 0)), between(burst.spin)
        born["scale"], born["growth"] = between(burst.scale), burst.end_scale - 1
        born["color"] = burst.color
        born["color_change"] = np.subtract(burst.end_color or (*burst.color[:3], 0), burst.color)
        born["picture"] = self._pictures.setdefault((burst.drawing, burst.group), len(self._pictures))
        self._live = np.concatenate([self._live, born], dtype=_PARTICLE)[-MAX_PARTICLES:]

    def draw(self, queue: RenderQueue, now: float, layer: int = Layer.WORLD) -> None:
        """Draw the particles that are alive at `now`, and forget those that have ended."""
        arguments.instance("queue", queue, RenderQueue)
        now = arguments.number("now", now)
        live = self._live = self._live.compress(now < self._live["born"] + self._live["life"])
        live = live.compress(live["born"] <= now)
        if not len(live):
            return
        age = (now - live["born"]).astype(FLOAT)
        spent = age / live["life"].astype(FLOAT)
        coasted = -np.expm1(-live["drag"] * age) / live["drag"]
        points = (live["start"] + live["velocity"] * coasted + 0.5j * live["gravity"] * age * age).astype(
            POINT
        )
        # Only the pictures in use are asked for, so that art which was released stays so.
        used = np.bincount(live["picture"], minlength=len(self._pictures)).tolist()
        images = np.array(
            [count and self._art.picture(*key).image for key, count in zip(self._pictures, used, strict=True)]
        )
        queue.sprites(
            images.take(live["picture"]),
            points.view(FLOAT).reshape(-1, 2),
            rotation=live["angle"] + live["spin"] * age,
            scale=live["scale"] * (1 + live["growth"] * spent),
            color=live["color"] + live["color_change"] * (spent * spent)[:, None],
            blend=live["blend"],
            layer=layer,
            z=live["z"],
        )
