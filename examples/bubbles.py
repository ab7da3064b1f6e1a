"""Pop the bubbles, with any number of fingers.

python examples/bubbles.py     # in a window
pvz web examples/bubbles.py    # in a browser, with bubbles.svg, which it names below
"""

import sys
from pathlib import Path

import numpy as np

from pvz.core import Clip, Event, PointerEvent, Program, Renderer, RenderQueue, load_image, open_mixer, run

COUNT, RATE = 40, 44_100


class Bubbles(Program):
    def __init__(self, renderer: Renderer) -> None:
        self.image = renderer.images.add(load_image(Path(__file__).with_name("bubbles.svg")), density=128)
        self.random = random = np.random.default_rng(1)
        left, top, right, bottom = renderer.view
        self.places = random.uniform((left, top), (right, bottom), (COUNT, 2))
        self.radii = random.uniform(20, 60, COUNT)
        self.colors = np.c_[random.uniform(0.4, 1, (COUNT, 3)), np.ones(COUNT)]
        self.popped, self.mixer = 0, open_mixer()
        time = np.arange(RATE // 8) / RATE
        self.pop = Clip(0.5 * np.sin(2 * np.pi * (400 + 4000 * time) * time) * np.exp(-40 * time), RATE)

    def handle(self, event: Event) -> None:
        if isinstance(event, PointerEvent) and event.action == "press":
            for index in np.flatnonzero(np.hypot(*(self.places - event.position).T) < self.radii)[-1:]:
                self.mixer.play(self.pop, speed=40 / self.radii[index])
                self.popped += 1
                self.renderer.set_title(f"{self.popped} popped")
                self.start_again(index)

    def step(self) -> None:
        self.places[:, 1] -= self.radii / 50
        for index in np.flatnonzero(self.places[:, 1] < self.renderer.view[1] - self.radii):
            self.start_again(index)
        self.mixer.update()

    def start_again(self, index: int) -> None:
        left, _, right, bottom = self.renderer.view
        self.places[index] = self.random.uniform(left, right), bottom + self.radii[index]

    def draw(self, queue: RenderQueue) -> None:
        queue.sprites(self.image, self.places, scale=self.radii, color=self.colors)

    def close(self) -> None:
        self.mixer.close()


if __name__ == "__main__":
    headless = "--headless" in sys.argv
    run(Bubbles, (800, 600), fit="expand", needs=(), headless=headless, frames=60 if headless else None)
