import shutil
from pathlib import Path

import pytest

from pvz.core import open_renderer


@pytest.fixture
def samples(tmp_path):
    """Maps as Tiled 1.8.2 saves and exports them, each with the picture that its tmxrasterizer draws."""
    return shutil.copytree(Path(__file__).with_name("samples"), tmp_path / "samples")


@pytest.fixture
def renderer():
    with open_renderer((96, 64), headless=True, backend="software") as renderer:
        yield renderer
