"""GL lets a driver round corners to 1/16 pixel, as SwiftShader does. Here Mesa is made to do the same."""

import pytest

from pvz.backends.gl import programs
from pvz.backends.gl.capabilities import Capabilities
from pvz.core import open_renderer
from pvz.core.conformance import checks
from pvz.core.conformance.pictures import WrongPicture
from pvz.core.conformance.trial import SIZE, Trial
from support.pictures import picture, solid

GRID = f"vec2({8.0 * SIZE[0]}, {8.0 * SIZE[1]})"  # sixteenths of a pixel, in each half of the screen


@pytest.fixture(params=[("naive", "gl21"), ("batched", "es2"), ("instanced", "core")], ids="-".join)
def open_coarse(request, monkeypatch):
    exact = programs.source

    def rounding(variant, stage, *more):
        text, lines = exact(variant, stage, *more)
        if stage == "vertex":
            text = text.rstrip("}\n") + f"gl_Position.xy = floor(gl_Position.xy * {GRID} + 0.5) / {GRID};}}"
        return text, lines

    def open_(admitted):
        monkeypatch.setattr(Capabilities, "coarse", admitted)
        return open_renderer(SIZE, backend=request.param[0], gl=request.param[1], headless=True, strict=True)

    monkeypatch.setattr(programs, "source", rounding)
    return open_


def test_the_rounding_is_undone(open_coarse):
    with open_coarse(admitted=False) as renderer, pytest.raises(WrongPicture):
        checks.random_frames(Trial(renderer))
    with open_coarse(admitted=True) as renderer:
        for check in (
            checks.random_frames,
            checks.transforms,
            checks.edges,
            checks.materials,
            checks.cameras,
        ):
            check(Trial(renderer))


def test_tiles_that_meet_on_pixel_centres_neither_gap_nor_overlap(open_coarse):
    with open_coarse(admitted=True) as renderer:
        tile = renderer.images.add(solid((255, 255, 255, 128), 30))
        for rotation in (0, 45, 90):
            tiles = [
                {"image": tile, "position": (80.5, 60.5), "anchor": (x, y), "rotation": rotation}
                for x in (0, 1)
                for y in (0, 1)
            ]
            assert (picture(renderer, tiles)[45:75, 65:95, 0] == 128).all()
