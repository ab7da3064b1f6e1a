"""Compares a picture with a stored one."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from pvz.core import load_image
from pvz.core.cells import Pixels
from pvz.core.conformance.pictures import WrongPicture, assert_same, comparison

UPDATE_VARIABLE = "PVZ_UPDATE_PICTURES"


def assert_same_picture(actual: Pixels, expected: Pixels | str | Path, share: float = 0.999) -> None:
    """Fail unless this share of the pixels is within 3/255.

    `expected` may be a PNG file. A failure leaves the actual picture and a difference image beside it,
    unless the environment has PVZ_UPDATE_PICTURES=1: then the file is written instead.
    """
    if isinstance(expected, np.ndarray):
        assert_same(actual, expected, share)
        return
    file = Path(expected)
    kept, difference = file.with_suffix(".actual.png"), file.with_suffix(".difference.png")
    for report in (kept, difference):
        report.unlink(missing_ok=True)
    try:
        if not file.exists():
            raise WrongPicture(f"there is no {file}; run once with {UPDATE_VARIABLE}=1, and look at it")
        assert_same(actual, load_image(file), share)
    except WrongPicture as error:
        if os.environ.get(UPDATE_VARIABLE) == "1":
            _save(actual, file)
            return
        if file.exists():
            _save(actual, kept)
            error.add_note(
                f"compare {file} with {kept}; if the change is meant, run with {UPDATE_VARIABLE}=1"
            )
        if error.pictures:
            _save(comparison(*error.pictures), difference)
            error.add_note(f"{difference} shows both, and where they differ")
        raise


def _save(pixels: Pixels, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels[..., :3] if (pixels[..., 3] == 255).all() else pixels).save(
        file, "PNG", optimize=True
    )
