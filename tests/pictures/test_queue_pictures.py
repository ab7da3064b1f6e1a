"""Every backend draws each feature of the queue as its stored picture shows it."""

import inspect
from pathlib import Path

import pytest

from pvz.core import Layer, RenderQueue, Unsupported, open_renderer
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins
from pvz.game.testing.pictures import UPDATE_VARIABLE, assert_same_picture
from support.queue_scenes import NEEDS, SCENES, SIZE, Props

FOLDER = Path(__file__).with_name("queue")
INSTALLED = sorted(Plugins({"pvz_register_backends": identify_backend}).added("backend"))


@pytest.fixture(scope="module", params=INSTALLED)
def props(request, tmp_path_factory):
    try:
        renderer = open_renderer(SIZE, backend=request.param, headless=True, strict=True)
    except Unsupported as error:
        pytest.skip(str(error))
    with renderer:
        yield Props(renderer, tmp_path_factory.mktemp("shaders"))


@pytest.mark.parametrize("name", SCENES)
def test_a_feature_looks_as_stored(props, name, monkeypatch):
    renderer, queue = props.renderer, RenderQueue()
    if NEEDS[name] and NEEDS[name] not in renderer.features:
        pytest.skip(f"it has no {NEEDS[name]}")
    if renderer.backend != "batched":  # one backend writes the pictures, and the others must agree
        monkeypatch.delenv(UPDATE_VARIABLE, raising=False)
    queue.sprite(props.ground, (0, 0), anchor=(0, 0), layer=Layer.BACKGROUND)
    SCENES[name](queue, props)
    renderer.draw(queue)
    assert_same_picture(renderer.read_pixels(), FOLDER / f"{name}.png")


def test_each_argument_of_a_sprite_has_a_scene_and_each_picture_too():
    arguments = set(inspect.signature(RenderQueue.sprites).parameters) - {"self", "images", "positions"}
    assert arguments and arguments <= SCENES.keys()
    assert {file.name.partition(".")[0] for file in FOLDER.iterdir()} <= SCENES.keys()
