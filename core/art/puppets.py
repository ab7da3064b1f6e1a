"""Draws any number of cut-out characters in one gather, with no Python work for each part."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import arguments, cells
from pvz.core.art.library import Art
from pvz.core.art.loading import Loading, Steps
from pvz.core.art.posing import ACTOR, CLIP, PART, pose
from pvz.core.cells import POINT, Array
from pvz.core.errors import PvzError, unknown_name
from pvz.core.queue import WHITE, Layer, RenderQueue

if TYPE_CHECKING:
    from pvz.core.art.flipbook import Cel
    from pvz.core.art.rig import Part, Rig


class _Casting(NamedTuple):
    """What a clip's rows of parts are made from: row i comes from `sources[order[i]]`."""

    rig: Path
    sources: "list[tuple[Part, Cel | None]]"
    order: Array


_AT_REST = np.zeros(1, ACTOR)
_AT_REST["scale_x"] = _AT_REST["scale_y"] = _AT_REST["color"] = 1
_AT_REST["layer"] = Layer.WORLD


def _is(value: object, number: int) -> bool:
    return type(value) is int and value == number


class Puppets:
    """Wherever a `rig` is asked for, a sprite sheet's descriptor or a single picture will do too."""

    def __init__(self, art: Art) -> None:
        self._art = arguments.instance("art", art, Art)
        self._rigs: dict[Path, Rig] = {}
        self._numbers: dict[tuple[Path, str, str | None], int] = {}
        self._clips = np.empty(0, CLIP)
        self._parts = np.empty(0, PART)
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
        actors = _AT_REST.repeat(count)
        actors["position"] = points
        actors["clip"] = arguments.integers("clips", clips, count)
        numbers = actors["clip"].tolist()
        if min(numbers) < 0 or max(numbers) >= len(self._clips):
            raise PvzError("clips must hold numbers from Puppets.clip")
        actors["seconds"] = arguments.numbers("seconds", seconds, count, np.dtype(float))
        # Most calls leave most of these alone, and each costs more than drawing a character does.
        if not _is(flags, 0):
            actors["flags"] = arguments.integers("flags", flags, count)
        for name, values in (("rotation", rotation), ("grey", grey), ("flash", flash), ("z", z)):
            if not _is(values, 0):
                actors[name] = arguments.numbers(name, values, count, ACTOR[name])
        if not _is(scale, 1):
            across, down = arguments.axes(0, scale, count)
            actors["scale_x"], actors["scale_y"] = across.real, down.imag
        if color is not WHITE:
            actors["color"] = arguments.colors("color", color, count)
        if layer is not Layer.WORLD:
            actors["layer"] = arguments.choices("layer", layer, count, len(Layer))
        self._draw(queue, actors, clip)

    def _draw(self, queue: RenderQueue, actors: Array, clip: ArrayLike | None = None) -> None:
        """Draw records of `ACTOR` that are known to be sound."""
        if self._baked:
            self._poses = np.concatenate([self._poses, *self._baked])
            self._baked.clear()
        if self._stale or self._generation != self._art.generation:
            self._revive(actors["clip"].tolist())
        boxes = None
        if clip is not None:
            boxes = np.empty((2, len(actors)), cells.CELL)
            boxes[:] = arguments.rectangles("clip", clip, len(actors))
        most = sum(self._clips["parts"].take(actors["clip"]).tolist())
        queue._fill(
            most,
            cells.STYLED if boxes is None else cells.CLIPPED,
            lambda table: pose(table, self._clips, self._parts, self._poses, actors, boxes),
        )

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
        entry = (first_pose, steps, len(self._parts), len(parts), filmed, clip.loop, steps / clip.seconds)
        self._numbers[path, name, piece] = len(self._clips)
        self._clips = np.append(self._clips, np.array([entry], CLIP))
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
        return np.array(rows, PART).take(cast.order)

    def _revive(self, numbers: Iterable[int]) -> None:
        """Load again the art that these clips lost to `Art.clear`. Other clips' art stays released."""
        if self._generation != self._art.generation:
            self._generation = self._art.generation
            self._stale = set(range(len(self._clips)))
        for number in self._stale.intersection(numbers) if self._stale else ():
            facts = self._facts(self._castings[number])
            self._parts[self._clips["first_part"][number] :][: len(facts)] = facts
            self._stale.remove(number)
