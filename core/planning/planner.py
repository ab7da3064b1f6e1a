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
        self.layout, self.culled, self.ground = sight.layout, sight.culled, sight.ground
        self.partial, self.layers, self.keep = patches is not None, layers, keep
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
        self._last: tuple[Frame, Sight] | None = None

    def plan(self, frame: Frame, *, kept: bool = True, most_patches: int = 8) -> Plan:
        """`kept` says that the picture still holds the frame that was planned last."""
        last, self._last = self._last, None
        if last and not (
            frame.follows(last[0]) and (frame.size, frame.units) == (last[0].size, last[0].units)
        ):
            last = None
        if (
            last
            and self._static
            and frame.repeats(last[0])
            and frame.interface_start == last[0].interface_start
        ):
            sight = last[1]
        else:
            sight = self._culling.sight(
                Layout(frame, self._trim, last[1].layout if last and self._static else None)
            )
        changes = Changes(sight, last[1]) if last and not frame.commands else None
        layers: Sequence[CachedLayer] = ()
        saved, patches, keep = 0.0, None, False
        if self._layers:
            self._layers.update(sight, changes)
            layers, saved = self._layers.ready, self._layers.saved
        if self._damage:
            patches, keep = self._damage.patches(sight, changes, saved, most_patches), self._damage.keep
        self._last = None if frame.commands else (frame, sight)
        return Plan(sight, patches if kept else None, layers, keep)
