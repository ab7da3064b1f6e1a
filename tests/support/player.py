"""Plays the real interface headless, with made-up events and a made-up clock."""

from pvz.core import KeyEvent, PointerEvent, RenderQueue, TextEvent
from pvz.game import App, World
from pvz.game.audio.system import Audio


class Player:
    def __init__(self, renderer, content, store):
        self.app = App(renderer, content, Audio(content), store)
        self.app.seed = 1
        self.queue = RenderQueue()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def match(self):
        return self.app.screens[0].match

    @property
    def world(self):
        return self.match.world

    def open(self, screen, **arguments):
        self.app.show(screen, **arguments)
        self.wait(0.5)

    def play(self, level):
        self.open("play", world=World.start(self.app.content, self.app.content.level(level), 1))

    def wait(self, seconds, frame=0.05):
        for _ in range(round(seconds / frame)):
            self.app._update(frame)

    def draw(self):
        self.queue.clear()
        self.app.draw(self.queue)
        return self.app.renderer.draw(self.queue)

    def point(self, x, y):
        self.app._handle(PointerEvent("move", (x, y)))
        self.wait(0.05)

    def click(self, x, y, button="left"):
        self.point(x, y)
        for action in ("press", "release"):
            self.app._handle(PointerEvent(action, (x, y), button))
        self.wait(0.05)

    def drag(self, start, end):
        for action, point in (("press", start), ("move", end), ("release", end)):
            self.app._handle(PointerEvent(action, point, "left"))
            self.wait(0.05)

    def sees(self, widget):
        return any(getattr(each, "id", None) == widget for each in self.screen.shown())

    def choose(self, label):
        """Click the button or setting with this label, and wait out any fade."""
        [widget] = [each for each in self.screen.shown() if getattr(each, "label", None) == label]
        self.click(*widget.on_screen())
        self.wait(0.5)

    def press(self, *keys):
        for key in keys:
            self.app._handle(KeyEvent(key, True))
            self.wait(0.05)

    def type(self, text):
        self.app._handle(TextEvent(text))
        self.wait(0.05)
