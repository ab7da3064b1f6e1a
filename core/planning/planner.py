"""The cheapest way to each frame's picture: not at all, in patches, over layers, or sprite by sprite."""

from collections.abc import Collection, Sequence

import numpy as np

from pvz.core.cells import Array
from pvz.core.frame import Frame
from pvz.core.planning.changes import Changes
from pvz.core.planning.costs import Costs
from pvz.core.planning.culling import Culling, Sight
from pvz.core.planning.damage import Damage, Patch
from pvz.core.planning.layers import CachedLayer, Layers
from pvz.core.planning.layout import Layout


class Plan:
    """How to draw one frame. docs/backends.md describes each member."""

    def __init__(
        self, sight: Sight, patches: list[Patch] | None, layers: Sequence[CachedLayer], keep: bool
    ) -> None:
        self.layout = sight.layout  # where the sprites fall
        self.culled = sight.culled  # the sorted indices of those that cannot show
        self.ground = sight.ground  # the first that can, if it needs no blending
        self.partial = patches is not None  # whether `patches` leave some of the last frame in place
        self.layers = layers  # pictures that stand in for their sprites, when all is drawn
        self.keep = keep  # on a screen that loses its pixels: whether to draw to a picture that does not
        self._patches = patches

    @property
    def visible(self) -> Array:
        """The indices of the sprites that are not culled."""
        indices = np.arange(len(self.layout.frame))
        return np.delete(indices, self.culled) if len(self.culled) else indices

    @property
    def patches(self) -> list[Patch]:
        """What to redraw: nothing, some rectangles, or one that is the whole screen."""
        if self._patches is None:
            return [Patch((0, 0, *self.layout.frame.size), self.visible)]
        return self._patches


class Planner:
    """Plans the frames of one picture, each against the one before."""

    def __init__(
        self, costs: Costs, off: Collection[str] = (), *, layers: bool = False, keeps_pixels: bool = True
    ) -> None:
        """`off` is `target.off`. With `layers`, the backend can keep pictures of parts of a frame.

        Without `keeps_pixels`, it can keep the last frame only at the cost of a copy in each.
        """
        self._trim, self._static = "trim" not in off, "static" not in off
        self._culling = Culling(costs, "culling" not in off, grounded="opaque" not in off)
        self._damage = None if "damage" in off else Damage(costs, keeps_pixels)
        self._layers = Layers(costs) if layers and "layers" not in off and not costs.free else None
        self._compares = not costs.free
        self._idle = False  # the last frame drew nothing, so a repeat of it needs no new layer
        self._last: tuple[Frame, Sight] | None = None

    def plan(self, frame: Frame, *, kept: bool = True, most_patches: int = 8) -> Plan:
        """Plan the next frame. `kept` says that the picture still holds the last."""
        sight, old = self._sights(frame)
        self._last = None if frame.commands else (frame, sight)
        if not (self._compares or sight is old):
            return Plan(sight, None, (), keep=False)
        changes = Changes(sight, old) if old else None
        layers: Sequence[CachedLayer] = ()
        saved, patches, keep = 0.0, None, False
        if self._layers:
            if not (sight is old and self._idle):
                self._layers.update(sight, changes)
            layers, saved = self._layers.ready, self._layers.saved
        if self._damage:
            patches, keep = self._damage.patches(sight, changes, saved, most_patches), self._damage.keep
        self._idle = kept and patches == []
        return Plan(sight, patches if kept else None, layers, keep)

    def _sights(self, frame: Frame) -> tuple[Sight, Sight | None]:
        """This frame's, and the last one's if the two can be compared. A repeat has the same object."""
        if self._last is None:
            return self._culling.sight(Layout(frame, self._trim)), None
        last, old = self._last
        same_picture = frame.follows(last) and frame.size == last.size and frame.units == last.units
        if (
            same_picture
            and self._static
            and frame.repeats(last)
            and frame.interface_start == last.interface_start
        ):
            return old, old
        sight = self._culling.sight(Layout(frame, self._trim, old.layout if self._static else None))
        return sight, old if same_picture and not frame.commands else None
