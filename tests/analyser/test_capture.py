"""What a capture says, against the frame's own stats and pixels."""

import numpy as np
import pytest

from pvz.core import Layer, Material, RenderQueue, Shader, open_renderer
from pvz.core.diagnostics import coverage
from support.pictures import BACKENDS, FLAVOURS, disc, queue_of, random_images, random_sprite, solid

SIZE = (160, 120)
EVERY_WAY = [(backend, gl) for backend in BACKENDS for gl in FLAVOURS]


def causes(capture):
    return [draw["cause"] for draw in capture.facts["draws"]]


@pytest.fixture
def tint(tmp_path):
    (tmp_path / "tint.frag").write_text("uniform float k; vec4 shade(vec2 uv) { return k * pvz_sample(uv); }")
    return Material(Shader(tmp_path / "tint.frag"), k=0.5)


def animation(renderer):
    """Frames that are drawn whole, patched and left alone."""
    random = np.random.default_rng(5)
    ids = [renderer.images.add(pixels, density=density) for pixels, density in random_images(random)]
    sprites = [random_sprite(random, ids, SIZE) for _ in range(60)]
    for x in (10, 12, 14, 14, 16):
        yield queue_of([*sprites, {"image": ids[2], "position": (x, 20)}])


def rebuilt(capture):
    """The screen as the report puts it together from the steps."""
    recording = capture._recording
    screen = recording.grounds.get("screen", np.zeros_like(capture.pixels)).copy()
    for step in recording.steps:
        if step.target == "screen" and step.pixels is not None:
            screen[step.box[1] : step.box[3], step.box[0] : step.box[2]] = step.pixels
    return screen


@pytest.mark.parametrize(("backend", "gl"), EVERY_WAY)
def test_capturing_changes_neither_picture_nor_stats_and_counts_agree(backend, gl):
    with open_renderer(SIZE, backend=backend, gl=gl, headless=True, strict=True) as renderer:
        plain = [(renderer.draw(queue), renderer.read_pixels()) for queue in animation(renderer)]
    with open_renderer(SIZE, backend=backend, gl=gl, headless=True, strict=True) as renderer:
        for number, (queue, (stats, pixels)) in enumerate(zip(animation(renderer), plain, strict=True)):
            if number in (1, 4):
                assert renderer.draw(queue) == stats
                assert np.array_equal(renderer.read_pixels(), pixels)
                continue
            capture = renderer.diagnostics.capture(queue)
            facts, steps = capture.facts, capture.facts["draws"] + capture.facts["clears"]
            calls = [call for step in steps for call in step["calls"]] + facts["last_calls"]
            assert capture.stats == stats
            assert np.array_equal(capture.pixels, pixels)
            assert not steps or np.array_equal(rebuilt(capture), pixels)
            assert len(facts["draws"]) == stats.draw_calls
            assert sum(call["count"] for call in calls) == stats.driver_calls
            assert sum(call["call"].startswith("bind_texture") for call in calls) == stats.texture_binds
            if number == 0:
                assert sum(draw["sprites"] for draw in facts["draws"]) == stats.sprites - stats.culled
            else:
                assert (facts["redundant_calls"] > 0) == (backend == "naive")


@pytest.mark.parametrize("gl", FLAVOURS)
def test_redundant_calls_are_those_that_the_state_cache_saves(gl):
    calls = {}
    for backend in ("naive", "cached"):
        with open_renderer(SIZE, backend=backend, gl=gl, headless=True) as renderer:
            image, counts = renderer.images.add(disc(8)), []
            for sprites in (1, 2, 12):
                facts = renderer.diagnostics.capture(
                    queue_of([{"image": image, "position": (9, 9)}] * sprites)
                ).facts
                counts.append(np.array([facts["driver_calls"], facts["redundant_calls"]]))
            calls[backend] = counts[2] - counts[1]
    assert calls["naive"][0] - calls["naive"][1] == 20  # an upload and a draw each
    assert calls["cached"].tolist() == [10, 0]  # only the draw


@pytest.mark.parametrize("backend", ["naive", "cached"])
def test_reason_unbatched(backend):
    with open_renderer(SIZE, backend=backend, headless=True) as renderer:
        pea, nut = renderer.images.add(disc(8), name="pea"), renderer.images.add(disc(9))
        sprites = [{"image": nut, "position": (9, 9), "z": 1}, {"image": pea, "position": (30, 9)}]
        capture = renderer.diagnostics.capture(queue_of(sprites))
    assert causes(capture) == ["first", "unbatched"]
    assert [draw["images"] for draw in capture.facts["draws"]] == [{"pea": 1}, {f"image {nut}": 1}]
    assert [draw["textures"] for draw in capture.facts["draws"]] == [["pea"], [f"image {nut}"]]


@pytest.mark.parametrize("backend", ["batched", "instanced"])
class TestReasons:
    @pytest.fixture
    def renderer(self, backend):
        with open_renderer((400, 300), backend=backend, gl="es2", headless=True) as renderer:
            yield renderer

    def test_material(self, renderer, tint):
        pea, drop = renderer.images.add(disc(8), name="pea"), renderer.images.add(disc(9), name="drop")
        plain, shaded = (
            {"image": pea, "position": (9, 9)},
            {"image": drop, "position": (9, 9), "material": tint},
        )
        renderer.draw(queue := queue_of([plain, plain, shaded, plain]))
        capture = renderer.diagnostics.capture(queue)
        assert causes(capture) == ["first", "material", "material"]
        culprit = capture.facts["draws"][1]
        assert culprit["first_sprite"] == {"index": 2, "image": "drop"}
        assert "tint.frag" in culprit["shader"] and culprit["state"]["uniforms"] == {"k": (0.5,)}
        [waste] = [item for item in capture.facts["waste"] if item["kind"] == "material"]
        assert waste["amount"] == 2 and waste["step"] == culprit["step"]
        assert causes(renderer.diagnostics.capture(queue_of([plain, plain, plain, shaded])))[1:] == [
            "material"
        ]

    def test_command(self, renderer):
        pea, queue = renderer.images.add(disc(8)), RenderQueue()
        queue.sprite(pea, (9, 9))
        queue.command(lambda: None)
        queue.sprite(pea, (20, 9))
        assert causes(renderer.diagnostics.capture(queue)) == ["first", "command"]

    def test_backdrop(self, renderer):
        sky, pea = renderer.images.add(solid((0, 0, 99), 400, 300)), renderer.images.add(disc(8))
        queue = queue_of([{"image": sky, "position": (200, 150)}, {"image": pea, "position": (9, 9)}])
        capture = renderer.diagnostics.capture(queue)
        assert causes(capture) == ["first", "backdrop"]
        assert [draw["state"]["blending"] for draw in capture.facts["draws"]] == [False, True]

    def test_textures(self, renderer):
        pea, vine = (
            renderer.images.add(disc(8)),
            renderer.images.add(solid((9, 99, 9, 99), 2100, 4), name="vine"),
        )
        queue = queue_of([{"image": image, "position": (9, 9)} for image in (pea, vine, pea)])
        assert causes(renderer.diagnostics.capture(queue)) == ["first"]
        renderer.switch(off=["units"])
        capture = renderer.diagnostics.capture(queue)
        assert causes(capture) == ["first", "textures", "textures"]
        assert capture.facts["draws"][1]["textures"] == ["vine"]

    def test_indices(self, renderer, backend):
        queue = RenderQueue()
        queue.sprites(renderer.images.add(disc(3)), np.full((16_400, 2), 9))
        draws = renderer.diagnostics.capture(queue).facts["draws"]
        expected = [("first", 16_383), ("indices", 17)] if backend == "batched" else [("first", 16_400)]
        assert [(draw["cause"], draw["sprites"]) for draw in draws] == expected

    def test_dirty_rectangle(self, renderer):
        still, pea = renderer.images.add(disc(280)), renderer.images.add(disc(8), name="pea")
        for x in (0, 1):
            movers = [{"image": pea, "position": at} for at in ((9 + x, 9), (390 - x, 290))]
            capture = renderer.diagnostics.capture(
                queue_of([{"image": still, "position": (200, 150)}, *movers])
            )
        assert causes(capture) == ["first", "dirty_rectangle"]
        draws = capture.facts["draws"]
        assert [draw["state"]["scissor"] for draw in draws] == capture.facts["dirty_rectangles"]
        assert sorted(draw["first_sprite"]["index"] for draw in draws) == [1, 2]

    def test_target_and_layer(self, renderer):
        renderer.switch(off=["damage"])
        cloud, found = renderer.images.add(disc(280)), []
        for x in range(6):
            clouds = [{"image": cloud, "position": (200, 150), "layer": Layer.BACKGROUND}] * 6
            capture = renderer.diagnostics.capture(queue_of([*clouds, {"image": cloud, "position": (x, 9)}]))
            found.append(
                [(draw["cause"], draw["target"], draw["sprites"]) for draw in capture.facts["draws"]]
            )
        assert [("first", "backdrop layer", 6), ("target", "screen", 0), ("layer", "screen", 1)] in found
        assert found[-1] == [("first", "screen", 0), ("layer", "screen", 1)]
        assert capture.facts["draws"][0]["textures"] == ["backdrop layer"]


@pytest.mark.parametrize("backend", ["naive", "instanced"])
def test_overdraw_is_what_the_driver_fills(backend):
    random, queue = np.random.default_rng(1), RenderQueue()
    with open_renderer(SIZE, backend=backend, headless=True) as renderer:
        step = renderer.images.add(solid((4, 4, 4), 10))
        style = {
            "rotation": random.choice([0, 20, 90, 133, 250], 80),
            "scale": random.uniform(-4, 4, (80, 2)),
        }
        queue.sprites(step, random.uniform(-9, 170, (80, 2)), blend=1, **style)
        capture = renderer.diagnostics.capture(queue)
    drawn = capture.pixels[..., 0] // 4
    assert (coverage.depths(capture._recording.trace) == drawn).mean() > 0.995  # it snaps corners
    assert capture.facts["filled_pixels"] == pytest.approx(int(drawn.sum()), rel=0.002)


def test_waste_names_the_images_at_fault():
    ring = solid((255, 255, 255), 40)
    ring[2:-2, 2:-2] = 0
    with open_renderer(SIZE, backend="batched", headless=True) as renderer:
        sprites = [
            {"image": renderer.images.add(ring, name="ring"), "position": (30, 30)},
            {
                "image": renderer.images.add(solid((9, 9, 9, 200), 200), name="photo"),
                "position": (99, 60),
                "scale": 0.1,
            },
        ]
        waste = renderer.diagnostics.capture(queue_of(sprites + sprites[:1] * 2)).facts["waste"]
    found = {item["kind"]: (item["amount"], item["worst"]) for item in waste}
    assert found["clear_pixels"] == (3 * 36 * 36, ["ring"])
    assert found["shrunk_images"] == (20 * 20, ["photo"])
    assert found["overdraw"][0] == 40 * 40
    assert {"texture_uploads", "shader_compilation"} <= found.keys()
    assert [item["ms"] for item in waste] == sorted((item["ms"] for item in waste), reverse=True)


def test_an_empty_frame(tmp_path):
    for backend in BACKENDS:
        with open_renderer(SIZE, backend=backend, headless=True) as renderer:
            capture = renderer.diagnostics.capture(RenderQueue())
        capture.save(tmp_path / "empty.html")
        assert (capture.facts["draws"], len(capture.facts["clears"])) == ([], 1)


def test_pages_hold_the_images():
    with open_renderer(SIZE, backend="batched", headless=True) as renderer:
        for red in range(4):
            renderer.images.add(np.pad(solid((red, 0, 0), 510), ((9, 9), (9, 9), (0, 0))))
        renderer.draw(RenderQueue())
        [page] = renderer.diagnostics.pages()
    assert page.occupancy == 0.25  # trimmed, but for a texel on each side
    assert np.bincount(page.pixels()[page.pixels()[..., 3] > 0][:, 0]).tolist() == [510 * 510] * 4
