"""Plays the real interface headless, with made-up events and a made-up clock."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self

from pvz.core import (
    Event,
    FrameStats,
    GamepadEvent,
    KeyEvent,
    PointerEvent,
    Renderer,
    RenderQueue,
    TextEvent,
    open_renderer,
)
from pvz.game.app.application import App
from pvz.game.app.match import Match
from pvz.game.app.widget import Point, Screen
from pvz.game.audio.system import Audio
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.world import World
from pvz.game.scenes import SCREEN
from pvz.game.storage import Store
from pvz.game.testing.game import _installed

MOMENT = 0.05  # seconds between two things that the player does


class Player:
    """Someone at the game, with no display or sound. `with Player() as player:` starts at the title.

    What is not given is made: a headless renderer, the installed content, and an empty data folder.
    """

    def __init__(
        self, renderer: Renderer | None = None, content: Catalogue | None = None, store: Store | None = None
    ) -> None:
        self._own = own = ExitStack()
        content = content or _installed()
        renderer = renderer or own.enter_context(open_renderer(SCREEN, headless=True, needs=()))
        store = store or own.enter_context(Store(Path(own.enter_context(TemporaryDirectory()))))
        self.app = App(renderer, content, Audio(content), store)  # the game that is played
        self.app.seed, self.app.languages._system = 1, []  # alike on every machine
        self.app.languages._choose()
        self.queue = RenderQueue()  # as `draw` last filled it

    def __enter__(self) -> Self:
        self.open("title")
        return self

    def __exit__(self, *_: object) -> None:
        with self._own:
            self.app._close()

    @property
    def screen(self) -> Screen:
        """The screen or dialog in front."""
        return self.app.screens[-1]

    @property
    def match(self) -> Match:
        """The level in play."""
        match: Match = vars(self.app.screens[0])["match"]
        return match

    @property
    def world(self) -> World:
        """The world of the level in play."""
        return self.match.world

    def open(self, screen: str, **arguments: Any) -> None:
        """Show a screen, and wait out the fade."""
        self.app.show(screen, **arguments)
        self.wait(0.5)

    def play(self, level: str | Path) -> None:
        """Go straight into a level, by its id or file."""
        self.open("play", world=World.start(self.app.content, self.app.content.level(level), 1))

    def wait(self, seconds: float, frame: float = MOMENT) -> None:
        """Let time pass, in frames of `frame` seconds."""
        for _ in range(round(seconds / frame)):
            self.app._update(frame)

    def draw(self) -> FrameStats:
        """Draw the screen. `app.renderer.read_pixels()` then has it."""
        self.queue.clear()
        self.app.draw(self.queue)
        return self.app.renderer.draw(self.queue)

    def point(self, x: float, y: float) -> None:
        """Move the mouse."""
        self.send(PointerEvent("move", (x, y)))

    def click(self, x: float, y: float, button: Literal["left", "right"] = "left") -> None:
        """Move the mouse, and press and release a button."""
        self.point(x, y)
        self.send(PointerEvent("press", (x, y), button), PointerEvent("release", (x, y), button))

    def drag(self, start: Point, end: Point) -> None:
        """Press the left button at one point, and release it at another."""
        for event in (
            PointerEvent("press", start, "left"),
            PointerEvent("move", end, "left"),
            PointerEvent("release", end, "left"),
        ):
            self.send(event)

    def sees(self, widget: str) -> bool:
        """Whether the widget with this id is visible."""
        return any(getattr(each, "id", None) == widget for each in self.screen.shown())

    def choose(self, label: str) -> None:
        """Click the button or setting with this label, and wait out any fade."""
        found = [each for each in self.screen.shown() if getattr(each, "label", None) == label]
        if len(found) != 1:
            raise AssertionError(f"the screen {self.screen.id!r} has {len(found)} widgets labelled {label!r}")
        self.click(*found[0].on_screen())
        self.wait(0.5)

    def press(self, *keys: str) -> None:
        """Press each of these keys in turn."""
        for key in keys:
            self.send(KeyEvent(key, True), KeyEvent(key, False))

    def pad(self, *buttons: str) -> None:
        """Press each of these buttons of a gamepad in turn. A trigger counts as one."""
        for button in buttons:
            if button.endswith("trigger"):
                self.send(GamepadEvent("move", 0, button, 1), GamepadEvent("move", 0, button, 0))
            else:
                self.send(GamepadEvent("press", 0, button, 1), GamepadEvent("release", 0, button, 0))

    def perform(self, *actions: str, gamepad: bool = False) -> None:
        """Press the key, or the button, that each of these actions is bound to."""
        for name in actions:
            bound = self.app.bindings.of(
                self.app.content.find("action", name), "buttons" if gamepad else "keys"
            )
            (self.pad if gamepad else self.press)(bound[0])

    def steer_to(self, row: int, column: int, gamepad: bool = False) -> None:
        """Bring the cursor to a cell, by the arrow keys or a gamepad."""
        if not (self.app.keyboard and self.match.cursor) or self.screen.focus:
            self.perform("left", gamepad=gamepad)
        at_row, at_column = self.match.cursor or (row, column)
        rows = ["down"] * (row - at_row) + ["up"] * (at_row - row)
        columns = ["right"] * (column - at_column) + ["left"] * (at_column - column)
        self.perform(*rows, *columns, gamepad=gamepad)

    def touch(self, action: Literal["press", "move", "release"], at: Point, finger: int = 1) -> None:
        """Put one of several fingers down, slide it, or lift it."""
        self.send(PointerEvent(action, at, "left", id=finger, kind="touch"))

    def tap(self, x: float, y: float) -> None:
        """Put a finger down and lift it."""
        self.touch("press", (x, y))
        self.touch("release", (x, y))

    def swipe(self, start: Point, end: Point) -> None:
        """Put a finger down at one point, and lift it at another."""
        self.touch("press", start)
        self.touch("move", end)
        self.touch("release", end)

    def send(self, *events: Event) -> None:
        """Give the game any events, all in one frame."""
        for event in events:
            self.app._handle(event)
        self.wait(MOMENT)

    def type(self, text: str) -> None:
        """Type text."""
        self.send(TextEvent(text))
