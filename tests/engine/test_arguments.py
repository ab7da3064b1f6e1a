"""Whatever a public call of `pvz.core` is given, it works or raises `PvzError`."""

import inspect
import random
from types import SimpleNamespace

import numpy as np
import pytest

from pvz import core
from pvz.core import Art, Burst, Material, Node, Particles, Puppets, PvzError, RenderQueue, Shader, Text
from support.art import block, frame_of, rig, svg, write
from support.odd import ATOMS, odd_value
from support.pictures import solid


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
        "Renderer.draw": (renderer.draw, [queue]),
        "Renderer.submit": (renderer.submit, [queue]),
        "Renderer.render_image": (renderer.render_image, [queue, (2, 2)]),
    }


@pytest.mark.filterwarnings("error")
def test_any_value_in_any_place_works_or_is_refused(given):
    queue, failures = RenderQueue(), {}
    for title, (call, needed, *uses) in calls(given, queue).items():
        sound = inspect.signature(call).bind(*needed).arguments
        for name in inspect.signature(call).parameters:
            chance = random.Random(f"{title} {name}")
            for value in [*ATOMS, *(odd_value(chance) for _ in range(20))]:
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
