"""Plays runs of frames by name."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from pvz.core import arguments
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError, unknown_name
from pvz.core.images import Images
from pvz.core.queue import CENTRE, RenderQueue
from pvz.core.sheets import read_sheet

# Sums of steps fall a hair short of the time that they stand for, and would show a frame late.
_HAIR = 1e-9


class _Run(NamedTuple):
    images: list[int]
    anchors: list[tuple[float, float]]
    ends: list[float]  # the seconds at which each frame is over
    loop: bool


class Animations:
    """The animations of the sprite sheet at `path`, and any that are added. `filter` is for `images.add`."""

    def __init__(
        self, images: Images, path: str | PathLike[str] | None = None, *, filter: str = "linear"
    ) -> None:
        self._images, self._filter = arguments.instance("images", images, Images), filter
        self._runs: dict[str, _Run] = {}
        if path is None:
            return
        sheet = read_sheet(arguments.path("path", path))
        sheet.name_unused()
        ids = {
            name: self._add(pixels, f"{sheet.path.name}#{name}", sheet.frames[name].page.density or 1)
            for name, pixels in sheet.cut().items()
        }
        for title, (names, loop) in sheet.sequences().items():
            frames = [sheet.frames[name] for name in names]
            ends = [end / 1000 for end in accumulate(frame.milliseconds for frame in frames)]
            run = _Run([ids[name] for name in names], [frame.pivot or CENTRE for frame in frames], ends, loop)
            title = title if sheet.animations else title.rstrip("_-./ ") or "idle"
            if title not in self._runs or len(names) > len(self._runs[title].images):  # walk.png, walk_1.png
                self._runs[title] = run

    @property
    def names(self) -> list[str]:
        """Of every animation."""
        return list(self._runs)

    def add(
        self,
        name: str,
        frames: Sequence[Pixels],
        seconds: float | Sequence[float] = 0.1,
        *,
        loop: bool = True,
    ) -> None:
        """Make an animation of pixels, such as some of `load_grid`'s. `seconds` is each frame's time."""
        arguments.instance("name", name, str)
        if not isinstance(frames, Sequence) or not frames:
            raise PvzError("frames must be a list of one or more frames' pixels")
        times = arguments.numbers("seconds", seconds, len(frames), np.dtype(float))
        times = [times] * len(frames) if isinstance(times, (int, float)) else times.tolist()
        if min(times) <= 0:
            raise PvzError(f"seconds must be above 0, not {min(times)}")
        ids = [self._add(pixels, f"{name} {index}") for index, pixels in enumerate(frames)]
        self._runs[name] = _Run(ids, [CENTRE] * len(ids), list(accumulate(times)), loop)

    def length(self, name: str) -> float:
        """The seconds of one pass."""
        return self._run(name).ends[-1]

    def image(self, name: str, seconds: float) -> int:
        """The image that shows so long after the start. Without a loop, the last one stays."""
        run = self._run(name)
        return run.images[_frame_at(run, seconds)]

    def draw(
        self, queue: RenderQueue, name: str, seconds: float, position: Sequence[float], **options: Any
    ) -> None:
        """Add that image, with the options of `queue.sprite`. Its anchor is the frame's pivot, if any."""
        run = self._run(name)
        frame = _frame_at(run, seconds)
        arguments.instance("queue", queue, RenderQueue)
        queue.sprite(run.images[frame], position, **{"anchor": run.anchors[frame], **options})

    def _add(self, pixels: Pixels, name: str, density: float = 1) -> int:
        return self._images.add(pixels, density=density, name=name, filter=self._filter)

    def _run(self, name: str) -> _Run:
        if arguments.instance("name", name, str) not in self._runs:
            raise PvzError(unknown_name("animation", name, self._runs))
        return self._runs[name]


def _frame_at(run: _Run, seconds: float) -> int:
    seconds = arguments.number("seconds", seconds) + _HAIR
    return min(bisect_right(run.ends, seconds % run.ends[-1] if run.loop else seconds), len(run.ends) - 1)
