"""Whatever a public call of `pvz.core` is given, it works or raises `PvzError`."""

import inspect
import random
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from pvz import core
from pvz.core import Art, Burst, Material, Node, Particles, Puppets, PvzError, RenderQueue, Shader, Text
from support.art import block, frame_of, rig, svg, write
from support.odd import ATOMS, odd_value
from support.pictures import solid

ASSETS = Path(__file__).parents[2] / "examples/platformer/assets"
FEW = [1, [1], np.ones(2), np.ones(()), np.ones((2, 2)), b"12"]  # for calls that start a backend


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    with core.open_renderer((32, 32), headless=True, backend="batched") as renderer:
        art = Art(renderer.images)
        puppets, walker = Puppets(art), rig(folder, "[parts]\nbody = {}", "body")
        yield SimpleNamespace(
            renderer=renderer,
            art=art,
            puppets=puppets,
            rig=walker,
            clip=puppets.clip(walker),
            image=renderer.images.add(solid((9, 9, 9), 2)),
            drawing=write(folder / "dot.svg", svg(block("dot"))),
            shader=write(folder / "a.frag", "uniform float k; vec4 shade(vec2 uv) { return vec4(k); }"),
        )


def calls(given, queue):
    """By name: a call, the arguments that it needs, and what to do with its result."""
    renderer, art, puppets, image = given.renderer, given.art, given.puppets, given.image
    three, pixels, burst = np.ones((3, 2)), solid((1, 1, 1), 1), Burst(given.drawing)
    node, text, particles = Node(), Text(art), Particles(art)
    node.paint(RenderQueue.sprite, image, (1, 1))
    particles.emit(burst, (1, 1), 0)

    def show(parent):
        parent.add(node)
        parent.draw(queue)
        node.to_local((1, 1))

    def spray(burst):
        particles.emit(burst, (1, 1), 0)
        particles.draw(queue, 0.1)

    def material(shader, k=0):
        queue.sprite(image, (1, 1), material=Material(shader, k=k))
        renderer.draw(queue)

    def opened(size, backend="batched", gl="auto", off=(), needs=None, fit="letterbox", window=None):
        options = {"gl": gl, "off": off, "needs": needs, "fit": fit, "window": window}
        core.open_renderer(size, backend=backend, headless=True, **options).close()

    def look(camera):
        with queue.through(camera):
            queue.sprite(image, camera.visible()[:2])

    camera, shapes, canvas = core.Camera(renderer), core.Shapes(renderer), renderer.canvas((4, 4))
    level = core.TileMap(renderer.images, ASSETS / "level.tmx")
    poses, ground = core.Animations(renderer.images, ASSETS / "hero.json"), level.layer("ground")
    mixer, beep = core.Mixer(None), core.Clip(np.zeros(99, np.float32), 8000)
    return {
        "RenderQueue.sprite": (queue.sprite, [image, (1, 1)]),
        "RenderQueue.sprites": (queue.sprites, [image, three]),
        "RenderQueue.command": (queue.command, [int]),
        "Node": (Node, [], show),
        "Node.add": (Node().add, [node]),
        "Node.paint": (lambda painter: node.paint(painter), [repr]),
        "Node.to_local": (node.to_local, [(1, 1)]),
        "Node.draw": (node.draw, [queue]),
        "Text": (Text, [art]),
        "Text.draw": (text.draw, [queue, "a", (1, 1)]),
        "Text.measure": (text.measure, ["a"]),
        "Puppets": (Puppets, [art]),
        "Puppets.clip": (puppets.clip, [given.rig]),
        "Puppets.flags": (puppets.flags, [given.rig, ()]),
        "Puppets.pivot": (puppets.pivot, [given.rig, "body"]),
        "Puppets.durations": (puppets.durations, [given.rig]),
        "Puppets.draw": (puppets.draw, [queue, given.clip, 0, three]),
        "Burst": (Burst, [given.drawing], spray),
        "Particles": (Particles, [art]),
        "Particles.emit": (particles.emit, [burst, (1, 1), 0], lambda _: particles.draw(queue, 0.1)),
        "Particles.draw": (particles.draw, [queue, 0.1]),
        "Art": (Art, [renderer.images]),
        "Art.add": (art.add, [pixels]),
        "Art.picture": (art.picture, [given.drawing]),
        "Art.rescale": (Art(renderer.images).rescale, [1]),
        "Picture.anchor": (art.picture(given.drawing).anchor, [0, 0]),
        "Shader": (Shader, []),
        "Material": (material, [Shader(given.shader)]),
        "load_image": (core.load_image, [given.drawing]),
        "load_sheet": (core.load_sheet, [given.drawing]),
        "images.add": (renderer.images.add, [pixels]),
        "images[]": (renderer.images.__getitem__, [image]),
        "images.remove": (type(renderer.images)().remove, [1]),
        "images.name": (renderer.images.name, [image]),
        "Art.tiles": (art.tiles, [given.drawing, (0, 0, 9, 9)]),
        "Art.bounds": (art.bounds, [given.drawing]),
        "load_sound": (core.load_sound, [given.drawing]),
        "Clip": (core.Clip, [np.zeros(9), 8000]),
        "Mixer.play": (mixer.play, [beep]),
        "Mixer.music": (mixer.music, [beep]),
        "Mixer.set_volumes": (mixer.set_volumes, []),
        "Camera": (core.Camera, [(32, 32)], look),
        "Camera.shake": (camera.shake, [1], lambda _: camera.update(0.1), lambda _: look(camera)),
        "Camera.to_world": (camera.to_world, [(1, 1)]),
        "Camera.to_screen": (camera.to_screen, [(1, 1)]),
        "Shapes": (core.Shapes, [renderer]),
        "Shapes.line": (shapes.line, [queue, (0, 0), (5, 5)]),
        "Shapes.rectangle": (shapes.rectangle, [queue, (0, 0, 5, 5)]),
        "Shapes.circle": (shapes.circle, [queue, (0, 0), 4]),
        "Shapes.polygon": (shapes.polygon, [queue, [(0, 0), (5, 0), (3, 4)]]),
        "Renderer.canvas": (renderer.canvas, [(2, 2)], lambda made: renderer.images.remove(made.image)),
        "Canvas.draw": (canvas.draw, [queue]),
        "TileMap.draw": (level.draw, [queue, camera]),
        "TileMap.layer": (level.layer, ["ground"]),
        "MapLayer[]": (ground.__getitem__, [(1, 1)]),
        "MapLayer.tile_at": (ground.tile_at, [(1, 1)]),
        "Animations": (core.Animations, [renderer.images]),
        "Animations.add": (core.Animations(renderer.images).add, ["a", [pixels]]),
        "Animations.draw": (poses.draw, [queue, "run", 0, (1, 1)]),
        "load_grid": (core.load_grid, [ASSETS / "glow.png", (64, 64)]),
        "held.axis": (renderer.held.axis, ["left_x"]),
        "Diagnostics.annotate": (renderer.diagnostics.annotate, [queue]),
        "Renderer.set_title": (renderer.set_title, ["a"]),
        "slow Renderer.switch": (renderer.switch, []),
        "slow open_renderer": (opened, [(8, 8)]),
        "Renderer.draw": (renderer.draw, [queue]),
        "Renderer.submit": (renderer.submit, [queue]),
        "Renderer.render_image": (renderer.render_image, [queue, (2, 2)]),
    }


@pytest.mark.parametrize("wait", ["1", None, np.ones(2), float("nan")], ids=repr)
def test_a_wait_that_is_no_time_is_refused(given, wait):
    with pytest.raises(PvzError, match=r"number|finite"):
        given.renderer.events(wait)


@pytest.mark.filterwarnings("error")
def test_any_value_in_any_place_works_or_is_refused(given):
    queue, failures = RenderQueue(), {}
    for title, (call, needed, *uses) in calls(given, queue).items():
        sound = inspect.signature(call).bind(*needed).arguments
        for name, parameter in inspect.signature(call).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:  # passed on to `sprite`
                continue
            chance = random.Random(f"{title} {name}")
            values = [*ATOMS, *(odd_value(chance) for _ in range(12))]
            for value in FEW if title.startswith("slow") else values:
                queue.clear()
                try:
                    result = call(**sound | {name: value})
                    for use in uses:
                        use(result)
                    if len(queue):
                        frame_of(queue, given.renderer.images)
                except PvzError:
                    pass
                except Exception as error:
                    failures.setdefault(f"{title}({name})", f"{value!r}: {error!r}")
    assert not failures, "\n".join(map(" ".join, failures.items()))
