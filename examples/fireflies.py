"""Fireflies over a lake at dusk: the engine without the game. They gather round the pointer.

python examples/fireflies.py [--headless] [--frames N] [--out F.png] [--backend NAME]
"""

import argparse

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pvz.core import (
    Art,
    Blend,
    Event,
    KeyEvent,
    Layer,
    PointerEvent,
    Program,
    Renderer,
    RenderQueue,
    Text,
    run,
)

WIDTH, HEIGHT, SHORE = 800, 600, 400
FLIES, REEDS, STARS = 700, 170, 160


def white(opacity: NDArray[np.float64]) -> NDArray[np.uint8]:
    """A shape, to be tinted when it is drawn."""
    return np.dstack([np.full((*opacity.shape, 3), 255), opacity.clip(0, 1) * 255]).astype(np.uint8)


def with_opacity(color: tuple[float, float, float], opacity: ArrayLike) -> NDArray[np.float64]:
    return np.column_stack(np.broadcast_arrays(*color, opacity))


class Lake(Program):
    def __init__(self, renderer: Renderer, out: str | None) -> None:
        renderer.set_title("Fireflies")
        self.now, self.out = 0.0, out
        add, random = renderer.images.add, np.random.default_rng(3)
        y, x = np.mgrid[-1:1:128j, -1:1:128j]
        self.glow = add(white(np.exp(-9 * np.hypot(x, y)) * 1.8 * (1 - np.hypot(x, y))), density=2)
        self.moon = add(white((0.9 - np.hypot(x, y)) * 40), density=2)
        self.reed = add(white((np.sqrt(y + 1) / 1.6 - abs(x)) * 3))
        stops = [
            (12, 14, 48, 255),
            (52, 42, 104, 255),
            (196, 104, 116, 255),
            (74, 54, 104, 255),
            (8, 14, 40, 255),
        ]
        sky = [
            np.interp(np.arange(HEIGHT), (0, 200, SHORE - 30, SHORE + 50, HEIGHT), each)
            for each in zip(*stops, strict=True)
        ]
        self.sky = add(np.transpose(sky)[:, None].astype(np.uint8))
        y, x = np.mgrid[120:0:-1, :WIDTH]
        self.hills = [
            add(white(tall * (0.62 + 0.26 * np.sin(x / wide + tall) + 0.1 * np.sin(x / wide * 2.7)) - y))
            for tall, wide in ((110, 110), (56, 70))
        ]
        self.stars = random.uniform((0, 0), (WIDTH, 260), (STARS, 2))
        self.reeds = np.c_[random.uniform(-10, WIDTH + 10, REEDS), np.full(REEDS, HEIGHT + 8)]
        self.reed_heights = random.uniform(0.25, 0.7, REEDS) + (
            (self.reeds[:, 0] - 400) / 400
        ) ** 2 * random.uniform(0, 1.2, REEDS)
        self.homes = random.normal((400, 390), (240, 70), (FLIES, 2))
        self.flies = self.homes.copy()
        self.phases, self.paces = random.uniform(0, 7, (FLIES, 2)), random.uniform(0.3, 1.1, (FLIES, 2))
        self.lure: tuple[float, float] | None = None
        self.art = Art(renderer.images)
        self.text = Text(self.art)

    def handle(self, event: Event) -> None:
        match event:
            case KeyEvent("escape"):
                self.quit()
            case PointerEvent(position=position):
                self.lure = position

    def update(self, seconds: float) -> None:
        self.now += seconds
        self.art.rescale(self.renderer.scale)
        goals = self.homes if self.lure is None else self.lure + (self.homes - (400, 390)) * (0.25, 0.7)
        self.flies += (goals - self.flies) * seconds * self.paces

    def close(self) -> None:
        if self.out:
            from PIL import Image

            Image.fromarray(self.renderer.read_pixels()).save(self.out)

    def draw(self, queue: RenderQueue) -> None:
        now, back = self.now, Layer.BACKGROUND
        queue.sprite(self.sky, (0, 0), anchor=(0, 0), scale=(WIDTH, 1), layer=back)
        twinkle = 0.6 + 0.3 * np.sin(now * 2 + self.phases[:STARS, 0])
        queue.sprites(self.glow, self.stars, scale=0.2, color=with_opacity((1, 1, 1), twinkle), layer=back)
        queue.sprite(self.glow, (610, 130), scale=9, color=(1, 0.9, 0.8, 0.5), blend=Blend.ADD, layer=back)
        queue.sprite(self.moon, (610, 130), color=(1, 0.96, 0.84, 1), layer=back)
        for hill, tint in zip(self.hills, ((0.24, 0.17, 0.36), (0.1, 0.09, 0.22)), strict=True):
            for flip, opacity in ((1, 1), (-0.6, 0.55)):  # the hill, then its reflection
                queue.sprite(
                    hill, (0, SHORE), anchor=(0, 1), scale=(1, flip), color=(*tint, opacity), layer=back
                )
        depths = np.linspace(20, 190, 26)
        ripples = np.c_[610 + np.sin(now * 1.3 + depths) * depths / 9, SHORE + depths]
        queue.sprites(self.glow, ripples, scale=[(4, 0.22)], color=(1, 0.9, 0.7, 0.45), blend=Blend.ADD)

        # Whole arrays go in, so no Python runs for each firefly.
        places = self.flies + np.sin(now * self.paces + self.phases) * (46, 26)
        light = with_opacity((0.8, 1, 0.3), np.sin(now * 1.5 * self.paces[:, 0] + self.phases[:, 1]) ** 8)
        queue.sprites(self.glow, places, scale=self.paces[:, 1], color=light, blend=Blend.ADD)

        sway = 7 * np.sin(now * 1.1 + self.reeds[:, 0] / 90) + 4 * self.phases[:REEDS, 0] - 14
        sizes = np.c_[np.full(REEDS, 0.07), self.reed_heights]
        queue.sprites(
            self.reed, self.reeds, anchor=(0.5, 1), rotation=sway, scale=sizes, color=(0.01, 0.04, 0.08, 1)
        )
        self.text.draw(queue, "Move the pointer, and they follow", (20, 16), color=(1, 1, 1, 0.55))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--headless", action="store_true", help="draw without a window, 60 frames by default")
    parser.add_argument("--frames", type=int, help="stop after this many")
    parser.add_argument("--out", help="save the last frame")
    parser.add_argument("--backend", default="auto")
    options = parser.parse_args()
    run(
        lambda renderer: Lake(renderer, options.out),
        (WIDTH, HEIGHT),
        frames=options.frames or (60 if options.headless else None),
        backend=options.backend,
        headless=options.headless,
        needs=(),
    )


if __name__ == "__main__":
    main()
