import pytest

from pvz.core import open_renderer
from pvz.game import Content
from pvz.game.storage import Store
from pvz.game.testing import Player


@pytest.fixture(scope="module")
def content():
    return Content()


@pytest.fixture
def renderer():
    with open_renderer((800, 600), backend="batched", headless=True) as renderer:
        yield renderer


@pytest.fixture
def player(renderer, content, tmp_path):
    with Store(tmp_path / "data") as store:
        yield Player(renderer, content, store)


@pytest.fixture
def level_file(tmp_path):
    def write(text):
        path = tmp_path / "test.toml"
        path.write_text(f'stage = "day"\n{text}')
        return path

    return write
