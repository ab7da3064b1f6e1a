import pytest

from pvz.core import Art, Puppets, RenderQueue
from pvz.core.images import Images


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The folder of rasterised SVG, empty."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache" / "art"


@pytest.fixture
def images():
    return Images()


@pytest.fixture
def art(images, cache):
    return Art(images)


@pytest.fixture
def puppets(art):
    return Puppets(art)


@pytest.fixture
def queue():
    return RenderQueue()
