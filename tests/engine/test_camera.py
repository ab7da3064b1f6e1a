"""A camera's arithmetic, and what moving one costs."""

import numpy as np
import pytest

from pvz.backends.headless.egl import PbufferContext
from pvz.core import Camera, Frame, Material, Node, PvzError, RenderQueue, Shader, open_renderer
from pvz.core.conformance import checks, trial
from pvz.core.images import Images
from support.pictures import ATLAS_BACKENDS, assert_same, solid
from support.systems import skip_unless_linux

SIZE = (200, 100)


def test_the_world_turns_against_the_camera_and_the_way_back_undoes_it():
    camera = Camera(SIZE, (1000, 500), zoom=2, rotation=90)
    assert camera.to_screen((1000, 510)) == (120, 50)
    assert camera.to_screen((500, 10), parallax=(0.5, 0)) == (120, 50)
    assert camera.visible() == (975, 450, 1025, 550)
    camera.zoom, camera.rotation = 0.37, 33
    camera.shake(9)
    camera.update(0.1)
    assert camera.to_world(camera.to_screen((7, 8), 0.3), 0.3) == pytest.approx((7, 8))


def test_bounds_hold_the_view_and_centre_a_small_world():
    camera = Camera(SIZE, (-50, 900), zoom=2, bounds=(0, 0, 1000, 20))
    assert camera.visible() == (0, -15, 100, 35)


def test_it_follows_a_renderers_view():
    with open_renderer(SIZE, headless=True, needs=(), fit="expand", window=(300, 100)) as renderer:
        assert Camera(renderer, (0, 0)).visible() == (-150, -50, 150, 50)


def test_snapping_moves_by_whole_units_at_an_even_pace():
    camera, seen = Camera(SIZE, snap=True), []
    for step in range(6):
        camera.position = 100 + step / 2, 50
        seen.append(camera.to_screen((0, 0))[0])
    assert seen == [0, 0, -1, -1, -2, -2]


def test_a_shake_stays_within_its_distance_and_dies_away():
    camera, offsets = Camera(SIZE, zoom=3), []
    camera.shake(6, 0.5)
    camera.shake(1, 0.01)
    for _ in range(32):
        camera.update(1 / 60)
        offsets.append(np.abs(np.subtract(camera.to_screen((100, 50)), (100, 50))).max())
    assert 3 < max(offsets) <= 6 and max(offsets[25:]) < 1 and offsets[-1] == 0


@pytest.mark.parametrize(
    ("name", "value"), [("zoom", 0), ("position", (1, np.nan)), ("rotation", "up"), ("bounds", (1, 2))]
)
def test_a_faulty_value_is_named(name, value):
    camera = Camera(SIZE)
    setattr(camera, name, value)
    with pytest.raises(PvzError, match=f"^{name} "), RenderQueue().through(camera):
        pass


def test_blocks_nest_keep_the_order_of_z_and_take_clips_into_the_world():
    images, queue = Images(), RenderQueue()
    dot = images.add(solid((1, 2, 3), 2))
    with queue.through(Camera(SIZE, (0, 0), zoom=2)):
        queue.sprite(dot, (1, 0), anchor=(0, 0), z=3, clip=(0, 0, 5, 6))
        with queue.through(Camera(SIZE, (50, 50))):
            queue.sprite(dot, (1, 0), anchor=(0, 0), z=1)
        queue.sprite(dot, (2, 0), anchor=(0, 0), z=0)
    queue.sprite(dot, (1, 0), anchor=(0, 0), z=2, clip=(0, 0, 5, 6))
    for _ in range(2):
        frame = Frame(queue, images, SIZE, SIZE, None, origin=-10)
        assert frame.images.tolist() == [dot] * 4
        np.testing.assert_allclose(frame.transforms[:, 0, 2], [114, 61, 11, 112], atol=0.01)
        assert frame.clips[2:].tolist() == [[10, 0, 15, 6], [110, 50, 120, 62]]


def test_a_wrong_id_is_named_and_a_node_takes_no_camera():
    queue = RenderQueue()
    with queue.through(Camera(SIZE)):
        queue.sprite(-1, (0, 0))
    with pytest.raises(PvzError, match="image -1 is not an id"):
        Frame(queue, Images(), SIZE, SIZE, None)

    def painter(own):
        with own.through(Camera(SIZE)):
            pass

    with pytest.raises(PvzError, match="cameras"):
        Node().paint(painter)


@pytest.mark.parametrize("backend", ATLAS_BACKENDS)
@pytest.mark.parametrize("filter", ["linear", "nearest"])
def test_moving_it_uploads_nothing(backend, filter):
    with open_renderer(SIZE, backend=backend, gl="es2", headless=True, strict=True) as renderer:
        tile, camera = renderer.images.add(solid((200, 90, 0), 8), filter=filter), Camera(renderer)
        grid, uploads, quads = np.indices((40, 40)).reshape(2, -1).T * 9, [], set()
        for step in range(12):
            camera.position, camera.zoom, camera.rotation = (7.3 * step, 60), 1 + step // 8, step // 10 * 9
            queue = RenderQueue()
            for parallax in (0.5, 1):
                with queue.through(camera, parallax):
                    queue.sprites(tile, grid)
            queue.sprite(tile, (5, 5))
            uploads.append(renderer.draw(queue).uploaded_bytes)
            quads.add(renderer._backend._stream.quads.shape.ctypes.data)
        assert uploads[0] and not any(uploads[1:]) and len(quads) == 1


@pytest.mark.parametrize("backend", ["naive", "instanced"])
def test_a_vertex_shader_works_in_the_world(backend, tmp_path):
    (tmp_path / "to.vert").write_text("vec2 place(vec2 at, vec2 uv) { return at * 0.5; }")
    with open_renderer(SIZE, backend=backend, headless=True, fit="expand", window=(240, 100)) as renderer:
        card, pictures = renderer.images.add(solid((200, 90, 0), 20)), []
        for at, style in (
            ((60, 20), {"material": Material(Shader(vertex=tmp_path / "to.vert"))}),
            ((30, 10), {"scale": 0.5}),
        ):
            queue = RenderQueue()
            with queue.through(Camera(renderer, (20, 0), zoom=2)):
                queue.sprite(card, at, **style)
            renderer.draw(queue)
            pictures.append(renderer.read_pixels())
        assert pictures[0][70, 140, 0] == 200
        assert_same(*pictures)


@pytest.mark.parametrize("hidden", [False, True])
def test_no_stale_picture_returns_on_a_screen_that_loses_its_pixels(hidden, monkeypatch):
    """As in a window; and in a browser, where a hidden renderer draws to a texture."""
    skip_unless_linux("EGL")
    monkeypatch.setattr(PbufferContext, "keeps_pixels", False)
    monkeypatch.setattr(PbufferContext, "hidden", hidden)
    with open_renderer(trial.SIZE, backend="batched", headless=True) as renderer:
        checks.cameras(trial.Trial(renderer))


def test_the_screens_size_may_be_an_array():
    assert Camera(np.array([320, 180])).visible() == (0, 0, 320, 180)
