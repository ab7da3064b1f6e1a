"""Contact sheets, the cast and animated GIFs: labelled tiles, laid out in lines and drawn headless."""

import io
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from pvz.core import Art, Renderer, RenderQueue, Text
from pvz.core.cells import Pixels
from pvz.core.folder import write_file
from pvz.core.image_files import check_size
from pvz.game.preview.figure import FAINT, GOLD, GRASS, GROUND_LINE, PANEL, WHITE_DOT, Box, Figure

WIDTH = 1600
MOMENTS = 12  # of each clip on a contact sheet, if they fit on a line
FEWEST_MOMENTS = 5
GAP, MARGIN, HEADING, CAPTION = 8, 8, 34, 20
LARGEST = 240  # the longer side of a character in its tile
ZOOM = 2
GIF_MILLISECONDS = 40
GIF_SECONDS = 6
GIF_PIXELS = 2**29  # of all frames together


@dataclass
class Tile:
    figure: Figure
    clip: str
    flags: set[str]
    caption: str
    zoom: float
    extent: Box
    seconds: float = 0


Sections = Mapping[str, list[Tile]]


def contact_sheet(figure: Figure, clips: list[str], flags: set[str]) -> Sections:
    """A line of moments for each clip, then the first clip with each flag switched in turn."""
    extents = {clip: figure.extent([clip], flags) for clip in clips}
    widest = max(extent.width for extent in extents.values())
    tallest = max(extent.height for extent in extents.values())
    zoom = min(ZOOM, LARGEST / tallest, ((WIDTH - GAP) / FEWEST_MOMENTS - GAP - 2 * MARGIN - 1) / widest)
    sections = {}
    for name in clips:
        clip = figure.clips[name]
        fitting = int((WIDTH - GAP) / (extents[name].width * zoom + GAP + 2 * MARGIN + 1))
        count = min(MOMENTS, fitting, MOMENTS if clip.tracks else max(len(clip.cels), 1))
        # The middle of each stretch, since many clips start or end invisible.
        times = ((np.arange(count) + 0.5) * clip.seconds / count).tolist()
        heading = f"{name}: {clip.seconds:g} s, {'looping' if clip.loop else 'once'}"
        sections[heading] = [
            Tile(figure, name, flags, f"{at:.2f} s", zoom, extents[name], at) for at in times
        ]
    if figure.flags:
        sections["flags"] = [
            Tile(
                figure,
                clips[0],
                flags ^ {flag},
                "not " * (flag in flags) + flag,
                zoom,
                figure.extent(clips[:1], flags ^ {flag}),
            )
            for flag in figure.flags
        ]
    return sections


def side_by_side(figure: Figure, clips: list[str], flags: set[str]) -> Sections:
    zoom = min(ZOOM, LARGEST / max(figure.extent(clips, flags)[2:]))
    tiles = [Tile(figure, clip, flags, clip, zoom, figure.extent([clip], flags)) for clip in clips]
    return {figure.path.stem: tiles}


def cast(renderer: Renderer, sorts: Mapping[str, Mapping[str, Path]]) -> Sections:
    """Every character at its size in the game."""

    def tile(name: str, path: Path) -> Tile:
        figure = Figure(renderer, path, 1)
        _, flags = figure.chosen(None, None)
        extent = figure.extent(["idle"], flags)
        idle, zoom = figure.clips["idle"], min(1, 1.5 * LARGEST / max(extent[2:]))
        return Tile(figure, "idle", flags, name, zoom, extent, 0 if idle.loop else idle.seconds / 2)

    return {sort: [tile(*each) for each in paths.items()] for sort, paths in sorts.items() if paths}


class Page:
    def __init__(self, renderer: Renderer, sections: Sections) -> None:
        self._renderer, self._dot = renderer, renderer.images.add(WHITE_DOT)
        self._text = Text(Art(renderer.images))
        self._headings: dict[str, float] = {}
        self._tiles: list[tuple[Tile, Box, float]] = []  # with the y of its ground
        y = 0
        for heading, tiles in sections.items():
            self._headings[heading] = y + GAP
            y += HEADING
            for line in self._lines(tiles):
                above = math.ceil(max(-tile.extent.top * tile.zoom for tile in line)) + MARGIN
                below = max((tile.extent.top + tile.extent.height) * tile.zoom for tile in line)
                x, height = GAP, above + math.ceil(below) + MARGIN
                for tile in line:
                    self._tiles.append((tile, Box(x, y, self._width(tile), height), y + above))
                    x += self._width(tile) + GAP
                y += height + CAPTION + GAP
        rights = [box.left + box.width for _, box, _ in self._tiles]
        rights += [GAP + self._text.measure(heading)[0] for heading in sections]
        self.size = min(WIDTH, math.ceil(max(rights)) + GAP), y
        check_size("the sheet", *self.size)

    def render(self, seconds: float = 0) -> Pixels:
        """A screenful at a time, so that no driver's limit on a framebuffer applies."""
        (width, height), (across, down) = self.size, self._renderer.size
        page = np.empty((height + down, width + across, 4), np.uint8)
        for left, top in product(range(0, width, across), range(0, height, down)):
            self._renderer.draw(self._patch(left, top, seconds))
            page[top : top + down, left : left + across] = self._renderer.read_pixels()
        return page[:height, :width]

    def save_gif(self, path: Path) -> None:
        """As long as the longest clip, with a rest after one that plays once."""
        clips = [tile.figure.clips[tile.clip] for tile, _, _ in self._tiles]
        seconds = min(GIF_SECONDS, max(clip.seconds + 0.5 * (not clip.loop) for clip in clips))
        count = max(1, min(round(seconds * 1000 / GIF_MILLISECONDS), GIF_PIXELS // math.prod(self.size)))

        def frame(number: int) -> Image.Image:
            return Image.fromarray(self.render(number * GIF_MILLISECONDS / 1000)[..., :3])

        # One palette for all frames keeps still areas from flickering.
        samples = np.vstack([np.asarray(frame(count * quarter // 4)) for quarter in range(4)])
        palette = Image.fromarray(samples).quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (frame(at).quantize(palette=palette, dither=Image.Dither.NONE) for at in range(count))
        data = io.BytesIO()
        first.save(data, "GIF", save_all=True, append_images=rest, duration=GIF_MILLISECONDS, loop=0)
        write_file(path, data.getvalue())

    def _width(self, tile: Tile) -> int:
        return math.ceil(
            max(tile.extent.width * tile.zoom + 2 * MARGIN, self._text.measure(tile.caption, 13)[0])
        )

    def _lines(self, tiles: list[Tile]) -> Iterable[list[Tile]]:
        line: list[Tile] = []
        for tile in tiles:
            if line and sum(self._width(each) + GAP for each in (*line, tile)) + GAP > WIDTH:
                yield line
                line = []
            line.append(tile)
        yield line

    def _patch(self, left: int, top: int, seconds: float) -> RenderQueue:
        queue, (across, down) = RenderQueue(), self._renderer.size
        Box(0, 0, across, down).fill(queue, self._dot, PANEL)
        for heading, y in self._headings.items():
            self._text.draw(queue, heading, (GAP - left, y - top), color=GOLD)
        for tile, place, ground in self._tiles:
            box = place._replace(left=place.left - left, top=place.top - top)
            if -box.width < box.left < across and -box.height - CAPTION < box.top < down:
                middle = box.left + box.width / 2
                box.fill(queue, self._dot, GRASS)
                box._replace(top=ground - top, height=1).fill(queue, self._dot, GROUND_LINE)
                at = middle - (tile.extent.left + tile.extent.width / 2) * tile.zoom, ground - top
                tile.figure.draw(queue, tile.clip, tile.seconds + seconds, tile.flags, at, tile.zoom)
                below = middle, box.top + box.height + 2
                self._text.draw(queue, tile.caption, below, size=13, color=FAINT, align="center")
        return queue
