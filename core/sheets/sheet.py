"""What every format of sprite sheet comes down to, and the cutting of its frames."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

import numpy as np

from pvz.core.cells import Array, Pixels, Size
from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.files import check_nesting, named_by, read_bytes, too_deep
from pvz.core.image_files import check_size, load_image
from pvz.core.images import unpremultiplied

MAX_FRAMES = 20_000
MAX_PAGES = 64
MAX_PIXELS = 2**27  # of all frames together, untrimmed
MILLISECONDS = 100  # of a frame whose format has no durations


class Page(NamedTuple):
    image: Path
    density: float | None = None  # pixels to a unit, where the format says
    premultiplied: bool = False


class Region(NamedTuple):
    """Where a frame lies on its page."""

    page: Page
    corner: Size
    size: Size  # upright
    turned: int  # the quarter turns clockwise with which it is stored: 1, 0 or -1
    offset: Size  # of the region in the untrimmed frame
    untrimmed: Size
    pivot: tuple[float, float] | None = None  # a fraction of the untrimmed frame
    milliseconds: int = MILLISECONDS
    triangles: tuple[tuple[Size, ...], ...] = ()  # on the page, where sprites were packed as polygons


class Animation(NamedTuple):
    frames: list[str]
    loop: bool = True


@dataclass
class Sheet:
    path: Path
    frames: dict[str, Region] = field(default_factory=dict)
    animations: dict[str, Animation] = field(default_factory=dict)
    unused: set[str] = field(default_factory=set)  # what the file has that nothing here acts on

    def name_unused(self) -> None:
        if self.unused:
            warn(f"{self.path}: not supported, and left out: {', '.join(sorted(self.unused)):.500}")

    def add(self, name: str, region: Region) -> None:
        """A later frame replaces an earlier one of its name, as in the formats' own engines."""
        if min(*region.size, *region.untrimmed) < 0:
            raise ValueError("a size is negative")
        check_size(f"{self.path}: frame {name!r}", *region.untrimmed)
        self.frames[name] = region
        if len(self.frames) > MAX_FRAMES:
            raise PvzError(f"{self.path} has more than the limit of {MAX_FRAMES:,} frames")

    def check_animations(self) -> None:
        for title, animation in self.animations.items():
            for name in animation.frames:
                if name not in self.frames:
                    problem = unknown_name("frame", name, self.frames)
                    raise PvzError(f"{self.path}: animation {title!r}: {problem}")

    def sequences(self) -> dict[str, Animation]:
        """Its own animations or, if it has none, the runs of frames named like walk_1.png, walk_2.png."""
        if self.animations:
            return self.animations
        runs: dict[str, list[tuple[int, str]]] = {}
        for name in self.frames:
            bare = re.sub(r"\.[A-Za-z]{3,8}$", "", name)
            stem = bare.rstrip("0123456789")
            runs.setdefault(stem, []).append((int(bare[len(stem) :][-18:] or 0), name))
        return {stem: Animation([name for _, name in sorted(run)]) for stem, run in runs.items()}

    def cut(self) -> dict[str, Pixels]:
        if sum(math.prod(region.untrimmed) for region in self.frames.values()) > MAX_PIXELS:
            raise PvzError(f"{self.path}: its frames hold more than the limit of {MAX_PIXELS:,} pixels")
        frames = {}
        for page in dict.fromkeys(region.page for region in self.frames.values()):
            pixels = load_image(page.image)
            pixels = unpremultiplied(pixels) if page.premultiplied else pixels
            for name, region in self.frames.items():
                if region.page == page:
                    frames[name] = _untrimmed(self._upright(name, region, pixels), region)
        return {name: frames[name] for name in self.frames}

    def _upright(self, name: str, region: Region, page: Pixels) -> Pixels:
        left, top = region.corner
        width, height = region.size[::-1] if region.turned else region.size
        if min(left, top) < 0 or left + width > page.shape[1] or top + height > page.shape[0]:
            raise PvzError(
                f"{self.path}: frame {name!r} ({width}x{height} at {left}, {top}) lies outside"
                f" {region.page.image.name} ({page.shape[1]}x{page.shape[0]}); export the sheet again"
            )
        pixels = page[top : top + height, left : left + width]
        if region.triangles and pixels.size:  # the rest of the rectangle may hold other sprites
            inside = np.zeros((height, width), bool)
            for triangle in region.triangles:
                _mark(inside, np.array(triangle, float) - (left, top))
            pixels = np.where(inside[..., None], pixels, np.uint8(0))
        return np.rot90(pixels, region.turned)


def _mark(inside: Array, corners: Array) -> None:
    """Set each pixel that a triangle reaches into."""
    low, high = np.clip([corners.min(0), np.ceil(corners.max(0))], 0, inside.shape[::-1]).astype(int)
    y, x = np.ogrid[low[1] : high[1], low[0] : high[0]]
    sides = np.roll(corners, -1, axis=0) - corners
    sides *= np.sign(sides[0, 0] * sides[1, 1] - sides[0, 1] * sides[1, 0])  # whichever way it winds
    within = [
        dx * (y + (dx > 0) - y0) > dy * (x + (dy < 0) - x0)
        for (x0, y0), (dx, dy) in zip(corners, sides, strict=True)
    ]
    inside[low[1] : high[1], low[0] : high[0]] |= np.logical_and.reduce(within)


def _untrimmed(pixels: Pixels, region: Region) -> Pixels:
    (width, height), (left, top) = region.untrimmed, region.offset
    frame = np.zeros((max(height, 1), max(width, 1), 4), np.uint8)
    kept = pixels[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
    frame[max(top, 0) :, max(left, 0) :][: len(kept), : kept.shape[1]] = kept
    return frame


@contextmanager
def reading(path: Path, *where: str, advice: str = "export the sheet again") -> Iterator[None]:
    """Turn a missing key or a value of the wrong type into an error that says where it is."""
    place = ": ".join((str(path), *where))
    try:
        yield
    except RecursionError:
        raise too_deep(path) from None
    except KeyError as error:
        raise PvzError(f"{place} lacks {error}; {advice}") from None
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, ExpatError) as error:
        raise PvzError(f"{place} is malformed ({error}); {advice}") from None


def parse(path: Path, parser: Callable[[bytes], Any]) -> Any:
    def children(node: Any) -> Iterable[Any]:
        return node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()

    content = parser(read_bytes(path))
    check_nesting(path, content, children)
    return content


def whole(*numbers: Any) -> Size:
    first, second = (math.floor(float(number)) for number in numbers)
    return first, second


def density_of(scale: Any) -> float | None:
    density = float(scale or 0) or None
    if density and not 1 / 256 <= density <= 256:
        raise ValueError(f"scale is {density}")
    return density


def fraction(*numbers: Any) -> tuple[float, float]:
    first, second = map(float, numbers)
    if not max(abs(first), abs(second)) < 1e6 or math.isnan(first + second):
        raise ValueError(f"the pivot {first}, {second} is out of range")
    return first, second


def find_image(descriptor: Path, *names: str | None, by_stem: bool = False) -> Path:
    """The first of `names` that exists; with `by_stem` or no names, else one named like the descriptor."""
    given = [name.partition("?")[0] for name in names if name]
    # Some tools write the path that the image had on the artist's disk.
    tried = [PureWindowsPath(name).name for name in given if PureWindowsPath(name).root] + given
    if by_stem or not given:
        tried += [descriptor.stem + suffix for suffix in (".png", ".webp", ".jpg")]
    for name in tried:
        if os.path.exists(path := named_by(descriptor, name)):  # noqa: PTH110 - Path.exists raises on long names
            return path
    raise PvzError(f"{descriptor}: its image {tried[0]:.200} is missing; put it beside this file")
