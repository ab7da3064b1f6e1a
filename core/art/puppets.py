"""Draws any number of cut-out characters in one gather, with no Python work for each part."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import arguments
from pvz.core.art.library import Art
from pvz.core.art.loading import Loading, Steps
from pvz.core.cells import FLOAT, POINT, Array, mapped
from pvz.core.errors import PvzError, unknown_name
from pvz.core.queue import WHITE, Layer, RenderQueue

if TYPE_CHECKING:
    from pvz.core.art.flipbook import Cel
    from pvz.core.art.rig import Part, Rig

_CLIP = np.dtype(
    [
        ("first_pose", "i8"),
        ("steps", "i8"),
        ("first_part", "i8"),
        ("parts", "i8"),
        ("parts_a_step", "i8"),
        ("rate", "f8"),
        ("loop", "i8"),
    ]
)
_PART = np.dtype([("image", "i8"), ("anchor", "f4", 2), ("tested", "i8"), ("needed", "i8"), ("add", "i8")])


class _Casting(NamedTuple):
    """What a clip's rows of parts are made from: row i comes from `sources[order[i]]`."""

    rig: Path
    sources: "list[tuple[Part, Cel | None]]"
    order: Array


class Puppets:
    """Wherever a `rig` is asked for, a sprite sheet's descriptor or a single picture will do too."""

    def __init__(self, art: Art) -> None:
        self._art = arguments.instance("art", art, Art)
        self._rigs: dict[Path, Rig] = {}
        self._numbers: dict[tuple[Path, str, str | None], int] = {}
        self._clips = np.empty(0, _CLIP)
        self._parts = np.empty(0, _PART)
        self._castings: list[_Casting] = []
        self._stale: set[int] = set()  # clips whose images are gone
        self._poses = np.empty((0, 4), POINT)
        self._baked: list[Array] = []  # poses not yet joined to `_poses`
        self._generation = art.generation

    def durations(self, rig: Path) -> dict[str, float]:
        """The rig's clips, with their lengths in seconds."""
        return {name: clip.seconds for name, clip in self._rig(rig).clips.items()}

    def flags(self, rig: Path, names: Iterable[str]) -> int:
        """The named flags as a value for `draw`. Names that the rig does not use are ignored."""
        bits = self._rig(rig).flags
        try:
            wanted = {names} if isinstance(names, str) else set(names)
        except TypeError:
            raise PvzError(f"names must be the names of flags, not {names!r}") from None
        return sum(bits.get(name, 0) for name in wanted)

    def clip(self, rig: Path, name: str = "idle", piece: str | None = None) -> int:
        """The number that `draw` knows a clip by. The first call loads its art and bakes it.

        With `piece`, it is instead a still of that part and its children, about the part's pivot.
        """
        rig, name = arguments.path("rig", rig), arguments.instance("name", name, str)
        piece = None if piece is None else arguments.instance("piece", piece, str)
        number = self._numbers.get((rig, name, piece))
        self._revive(() if number is None else (number,))
        if number is None:
            self._bake(rig, name, piece)
        return self._numbers[rig, name, piece]

    def loading(self, rig: Path) -> Loading:
        """The work of every `clip` of a rig, to do ahead and in steps."""
        return Loading(self._in_steps(arguments.path("rig", rig)))

    def pivot(self, rig: Path, part: str) -> tuple[float, float] | None:
        """Where a part's pivot rests, from the character's position; None if it has no such part."""
        found = self._rig(rig).parts.get(arguments.instance("part", part, str))
        if found is None:
            return None
        offset = (found.pivot - self._rig(rig).origin) * self._rig(rig).scale
        return offset.real, offset.imag

    def draw(
        self,
        queue: RenderQueue,
        clips: ArrayLike,
        seconds: ArrayLike,
        positions: ArrayLike,
        *,
        flags: ArrayLike = 0,
        rotation: ArrayLike = 0,
        scale: ArrayLike = 1,
        color: ArrayLike = WHITE,
        grey: ArrayLike = 0,
        flash: ArrayLike = 0,
        clip: ArrayLike | None = None,
        layer: ArrayLike = Layer.WORLD,
        z: ArrayLike = 0,
    ) -> None:
        """Draw a character at each position, `seconds` into its clip. Arguments are as for `sprites`."""
        arguments.instance("queue", queue, RenderQueue)
        points = arguments.points("positions", positions)
        count = len(points)
        if not count:
            return
        if self._baked:
            self._poses = np.concatenate([self._poses, *self._baked])
            self._baked.clear()
        numbers = np.empty(count, np.intp)
        numbers[:] = arguments.integers("clips", clips, count)
        if numbers.min() < 0 or numbers.max() >= len(self._clips):
            raise PvzError("clips must hold numbers from Puppets.clip")
        self._revive(numbers.tolist())
        times = arguments.numbers("seconds", seconds, count, np.dtype(float))
        owners, parts, poses = self._gather(
            self._clips.take(numbers), times, arguments.integers("flags", flags, count)
        )

        def spread(values: Any) -> Any:
            return (
                values.take(owners, axis=0) if isinstance(values, np.ndarray) and len(values) > 1 else values
            )

        def spread_vectors(cells: Array) -> Any:
            return spread(cells.T.view(FLOAT))

        axis_x, axis_y = map(spread, arguments.axes(rotation, scale, count))
        at, across, down = mapped(poses[:, :3].T, axis_x, axis_y)
        colors = np.empty((len(owners), 4), FLOAT)
        colors[:] = color if color is WHITE else spread(arguments.colors("color", color, count))
        colors[:, 3] *= poses[:, 3].real
        grey, flash, layer, z = (
            spread(arguments.numbers("grey", grey, count)),
            spread(arguments.numbers("flash", flash, count)),
            spread(arguments.integers("layer", layer, count)),
            spread(arguments.numbers("z", z, count, np.dtype(float))),
        )
        clip = None if clip is None else spread_vectors(arguments.rectangles("clip", clip, count))
        at += spread(points)
        queue._add(
            parts["image"],
            at,
            (across, down),
            parts["anchor"],
            colors,
            grey,
            flash,
            clip,
            parts["add"],
            layer,
            z,
        )

    def _gather(self, clips: Array, seconds: Any, flags: Any) -> tuple[Array, Array, Array]:
        """For each visible part: the character that it belongs to, its facts and its pose."""
        steps, sizes = clips["steps"], clips["parts"]
        progress = seconds * clips["rate"]
        progress = np.where(clips["loop"], progress % steps, np.minimum(np.maximum(progress, 0), steps))
        step = np.minimum(progress.astype(np.intp), steps - 1)
        starts = sizes.cumsum() - sizes
        owners = np.arange(len(clips)).repeat(sizes)
        places = np.arange(len(owners))
        first_parts = clips["first_part"] + step * clips["parts_a_step"]
        parts = self._parts.take((first_parts - starts).take(owners) + places)
        rows = (clips["first_pose"] + step * sizes - starts).take(owners) + places

        poses = self._poses.take(rows, axis=0)
        change = self._poses.take(rows + sizes.take(owners), axis=0) - poses
        change *= (progress - step).astype(POINT).take(owners)[:, None]
        poses += change

        own_flags = flags.take(owners) if isinstance(flags, np.ndarray) else flags
        shown = np.flatnonzero(
            (own_flags & parts["tested"] == parts["needed"]) & (poses[:, 3].real > 1 / 512)
        )
        return owners.take(shown), parts.take(shown), poses.take(shown, axis=0)

    def _rig(self, path: Path) -> "Rig":
        path = arguments.path("rig", path)
        if path not in self._rigs:
            from pvz.core.art.rig import load_rig  # pydantic is too slow to import for programs without rigs

            self._rigs[path] = load_rig(path)
        return self._rigs[path]

    def _in_steps(self, path: Path) -> Steps[None]:
        rig = self._rig(path)
        yield 0
        cel = next((cel for clip in rig.clips.values() for cel in clip.cels), None)
        groups = {part.drawing: cel.frame if cel else part.name for part in rig.parts.values()}
        files = [self._art.loading(file, group, zoom=rig.scale) for file, group in groups.items() if file]
        yield from Loading(*files, Loading(*(partial(self.clip, path, name) for name in rig.clips)))

    def _bake(self, path: Path, name: str, piece: str | None) -> None:
        from pvz.core.art.flipbook import timetable
        from pvz.core.art.poses import bake, steps_for

        rig = self._rig(path)
        for what, wanted, known in (("clip", name, rig.clips), ("part", piece, rig.parts)):
            if wanted is not None and wanted not in known:
                raise PvzError(f"{path}: {unknown_name(what, wanted, known)}")
        clip, origin = rig.clips[name], rig.origin
        parts = [part for part in rig.parts.values() if part.drawing]
        if piece:
            clip, origin = replace(clip, tracks={}, cels=clip.cels[:1]), rig.parts[piece].pivot
            parts = [part for part in parts if part.descends_from(piece)]
        steps, order = steps_for(clip), np.arange(len(parts))
        sources: list[tuple[Part, Cel | None]] = [(part, None) for part in parts]
        filmed = bool(clip.cels and parts)
        if filmed:  # its one part has a row for each step, where a rig's parts have one for the whole clip
            sources, order = [(parts[0], cel) for cel in clip.cels], timetable(clip.cels, steps)
            steps = len(order)
        cast = _Casting(path, sources, order)
        facts = self._facts(cast)
        poses = bake(clip, parts, origin, rig.scale, steps)
        first_pose = len(self._poses) + sum(map(len, self._baked))
        entry = (first_pose, steps, len(self._parts), len(parts), filmed, steps / clip.seconds, clip.loop)
        self._numbers[path, name, piece] = len(self._clips)
        self._clips = np.append(self._clips, np.array([entry], _CLIP))
        self._parts = np.append(self._parts, facts)
        self._castings.append(cast)
        self._baked.append(poses.reshape(-1, 4))

    def _facts(self, cast: _Casting) -> Array:
        """A clip's rows of `_parts`. This loads its art."""
        rig, rows = self._rig(cast.rig), []
        for part, cel in cast.sources:
            assert part.drawing
            picture = self._art.picture(part.drawing, cel.frame if cel else part.name, zoom=rig.scale)
            across, down = picture.anchor(part.pivot.real, part.pivot.imag)
            if cel and rig.own_pivots:
                across = cel.pivot[0] + part.pivot.real / picture.width
                down = cel.pivot[1] + part.pivot.imag / picture.height
            tested, needed = self.flags(cast.rig, part.when | part.unless), self.flags(cast.rig, part.when)
            # A part that both needs and shuns a flag gets a need that no flags can meet.
            rows.append(
                (picture.image, (across, down), tested, -1 if part.when & part.unless else needed, part.add)
            )
        return np.array(rows, _PART).take(cast.order)

    def _revive(self, numbers: Iterable[int]) -> None:
        """Load again the art that these clips lost to `Art.clear`. Other clips' art stays released."""
        if self._generation != self._art.generation:
            self._generation = self._art.generation
            self._stale = set(range(len(self._clips)))
        for number in self._stale.intersection(numbers) if self._stale else ():
            facts = self._facts(self._castings[number])
            self._parts[self._clips["first_part"][number] :][: len(facts)] = facts
            self._stale.remove(number)
