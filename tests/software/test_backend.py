"""The software backend, through the renderer."""

import json
import sys

import numpy as np
import pytest

from pvz.core import Layer, RenderQueue, open_renderer
from pvz.core.conformance.reference import rasterise
from support.kernel import kernel
from support.pictures import assert_same, disc, gradient, picture, queue_of, random_images, random_sprite
from support.processes import pvz, script

SIZE = (640, 400)


def software(**options):
    return open_renderer(SIZE, backend="software", headless=True, strict=True, **options)


def animation(renderer, frames):
    """A costly still backdrop, and a crowd in which nothing, a little or all changes."""
    random = np.random.default_rng(5)
    ids = [renderer.images.add(pixels, density=density) for pixels, density in random_images(random)]
    ground = renderer.images.add(gradient(random, 90, 70))
    backdrop = [
        {
            "image": ground,
            "position": (320, 200),
            "scale": 9,
            "rotation": turn,
            "layer": Layer.BACKGROUND,
            "z": -9,
        }
        for turn in (0, 20, 50)
    ]
    crowd = [random_sprite(random, ids, SIZE) | {"layer": Layer.WORLD} for _ in range(1200)]
    for frame in range(frames):
        for at in random.integers(len(crowd), size=(0, 1, 2, 1, 300)[frame // 4 % 5]):
            crowd[at] = random_sprite(random, ids, SIZE) | {"layer": Layer.WORLD}
        if frame == 30:
            backdrop.pop()
        yield queue_of(backdrop + crowd)


def test_it_conforms():
    report = json.loads(pvz("conform", "software", "--json").stdout)
    unpassed = {name for name, check in report["checks"].items() if check["status"] != "passed"}
    assert report["passed"] and unpassed == {"materials", "commands"}


@pytest.mark.parametrize("bgra", [False, True])
def test_patches_and_the_backdrop_change_no_pixel_and_the_window_hears_of_every_change(bgra):
    with software() as planned, software(off="damage,layers,culling") as plain:
        planned._target.bgra = bgra
        backend, window, kinds = planned._backend, np.zeros((*SIZE[::-1], 4), np.uint8), set()
        for frame, (queue, _) in enumerate(zip(animation(planned, 45), animation(plain, 45), strict=True)):
            planned.draw(queue)
            plain.draw(queue)
            expected = plain.read_pixels()
            kinds.add(backend._backdrop and "backdrop")
            assert np.array_equal(planned.read_pixels(), expected)
            if frame % 3 == 1:  # drawn, and never shown
                continue
            shown = backend.shown()
            for left, top, right, bottom in [(0, 0, *SIZE)] if shown.changed is None else shown.changed:
                window[top:bottom, left:right] = shown.pixels[top:bottom, left:right]
            assert shown.bgra == bgra
            assert np.array_equal(window[..., [2, 1, 0, 3]] if bgra else window, expected)
            kinds.add("all" if shown.changed is None else "some" if len(shown.changed) else "none")
        assert kinds >= {"all", "some", "none", "backdrop"}


def test_the_order_of_colours_may_change_between_equal_frames():
    with software() as renderer:
        pixels = disc(50, (255, 90, 0))
        sprites = [{"image": renderer.images.add(pixels), "position": (60, 60), "color": (1, 1, 0.2, 1)}]
        expected = rasterise(SIZE, {sprites[0]["image"]: (pixels, 1)}, sprites)
        for renderer._target.bgra in (False, True, False):
            assert_same(picture(renderer, sprites), expected, share=1)
            copy = renderer.render_image(queue_of(sprites), SIZE)
            assert_same(picture(renderer, [{"image": copy, "position": (320, 200)}]), expected, share=1)


def test_only_images_that_are_drawn_and_still_exist_take_memory():
    with software() as renderer:
        first, second, _ = (renderer.images.add(disc(100, margin=40)) for _ in range(3))
        sprites = [{"image": image, "position": (50, 50)} for image in (first, second)]
        assert renderer.draw(queue_of(sprites)).texture_uploads == 2
        renderer.images.remove(first)
        assert renderer.draw(queue_of(sprites[1:])).texture_uploads == 0
        use = renderer.texture_use()
        assert use.textures == 1 and 4 * 98**2 < use.bytes < 4 * 106**2


def test_absurd_sprites_from_the_queue_leave_no_trail():
    random = np.random.default_rng(2)
    pixels = gradient(random, 30, 20)
    with software() as planned, software(off="damage,layers,culling") as plain:
        (image,) = {renderer.images.add(pixels) for renderer in (planned, plain)}
        places = random.uniform(0, SIZE, (2000, 2))
        for _ in range(40):
            queue, values = RenderQueue(), random.choice([0, 1e-30, 1e-3, 1, 300, 1e9, 1e30, -1e30], 4)
            queue.sprites(image, places)
            queue.sprite(image, values[:2], scale=tuple(values[2:]), rotation=random.choice([0, 33]))
            planned.draw(queue)
            plain.draw(queue)
            assert np.array_equal(planned.read_pixels(), plain.read_pixels())


def test_headless_it_loads_no_gl_and_draws_after_a_fork_and_without_threads():
    if sys.platform != "linux":
        pytest.skip("it reads Linux's list of loaded libraries")
    source = """
        import os, re, threading
        import numpy as np
        from pvz.backends.software import painter
        from pvz.core import RenderQueue, open_renderer

        painter.THREADS = 4
        with open_renderer((800, 600), backend="software", headless=True, off="damage,layers") as renderer:
            queue = RenderQueue()
            queue.sprite(renderer.images.add(np.full((2, 2, 4), 255, np.uint8)), (400, 300), scale=500)

            def threads_after_drawing():
                renderer.draw(RenderQueue())
                renderer.submit(queue)
                assert renderer.read_pixels().min() == 255
                return len(os.listdir("/proc/self/task"))

            before = len(os.listdir("/proc/self/task"))
            threading.stack_size(2**60)  # no thread can start
            assert threads_after_drawing() == before
            threading.stack_size(0)
            assert threads_after_drawing() == threads_after_drawing() == before + 3
            if not (child := os.fork()):
                os._exit(threads_after_drawing() - 1)
            assert os.waitpid(child, 0)[1] == 0
        assert not re.findall(r"lib(?:E?GL|OpenGL|gallium)\\S*", open("/proc/self/maps").read())
    """
    script(source)


def test_without_its_module_it_says_what_is_missing_and_gl_draws():
    source = f"""
        import sys
        sys.modules["{kernel.__name__}"] = None
        from pvz.core import open_renderer
        with open_renderer((8, 8), backend="software", headless=True) as renderer:
            assert renderer.backend == "instanced"
    """
    assert "C compiler" in script(source).stderr
