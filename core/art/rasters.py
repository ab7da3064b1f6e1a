"""Pixels with their place in a piece of art, and the cache that keeps them between runs."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
import platformdirs

from pvz.core.art.loading import Steps
from pvz.core.cells import Pixels

WHOLE = ""  # the name under which an unsplit file's one raster is found
Box = tuple[float, float, float, float]  # left, top, right and bottom


class Raster(NamedTuple):
    pixels: Pixels
    left: float  # in the art's units
    top: float
    density: float


def cached(key: str, making: Steps[dict[str, Raster]]) -> Steps[dict[str, Raster]]:
    """The cache only saves time: whatever is wrong with it, the rasters are made again."""
    file = platformdirs.user_cache_path("pvz") / "art" / f"{key}.npz"
    rasters = None
    with contextlib.suppress(Exception):  # damage surfaces as a dozen kinds of error from zipfile and numpy
        rasters = _recall(file)
    if rasters is None:
        rasters = yield from making
        with contextlib.suppress(OSError):
            _remember(file, rasters)
    yield 1
    return rasters


def _remember(file: Path, rasters: dict[str, Raster]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}.npz")
    try:
        np.savez(
            draft,
            names=list(rasters),
            boxes=[(*raster.pixels.shape[:2], *raster[1:]) for raster in rasters.values()],
            pixels=np.frombuffer(b"".join(raster.pixels.tobytes() for raster in rasters.values()), np.uint8),
        )
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _recall(file: Path) -> dict[str, Raster]:
    with file.open("rb") as stream, np.load(stream) as stored:
        names, boxes, pixels = stored["names"].tolist(), stored["boxes"].tolist(), stored["pixels"]
    rasters = {}
    for name, (rows, columns, *place) in zip(names, boxes, strict=True):
        own, pixels = np.split(pixels, [int(rows * columns * 4)])
        rasters[name] = Raster(own.reshape(int(rows), int(columns), 4), *place)
    return rasters
