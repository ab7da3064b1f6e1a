"""The checks, from the simplest up. Each docstring is the rule that a failure quotes.

No straight edge lies along pixel centres: drivers differ on which side such pixels belong to.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from pvz.core.backend import Feature
from pvz.core.camera import Camera
from pvz.core.cells import POINT
from pvz.core.conformance.pictures import (
    WrongPicture,
    assert_same,
    disc,
    gradient,
    queue_of,
    random_images,
    random_sprite,
    solid,
)
from pvz.core.conformance.reference import Sprite, as_pixels, paint, rasterise
from pvz.core.conformance.trial import SIZE, Trial
from pvz.core.frame import Frame
from pvz.core.materials import Material, Shader
from pvz.core.queue import Blend, Layer, RenderQueue
from pvz.core.shapes import Shapes
from pvz.core.viewing import NUDGE

Check = Callable[[Trial], None]
CHECKS: list[Check] = []
FEATURES: dict[Check, Feature] = {}

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
# Enough for a backend that caches what stays still to start doing so.
SETTLED = 12


def check(function: Check, needs: Feature | None = None) -> Check:
    CHECKS.append(function)
    if needs:
        FEATURES[function] = needs
    return function


def _at(image: int, x: float = 80, y: float = 60, **style: Any) -> Sprite:
    return {"image": image, "position": (x, y), **style}


def _card(trial: Trial, opaque: bool = True) -> int:
    return trial.add(gradient(trial.random, 40, 30, opaque))


def _crowd(trial: Trial, count: int, richness: float) -> list[Sprite]:
    ids = [trial.add(*image) for image in random_images(trial.random)]
    return [random_sprite(trial.random, ids, trial.renderer.size, richness) for _ in range(count)]


@check
def empty_frame(trial: Trial) -> None:
    """A frame starts as opaque black, whatever the last one held."""
    trial.show([])
    trial.show([_at(_card(trial))])
    trial.show([])


@check
def placement(trial: Trial) -> None:
    """Images land where their transforms put them, top row first, cut off at the frame's edges."""
    card = _card(trial)
    corners = [_at(card, x, y) for x in (0, 160) for y in (0, 120)]
    trial.show([_at(card, 30, 20, anchor=(0, 0)), _at(card, -500, 40), _at(card, 1e6, 1e6), *corners])


@check
def transforms(trial: Trial) -> None:
    """Sprites turn, stretch, flip and skew; one of no size draws nothing."""
    card = _card(trial)
    trial.show([_at(card, 40, 30, rotation=31), _at(card, 120, 40, scale=(-1.5, 2)), _at(card, scale=0)])
    trial.show([_at(card, 60, 70, rotation=-112, scale=(1, -2), anchor=(0.1, 0.9)), _at(card, scale=(0, 2))])
    queue, canvas = RenderQueue(), np.zeros((*SIZE[::-1], 3))
    queue._add(card, np.array([40.2 + 20.1j], POINT), (1.5 + 0.31j, 0.73 + 2j), (0, 0))  # as rigs do
    paint(canvas, trial.images[card][0], [[1.5, 0.73, 40.2], [0.31, 2, 20.1]])
    assert_same(trial.draw(queue), as_pixels(canvas))


@check
def filtering(trial: Trial) -> None:
    """Sampling is bilinear, at pixel centres, with no mipmaps."""
    noise = trial.add(trial.random.integers((0, 0, 0, 255), 256, (64, 64, 4)).astype(np.uint8))
    trial.show([_at(noise, scale=4), _at(noise, 40.25, 40.25), _at(noise, 120.25, 80.25, scale=0.25)])


@check
def edges(trial: Trial) -> None:
    """Sampling clamps at an image's own edges: no fading, no neighbour's colour, no seam."""
    red, _, white = (trial.add(solid(color, 8)) for color in (RED, GREEN, WHITE))
    halves = trial.add(np.hstack([solid(BLUE, 1), solid(GREEN, 1)]))
    tiles = [_at(white, 100.2 + 26.4 * column, 90, scale=3.3) for column in range(2)]
    trial.show([_at(red, 0.6, 0, scale=8.3, anchor=(0, 0)), _at(halves, 120, 30, scale=30), *tiles])


@check
def alpha(trial: Trial) -> None:
    """Images are premultiplied before sampling, then blended source-over."""
    ground, spot = trial.add(solid(WHITE, 160)), trial.add(np.pad(solid(WHITE, 2), ((1, 1), (1, 1), (0, 0))))
    trial.show([_at(ground), _at(spot, 50, rotation=10, scale=20), _at(_card(trial, opaque=False), 130)])


@check
def color(trial: Trial) -> None:
    """`color` multiplies, and its fourth value is opacity."""
    card = _card(trial)
    tints = [(1, 0.5, 0.1, 1), (1, 1, 1, 0.4), (0.2, 1, 0.7, 0.7), (1, 1, 1, 0)]
    trial.show([_at(card, scale=3), *(_at(card, 20 + 40 * at, color=tint) for at, tint in enumerate(tints))])


@check
def grey_and_flash(trial: Trial) -> None:
    """After `color`, `grey` mixes towards the Rec. 601 luma, then `flash` towards white."""
    for x, image in ((40, trial.add(solid(GREEN, 30))), (120, _card(trial, opaque=False))):
        both = _at(image, x, 100, color=(1, 0.6, 0.2, 0.7), grey=0.6, flash=0.3)
        trial.show([_at(image, x, 20, grey=1), _at(image, x, 60, flash=0.7), both])


@check
def adding(trial: Trial) -> None:
    """Blend.ADD adds to all beneath, and clamps at white before the next sprite."""
    glow, shade = trial.add(disc(90, (255, 200, 90))), trial.add(solid((*BLACK, 128), 60))
    panel = [_at(glow, blend=Blend.ADD, layer=Layer.UI), _at(shade, 100, layer=Layer.UI)]
    for ground in (BLUE, WHITE):
        trial.show([_at(trial.add(solid(ground, 160)), layer=Layer.BACKGROUND), *panel], SETTLED)


@check
def order(trial: Trial) -> None:
    """Sprites are drawn in the frame's order, never regrouped by image or by blend."""
    images = [trial.add(solid(color, 40)) for color in (RED, GREEN, BLUE)]
    trial.show([_at(images[at % 3], 20 + 15 * at, blend=int(at % 4 == 1)) for at in range(9)])
    trial.show([_at(images[at % 3], 20 + 15 * at, layer=at * 2 % 3, z=-at) for at in range(9)])


@check
def clipping(trial: Trial) -> None:
    """Each sprite is cut to its own clip rectangle: left, top, right, bottom."""
    card = _card(trial)
    boxes = [(10, 5, 70, 50), (60.3, 70.7, 500, 110), (90, 20, 90, 40), (-30, 90, 25, 300)]
    trial.show([*(_at(card, rotation=20, scale=6, clip=box) for box in boxes), _at(card, 130, 30)])


@check
def odd_images(trial: Trial) -> None:
    """Images may be of any shape and density, or wholly clear."""
    wide, tall = (trial.add(gradient(trial.random, *size, opaque=True)) for size in ((2000, 3), (1, 65)))
    dense, clear = trial.add(disc(61, RED, margin=9), 2), trial.add(solid((9, 9, 9, 0), 50))
    trial.show([_at(wide, 80, 20, scale=(1, 8)), _at(tall, 20, 70.2, scale=(10, 1)), _at(dense), _at(clear)])


@check
def changing_images(trial: Trial) -> None:
    """Images come and go between any two frames, and equal ones are independent."""
    kept, twin = trial.add(disc(30, GREEN)), trial.add(disc(30, GREEN))
    trial.show([_at(kept, 20), _at(twin, 60)])
    trial.remove(twin)
    for _ in range(6):
        passing = [trial.add(gradient(trial.random, 300, 200), 8) for _ in range(3)]
        trial.show([_at(kept, 20), *(_at(image, 60 + 40 * at, 60.25) for at, image in enumerate(passing))])
        for image in passing:
            trial.remove(image)


@check
def many_sprites(trial: Trial) -> None:
    """A frame may hold more sprites than 16-bit indices reach, and each is whole."""
    count, queue, expected = 16385, RenderQueue(), solid(BLACK, *SIZE)
    rows, columns = np.divmod(np.arange(count), SIZE[0])
    queue.sprites(trial.add(solid(WHITE, 1)), np.c_[columns, rows], anchor=(0, 0))
    expected[rows, columns] = 255
    assert_same(trial.draw(queue), expected, share=1)


@check
def changes(trial: Trial) -> None:
    """After frames that stay the same, any change to a sprite shows in the very next one."""
    card, ball = _card(trial), trial.add(disc(40, RED))
    edits: list[Sprite] = [{"color": (0, 1, 1, 1)}, {"image": card}, {"z": -1}, {"flash": 1}, {"blend": 1}]
    for layer in Layer:
        sprites = [_at(card, scale=4, layer=Layer.BACKGROUND), _at(card, 60, layer=layer, grey=1)]
        for edit in (*edits, {"clip": (0, 0, 80, 60)}, {"position": (90, 50)}):
            trial.show([*sprites, _at(ball, layer=layer)], SETTLED)
            trial.show([*sprites, _at(ball, layer=layer) | edit])


@check
def motion(trial: Trial) -> None:
    """Sprites that creep, turn, overlap and go leave no trail, and no pixel is blended twice."""
    ground, veil = _at(_card(trial), scale=4), _at(trial.add(solid((*WHITE, 128), 90)))
    ball = trial.add(disc(24, BLUE))
    for frame in range(20):
        movers = [_at(ball, x + frame * 0.4, 60, rotation=frame * 7) for x in (60, 75)]
        trial.show([ground, *movers, veil])
    trial.show([ground, veil])


@check
def random_frames(trial: Trial) -> None:
    """Every option works with every other."""
    for richness in (0, 0.1, 0.35, 0.8):
        trial.show(_crowd(trial, 40, richness))


@check
def resizing(trial: Trial) -> None:
    """`target.size` may change between frames."""
    trial.renderer.size = (80, 60)
    sprites = [_at(_card(trial), 40, 30, scale=3), *_crowd(trial, 15, 0.35)]
    for size in ((80, 60), SIZE, (100, 75), (4, 3), SIZE):
        trial.resize(*size)
        trial.show(sprites, SETTLED)


@check
def reading_back(trial: Trial) -> None:
    """Pixels that were read stay as they are, and can be read again after `present`."""
    card = _card(trial)
    first = trial.draw(queue_of([_at(card, 30)]))
    assert_same(trial.renderer.read_pixels(), first)
    trial.show([_at(card, 120)])
    assert_same(first, rasterise(SIZE, trial.images, [_at(card, 30)]))


@check
def mipmaps(trial: Trial) -> None:
    """A frame may name pre-shrunk copies, which are in `target.images` though no program added them."""
    stripes = solid(BLACK, 128, 96)
    stripes[:, ::8] = 255
    image = trial.renderer.images.add(stripes, filter="mipmap")
    grey = trial.add(solid((32, 32, 32), 128, 96))
    for x in (40, 40.3, 40.7):
        sprites = [_at(image, x, scale=0.11), _at(image, x + 60, scale=0.05, rotation=30)]
        trial.show([sprite | {"image": grey} for sprite in sprites], queue=queue_of(sprites))


@check
def cameras(trial: Trial) -> None:
    """Sprites under a camera are where `frame.transforms` puts them, also when nothing else has changed."""
    world: list[Sprite] = [sprite | {"clip": None} for sprite in _crowd(trial, 25, 0.3)]
    still, camera = _at(_card(trial), 30, 20, layer=Layer.UI), Camera(SIZE)
    moves = [
        ((80, 60), 1, 0, 1),
        ((91.3, 55.2), 1, 0, SETTLED),
        ((60, 70), 1.5, 0, 2),
        ((70, 50), 0.75, 90, 2),
    ]
    for camera.position, zoom, camera.rotation, frames in moves:
        camera.zoom, queue, seen = zoom, queue_of([still]), [still]
        for parallax, sprites in ((0.5, world[:8]), (1, world[8:])):
            with queue.through(camera, parallax):
                for sprite in sprites:
                    queue.sprite(**sprite)
            for sprite in sprites:
                x, y = (np.array(sprite["position"]) - np.multiply(camera.position, parallax)) * zoom
                place = np.add((y, -x) if camera.rotation else (x, y), np.divide(SIZE, 2) - NUDGE)
                turn, scale = (
                    sprite.get("rotation", 0) - camera.rotation,
                    np.multiply(sprite.get("scale", 1), zoom),
                )
                seen.append(sprite | {"position": place, "rotation": turn, "scale": scale})
        trial.show(seen, frames, queue)


@check
def shapes(trial: Trial) -> None:
    """Shapes are sprites of tiny white images, stretched far and fitted edge to edge."""
    draw, queue, color = Shapes(trial.renderer), RenderQueue(), (1, 0.8, 0.4, 0.7)
    draw.line(queue, (10.2, 8), (150, 40), width=2.5, color=color)
    draw.rectangle(queue, (15, 50, 75.3, 100), outline=9, rotation=12, color=color)
    draw.circle(queue, (110.2, 75.3), 38, color=color)
    draw.polygon(queue, [(90, 20), (140, 110), (60, 70)], outline=3, color=color)
    frame, canvas = Frame(queue, trial.renderer.images, SIZE, SIZE, None), np.zeros((*SIZE[::-1], 3))
    for image, transform in zip(frame.images.tolist(), frame.transforms, strict=True):
        paint(canvas, trial.renderer.images[image], transform, color=color)
    assert_same(trial.draw(queue), as_pixels(canvas))


@partial(check, needs=Feature.NEAREST)
def nearest(trial: Trial) -> None:
    """If `stored(id).nearest`, a pixel takes the texel under its centre. Others stay smooth."""
    texels = trial.random.integers(0, 256, (7, 9, 4), np.uint8)
    texels[:2, :3] = 0
    crisp, smooth = trial.add(texels, filter="nearest"), trial.add(texels)
    trial.show(
        [
            _at(crisp, 40, scale=7),
            _at(smooth, 120.2, 60.2, scale=7),
            _at(crisp, 80, 100, rotation=25, scale=4),
        ]
    )
    # These put the edges of texels on the centres of pixels.
    for scale in (1, 1.5, 3, (-1, 1), (2.5, -2.5), 0.5):
        trial.show([_at(crisp, 20 + 30 * at, 30 + 15.5 * at, scale=scale, grey=at / 4) for at in range(5)])


@partial(check, needs=Feature.NEAREST)
def tiles(trial: Trial) -> None:
    """Tiles that meet leave no pixel between them, at any zoom."""
    tile = trial.add(solid(WHITE, 16), filter="nearest")
    grid = np.indices((15, 15)).reshape(2, -1).T * 16 - 112
    for zoom, turn in ((1, 0), (1.03125, 0), (1.37, 0), (2.5, 0), (3.3, 0), (1.21, 17)):
        scaled, viewed = RenderQueue(), RenderQueue()
        scaled.sprites(tile, grid * zoom + (80.5, 60.503), scale=zoom)
        with viewed.through(Camera(SIZE, (0.5, 0.3), zoom=zoom, rotation=turn)):
            viewed.sprites(tile, grid)
        for queue in (scaled, viewed):
            assert_same(trial.draw(queue), solid(WHITE, *SIZE), share=1)


@partial(check, needs=Feature.MULTIPLY)
def multiplying(trial: Trial) -> None:
    """With `Blend.MULTIPLY` the pixel becomes `pixel * (rgb + 1 - a)`, whatever was cached beneath."""
    ground, spot = _at(_card(trial), scale=4), trial.add(disc(60, (255, 120, 40)))
    shades = [
        _at(_card(trial), 50, 40, scale=2.2),
        _at(spot, 100, 70, color=(1.6, 1, 1, 0.8)),
        _at(_card(trial, opaque=False), 60, 80, rotation=20, scale=2, flash=0.3),
    ]
    shades = [sprite | {"blend": Blend.MULTIPLY, "layer": Layer.UI} for sprite in shades * 2]
    for x in range(SETTLED):
        trial.show([ground, _at(spot, 40 + 5 * x, 50), *shades])


@partial(check, needs=Feature.CANVASES)
def canvases(trial: Trial) -> None:
    """A canvas keeps what is drawn into it until a ground is given, and each frame shows it as it then is."""
    canvas, ground = trial.renderer.canvas(SIZE), _at(_card(trial), scale=4)
    spot, trail = trial.add(disc(30, RED, margin=3)), list[Sprite]()
    shown = queue_of([ground, _at(canvas.image)])
    trial.show([ground], SETTLED, shown)
    for step in range(4):
        trail.append(
            _at(spot, 30 + 25 * step, 20 + 20 * step, blend=Blend.ADD if step == 3 else Blend.NORMAL)
        )
        canvas.draw(queue_of(trail[-1:]))
        trial.show([ground, *trail], SETTLED if step == 1 else 1, shown)
    canvas.draw(queue_of(trail[:1]), clear=(0, 0, 1, 0.5))
    trial.show([ground, _at(trial.add(solid((*BLUE, 128), *SIZE))), trail[0]], 1, shown)


@partial(check, needs=Feature.OFFSCREEN)
def offscreen(trial: Trial) -> None:
    """`draw_offscreen` gives the frame on a clear ground, premultiplied."""
    ground, sprites = (
        _at(_card(trial), scale=4),
        [_at(trial.add(disc(70, RED, margin=4)), 60, 50, rotation=20)],
    )
    image = trial.renderer.render_image(queue_of(sprites), SIZE)
    assert_same(trial.draw(queue_of([ground, _at(image)])), rasterise(SIZE, trial.images, [ground, *sprites]))


@partial(check, needs=Feature.MATERIALS)
def materials(trial: Trial) -> None:
    """A material's shader and uniforms colour its own sprites, and no others."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "dim.frag")
        file.write_text("uniform float level;\nvec4 shade(vec2 uv) { return pvz_sample(uv) * level; }\n")
        material, card = Material(Shader(file)), _card(trial)
    for level in (0.3, 0.8):
        material.uniforms["level"] = level
        expected = rasterise(SIZE, trial.images, [_at(card, 40, color=(1, 1, 1, level)), _at(card, 120)])
        assert_same(trial.draw(queue_of([_at(card, 40, material=material), _at(card, 120)])), expected)


@partial(check, needs=Feature.COMMANDS)
def commands(trial: Trial) -> None:
    """Commands run once in every frame, in drawing order."""
    sprites, calls = [_at(_card(trial))], list[int]()
    queue = queue_of(sprites)
    for z in (1, -1):
        queue.command(partial(calls.append, z), z=z)
    for _ in range(2):
        assert_same(trial.draw(queue), rasterise(SIZE, trial.images, sprites))
    if calls != [-1, 1, -1, 1]:
        raise WrongPicture(f"in two frames, commands at z = -1 and 1 ran as {calls}")
