"""Rasterises an SVG file, whole or group by group, and remembers the result on disk."""

import contextlib
import hashlib
import io
import math
import os
import zipfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import platformdirs
import resvg_py
from PIL import Image

from pvz.core.cells import Pixels
from pvz.core.errors import PvzError
from pvz.core.files import read_text

SVG = "{http://www.w3.org/2000/svg}"
WHOLE = ""  # the name under which an unsplit file's one raster is found
MAX_SIDE = 8192


class Raster(NamedTuple):
    pixels: Pixels
    left: float  # in the SVG's units
    top: float


class Drawing:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path)

    def groups(self) -> list[str]:
        """The ids of the top-level groups, in drawing order."""
        return [group.attrib["id"] for group in _groups(self._parse())]

    def rasters(self, density: float, split: bool) -> dict[str, Raster]:
        """With `split`, each top-level group, cropped to what it covers; otherwise the whole file."""
        key = hashlib.sha256(f"1 {resvg_py.__version__} {density} {split} {self._text}".encode()).hexdigest()
        file = platformdirs.user_cache_path("pvz") / "art" / f"{key[:32]}.npz"
        with contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return _recall(file)
        rasters = self._rasterise(density, split)
        with contextlib.suppress(OSError):  # the cache only saves time
            _remember(file, rasters)
        return rasters

    def _parse(self) -> ElementTree.Element:
        try:
            return ElementTree.fromstring(self._text)
        except ElementTree.ParseError as error:
            raise PvzError(f"{self.path} is not valid SVG: {error}") from None

    def _rasterise(self, density: float, split: bool) -> dict[str, Raster]:
        root = self._parse()
        try:
            left, top, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
            columns, rows = math.ceil(width * density), math.ceil(height * density)
        except (KeyError, ValueError, OverflowError):
            raise PvzError(f'{self.path} needs a viewBox of four numbers, such as "0 0 80 100"') from None
        if not (0 < columns <= MAX_SIDE and 0 < rows <= MAX_SIDE):
            raise PvzError(f"{self.path} would be {columns}x{rows} pixels; the limit is {MAX_SIDE} a side")
        view = f"{left} {top} {columns / density} {rows / density}"
        root.attrib.update(viewBox=view, width=str(columns), height=str(rows))
        if not split:
            return {WHOLE: Raster(np.asarray(self._render(root)), left, top)}

        # Parked under <defs>, the other groups draw nothing but can still be referred to.
        groups, parked = _groups(root), ElementTree.SubElement(root, f"{SVG}defs")
        for group in groups:
            root.remove(group)
        rasters = {}
        for group in groups:
            parked[:] = [other for other in groups if other is not group]
            root.append(group)
            image = self._render(root)
            root.remove(group)
            # A clear border lets the filter fade the edges out.
            x0, y0, x1, y1 = image.getbbox() or (0, 0, 0, 0)
            pixels = np.asarray(image.crop((x0 - 1, y0 - 1, x1 + 1, y1 + 1)))
            rasters[group.attrib["id"]] = Raster(pixels, left + (x0 - 1) / density, top + (y0 - 1) / density)
        return rasters

    def _render(self, root: ElementTree.Element) -> Image.Image:
        source = ElementTree.tostring(root, encoding="unicode")
        try:
            png = resvg_py.svg_to_bytes(svg_string=source, dpi=96, skip_system_fonts=True)
        except ValueError as error:
            raise PvzError(f"{self.path} cannot be drawn: {error}") from None
        return Image.open(io.BytesIO(png)).convert("RGBA")


def _groups(root: ElementTree.Element) -> list[ElementTree.Element]:
    return root.findall(f"{SVG}g[@id]")


def _remember(file: Path, rasters: dict[str, Raster]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}.npz")
    np.savez(
        draft,
        names=list(rasters),
        boxes=[(*raster.pixels.shape[:2], raster.left, raster.top) for raster in rasters.values()],
        pixels=np.frombuffer(b"".join(raster.pixels.tobytes() for raster in rasters.values()), np.uint8),
    )
    draft.replace(file)


def _recall(file: Path) -> dict[str, Raster]:
    with file.open("rb") as stream, np.load(stream) as stored:
        names, boxes, pixels = stored["names"].tolist(), stored["boxes"].tolist(), stored["pixels"]
    rasters = {}
    for name, (rows, columns, left, top) in zip(names, boxes, strict=True):
        own, pixels = np.split(pixels, [int(rows * columns * 4)])
        rasters[name] = Raster(own.reshape(int(rows), int(columns), 4), left, top)
    return rasters
