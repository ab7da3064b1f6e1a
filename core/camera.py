"""A camera: which part of a world is on the screen."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np

from pvz.core import arguments
from pvz.core.errors import PvzError
from pvz.core.fit import Edges

Parallax: TypeAlias = float | Sequence[float]

ZOOM_BITS = 13  # so few that a world of whole units is magnified without rounding, and its tiles still meet
SHAKES = (71, 113), (89, 131)  # radians a second, across and down: primes, so that no pattern shows


class View(NamedTuple):
    """Takes a point of the world to the screen's units: `(point - eye) * turn + offset`, all complex."""

    eye: complex  # whole units near the middle of the screen, which keeps the product small and exact
    turn: complex  # the zoom and the rotation
    offset: complex  # where the eye lands


@runtime_checkable
class Screen(Protocol):
    @property
    def view(self) -> Edges: ...


class Camera:
    """Shows a world that is larger than the screen. Draw under it in `with queue.through(camera):`."""

    def __init__(
        self,
        screen: Sequence[float] | Screen,
        position: Sequence[float] | None = None,
        *,
        zoom: float = 1,
        rotation: float = 0,
        bounds: Sequence[float] | None = None,
        snap: bool = False,
    ) -> None:
        """`screen` is a size in units, or a renderer or a canvas, whose `view` it then follows."""
        if isinstance(screen, np.ndarray | np.generic):  # whose `view` is another thing
            screen = screen.tolist()
        self._screen: Screen | Edges = (
            screen if isinstance(screen, Screen) else (0, 0, *arguments.pair("screen", screen))
        )
        middle = _halved(self._edges())[0]
        # The point of the world at the middle of the screen.
        self.position: Sequence[float] = (middle.real, middle.imag) if position is None else position
        self.zoom = zoom  # units of the screen to one of the world
        self.rotation = rotation  # of the camera, in degrees clockwise, so the world turns the other way
        self.bounds = bounds  # the left, top, right and bottom of the world, past which it does not look
        self.snap = snap  # whether it moves by whole units of the screen, as pixel art wants
        self._distance = self._lasts = self._left = self._clock = 0.0  # of the shake
        self._view(1)

    def shake(self, distance: float, seconds: float = 0.3) -> None:
        """Shake by up to `distance` units of the screen, dying away. A stronger shake is not cut short."""
        distance, seconds = abs(arguments.number("distance", distance)), arguments.number("seconds", seconds)
        if seconds > 0 and distance >= self._shaking():
            self._distance, self._lasts, self._left = distance, seconds, seconds

    def update(self, seconds: float) -> None:
        """Let time pass for the shake."""
        seconds = max(0, arguments.number("seconds", seconds))
        self._clock, self._left = self._clock + seconds, max(0, self._left - seconds)

    def to_screen(self, point: Sequence[float], parallax: Parallax = 1) -> tuple[float, float]:
        """Where a point of the world is drawn."""
        eye, turn, offset = self._view(parallax)
        found = (complex(*arguments.pair("point", point)) - eye) * turn + offset
        return found.real, found.imag

    def to_world(self, point: Sequence[float], parallax: Parallax = 1) -> tuple[float, float]:
        """The point of the world that is drawn at a point of the screen, such as a pointer's."""
        eye, turn, offset = self._view(parallax)
        found = (complex(*arguments.pair("point", point)) - offset) / turn + eye
        return found.real, found.imag

    def visible(self, parallax: Parallax = 1) -> Edges:
        """The left, top, right and bottom of all the world that is on the screen."""
        return self._seen_by(self._view(parallax))

    def _seen_by(self, view: View) -> Edges:
        (eye, turn, offset), (middle, half) = view, _halved(self._edges())
        centre, reach = (middle - offset) / turn + eye, _reach(half, turn)
        low, high = centre - reach, centre + reach
        return low.real, low.imag, high.real, high.imag

    def _edges(self) -> Edges:
        return self._screen if isinstance(self._screen, tuple) else self._screen.view

    def _shaking(self) -> float:
        return self._distance * self._left / self._lasts if self._left else 0

    def _view(self, parallax: Parallax) -> View:
        position, bounds = arguments.pair("position", self.position), self.bounds
        one = isinstance(parallax, (int, float)) or not np.iterable(parallax)
        return _view_of(
            position,
            arguments.number("zoom", self.zoom),
            arguments.number("rotation", self.rotation),
            None if bounds is None else arguments.box("bounds", bounds),
            self.snap if type(self.snap) is bool else arguments.flag("snap", self.snap),
            self._edges(),
            self._shaken() if self._left else 0,
            (arguments.number("parallax", parallax),) * 2 if one else arguments.pair("parallax", parallax),
        )

    def _shaken(self) -> complex:
        x, y = (math.sin(slow * self._clock) + math.sin(fast * self._clock) for slow, fast in SHAKES)
        return complex(x, y) * self._shaking() / 2


@lru_cache(16)  # a frame asks for each view several times
def _view_of(
    position: tuple[float, float],
    zoom: float,
    rotation: float,
    bounds: Edges | None,
    snap: bool,
    screen: Edges,
    shake: complex,
    parallax: tuple[float, ...],
) -> View:
    turn, centre, (middle, half) = _turn_of(zoom, rotation), complex(*position), _halved(screen)
    if bounds:
        centre = _confined(centre, _reach(half, turn), bounds)
    centre += shake / turn
    centre = complex(centre.real * parallax[0], centre.imag * parallax[1])
    eye, shift = rounded(centre, 1), middle - centre * turn
    return View(eye, turn, (rounded(shift, 1) if snap else shift) + eye * turn)


@lru_cache(16)
def _turn_of(zoom: float, rotation: float) -> complex:
    if not 1e-6 <= zoom <= 1e6:
        raise PvzError(f"zoom must be a positive number, from 1e-6 to 1e6, not {zoom!r}")
    return rounded(zoom * arguments.direction(-rotation), 2.0 ** (math.frexp(zoom)[1] - ZOOM_BITS))


@lru_cache(16)
def _halved(screen: Edges) -> tuple[complex, complex]:
    """Its middle, and half its size."""
    left, top, right, bottom = screen
    return complex(left + right, top + bottom) / 2, complex(right - left, bottom - top) / 2


def rounded(point: complex, step: float) -> complex:
    """Halves go up: rounding them to even would make a steady scroll limp."""
    return complex(math.floor(point.real / step + 0.5), math.floor(point.imag / step + 0.5)) * step


def _reach(half: complex, turn: complex) -> complex:
    """How far the screen extends from its middle, along the world's axes."""
    one, other = half / turn, half.conjugate() / turn
    return complex(max(abs(one.real), abs(other.real)), max(abs(one.imag), abs(other.imag)))


def _confined(centre: complex, reach: complex, bounds: Edges) -> complex:
    """A world that is smaller than the screen is centred."""
    left, top, right, bottom = bounds
    x, y = (
        min(max(at, low + half), high - half) if high - low > 2 * half else (low + high) / 2
        for at, half, low, high in (
            (centre.real, reach.real, left, right),
            (centre.imag, reach.imag, top, bottom),
        )
    )
    return complex(x, y)
