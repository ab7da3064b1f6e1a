"""One small scene for each feature of the queue. Each function's picture is tests/pictures/queue/NAME.png."""

from functools import partial
from pathlib import Path

import numpy as np

from pvz.core import Blend, Camera, Feature, Layer, Material, Node, RenderQueue, Shader, Shapes
from support.pictures import disc, solid

SIZE = (96, 64)
SCENES = {}
NEEDS = {}
LEFT, MIDDLE, RIGHT = (16, 32), (48, 32), (80, 32)
ROW = [LEFT, MIDDLE, RIGHT]


def scene(function, needs=None):
    SCENES[function.__name__] = function
    NEEDS[function.__name__] = needs
    return function


class Props:
    """What the scenes draw with."""

    def __init__(self, renderer, folder):
        self.renderer, self.folder, self.add = renderer, Path(folder), renderer.images.add
        letter = solid((40, 90, 200), 16, 20)  # an F, which shows any flip or turn
        letter[2:18, 3:6] = letter[2:5, 3:13] = letter[9:12, 3:10] = (255, 220, 60, 255)
        self.letter_pixels, self.letter = letter, self.add(letter)
        self.red, self.green, self.blue = (
            self.add(solid(color, 24)) for color in 200 * np.eye(3, dtype=int) + 30
        )
        self.glow = self.add(disc(36, (255, 140, 40)))
        checker = solid((70, 70, 70), *SIZE)
        checker[(np.indices(SIZE[::-1]) // 8).sum(axis=0) % 2 == 0, :3] = 110
        self.ground = self.add(checker)

    def shader(self, **stages):
        for stage, text in stages.items():
            (self.folder / stage).write_text(text)
        return Shader(**{stage: self.folder / stage for stage in stages})


@scene
def position(queue, props):
    """Whole pixels, between pixels, and over each corner of the screen."""
    queue.sprites(props.letter, [(36, 32), (60.25, 32.25), (0, 0), (96, 0), (0, 64), (96, 64)])


@scene
def rotation(queue, props):
    """Clockwise."""
    queue.sprites(props.letter, ROW, rotation=[30, 90, 180])


@scene
def scale(queue, props):
    """Half, tall, and flipped on each axis."""
    positions = [(10, 32), (30, 32), (56, 32), (82, 32)]
    queue.sprites(props.letter, positions, scale=[(0.5, 0.5), (1, 2), (-1, 1), (1, -1)])


@scene
def anchor(queue, props):
    """By the top left, the centre and the bottom right; a dot marks each position."""
    queue.sprites(props.letter, ROW, anchor=[(0, 0), (0.5, 0.5), (1, 1)])
    queue.sprites(props.red, ROW, scale=1 / 6)


@scene
def color(queue, props):
    """Reddened, half clear, and brightened."""
    queue.sprites(props.letter, ROW, color=[(1, 0.3, 0.3, 1), (1, 1, 1, 0.5), (2, 2, 2, 1)])


@scene
def grey(queue, props):
    queue.sprites(props.letter, ROW, grey=[0, 0.5, 1])


@scene
def flash(queue, props):
    queue.sprites(props.letter, ROW, flash=[0, 0.5, 1])


@scene
def clip(queue, props):
    """An upright sprite and a turned one, each cut to a rectangle."""
    clips = [(4, 10, 32, 34), (56, 18, 84, 46)]
    queue.sprites(props.letter, [(24, 32), (70, 32)], scale=2, rotation=[0, 30], clip=clips)


@scene
def blend(queue, props):
    """Two glows that cover and two that add, overlapping."""
    for at, mode in enumerate(modes := (Blend.NORMAL, Blend.ADD)):
        x = SIZE[0] * (at + 0.5) / len(modes)
        queue.sprites(props.glow, [(x, 24), (x, 40)], blend=mode)


@partial(scene, needs=Feature.MULTIPLY)
def multiply(queue, props):
    """A glow and a square, each darkening a letter and the ground."""
    queue.sprites(props.letter, [(26, 32), (70, 32)], scale=2)
    queue.sprites([props.glow, props.green], [(34, 40), (78, 42)], blend=Blend.MULTIPLY)


@scene
def layer(queue, props):
    """Submitted from the top down: blue over green over red."""
    layers = [Layer.UI, Layer.WORLD, Layer.BACKGROUND]
    queue.sprites([props.blue, props.green, props.red], [(60, 42), (48, 32), (36, 22)], layer=layers)


@scene
def z(queue, props):
    """Red over blue over green: by z, and then as submitted."""
    queue.sprites([props.red, props.green, props.blue], [(40, 24), (48, 40), (56, 30)], z=[1, 0, 0])


@partial(scene, needs=Feature.MATERIALS)
def material(queue, props):
    """Inverted by a fragment shader, sheared by a vertex shader, and plain."""
    invert = "uniform float k; vec4 shade(vec2 uv) { return vec4(k - pvz_sample(uv).rgb, 1.0); }"
    shear = "vec2 place(vec2 at, vec2 uv) { return at + vec2(7.0 * (1.0 - uv.y) - 3.0, 0.0); }"
    queue.sprite(props.letter, LEFT, material=Material(props.shader(fragment=invert), k=1))
    queue.sprite(props.letter, MIDDLE, material=Material(props.shader(vertex=shear)))
    queue.sprite(props.letter, RIGHT)


@scene
def density(queue, props):
    """The same pixels at half, one and two to a unit."""
    images = [props.add(props.letter_pixels, density=each) for each in (0.5, 1, 2)]
    queue.sprites(images, [(22, 32), (56, 32), (82, 32)])


@scene
def filtering(queue, props):
    """Four texels, magnified: smooth within, and flat out to a hard edge."""
    texels = np.array(
        [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 255)]], np.uint8
    )
    queue.sprite(props.add(texels), MIDDLE, scale=24)


@partial(scene, needs=Feature.NEAREST)
def nearest(queue, props):
    """Sharp when magnified, flipped and turned, beside a smooth one."""
    sharp = props.add(props.letter_pixels, filter="nearest")
    queue.sprites([sharp, props.letter], [(18.5, 32.5), (80, 32)], scale=[(-2, 2.5), (2, 2.5)])
    queue.sprite(sharp, MIDDLE, scale=1.25, rotation=20)


@scene
def mipmap(queue, props):
    """Fine stripes at a ninth of their size: in false bands without it, and evenly grey with it."""
    stripes = solid((0, 0, 0), 361)
    stripes[:, ::4] = stripes[:, 1::4] = 255
    images = [props.add(stripes, filter=each) for each in ("linear", "mipmap")]
    queue.sprites(images, [(25, 32), (71, 32)], scale=0.11)


@scene
def camera(queue, props):
    """Squares far away and letters near, zoomed and turned; a dot that stays on the screen."""
    view = Camera(SIZE, (20, 0), zoom=1.5, rotation=15)
    with queue.through(view, parallax=0.25):
        queue.sprites([props.green, props.blue], [(-12, -8), (24, -8)])
    with queue.through(view):
        queue.sprites(props.letter, [(0, 6), (20, 6), (40, 6)])
    queue.sprite(props.red, (8, 8), scale=0.25)


@scene
def shapes(queue, props):
    """Lines of three widths, then a rectangle, a circle and a triangle: filled above, outlined below."""
    draw = Shapes(props.renderer)
    for at, width in enumerate((0.5, 1, 4)):
        draw.line(queue, (3 + 5 * at, 4), (8 + 6 * at, 60), width=width)
    for y, outline in ((17, 0), (47, 2)):
        draw.rectangle(
            queue, (27, y - 11, 43, y + 11), outline=outline, rotation=outline * 5, color=(1, 0.5, 0, 1)
        )
        draw.circle(queue, (59, y), 11, outline=outline, color=(0.3, 1, 0.3, 0.6))
        draw.polygon(queue, [(0, -11), (10, 11), (-10, 6)], position=(83, y), outline=outline)


@partial(scene, needs=Feature.CANVASES)
def canvas(queue, props):
    """A light map over three letters: dim blue, and two lights that were added in turn."""
    lights = props.renderer.canvas(SIZE, density=0.5)
    for at, clear in ((LEFT, (0.2, 0.2, 0.5, 1)), ((60, 24), None)):
        own = RenderQueue()
        own.sprite(props.glow, at, scale=1.4, blend=Blend.ADD)
        lights.draw(own, clear=clear)
    queue.sprites(props.letter, ROW)
    queue.sprite(lights.image, (0, 0), anchor=(0, 0), blend=Blend.MULTIPLY)


@scene
def soft_edges(queue, props):
    """White on clear black, magnified over white and over the ground: no dark fringe."""
    spot = props.add(np.pad(solid((255, 255, 255), 2), ((2, 2), (2, 2), (0, 0))))
    queue.sprite(props.add(solid((255, 255, 255), 48, 64)), (24, 32))
    queue.sprite(spot, MIDDLE, scale=12, rotation=10)


@scene
def nodes(queue, props):
    """A turned parent, with a faded child that it carries and one behind it."""
    root = Node(MIDDLE, rotation=20)
    root.paint(lambda own: own.sprite(props.letter, (0, 0)))
    root.add(Node((24, 0), opacity=0.5, scale=0.75)).paint(lambda own: own.sprite(props.green, (0, 0)))
    root.add(Node((-14, 0), z=-1)).paint(lambda own: own.sprite(props.red, (0, 0)))
    root.draw(queue)


@partial(scene, needs=Feature.OFFSCREEN)
def offscreen(queue, props):
    """A letter on a glow, drawn to an image that is then used twice."""
    own = RenderQueue()
    own.sprites([props.glow, props.letter], [(18, 18), (18, 18)])
    queue.sprites(props.renderer.render_image(own, (36, 36)), [(26, 32), (70, 32)], rotation=[0, 90])
