"""The engine's loops exist twice: in C, and in numpy for installs without a compiler."""

from contextlib import contextmanager, nullcontext

import pytest

from pvz.backends.sprites import compiled as sprites_compiled
from pvz.core import RenderQueue, compiled

needs_c = pytest.mark.skipif(compiled.loops is None, reason="the C module is not built")


@contextmanager
def without_c():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "loops", None)
        patch.setattr(sprites_compiled, "packing", None)
        patch.setattr(RenderQueue, "sprite", RenderQueue._declined_one)
        patch.setattr(RenderQueue, "sprites", RenderQueue._declined_many)
        yield


@pytest.fixture(autouse=True, params=[pytest.param("c", marks=needs_c), "numpy"])
def each_path(request):
    """Every test of a module that imports this runs both ways."""
    with without_c() if request.param == "numpy" else nullcontext():
        yield
