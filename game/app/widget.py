"""The three things that an interface plugin can add: screens, overlays and pieces of a level's interface."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from pvz.core import KeyEvent, Layer, Loading, Node, RenderQueue

if TYPE_CHECKING:
    from pvz.game.app.actions import Side
    from pvz.game.app.application import App
    from pvz.game.app.layout import Box, Layout
    from pvz.game.app.match import Match
    from pvz.game.rules.world import World

Point = tuple[float, float]  # x and y, in units
W = TypeVar("W", bound="Widget")

_HEADINGS = {"left": -1, "right": 1, "up": -1j, "down": 1j}


class Widget(Node):
    """A node that is updated each frame and takes input. Points are given in the screen's units."""

    area: tuple[float, float, float, float] | None = None  # where the pointer hits it, about its position
    tooltip = ""  # a first line of several is its heading
    shortcut = ""  # the action that does what it does, whose key or button its tooltip names
    focusable = False  # by the arrow keys, Tab and a gamepad
    multitouch = False  # a second finger may `press` it while one is on it; `App.contact` tells them apart

    def __init__(self, app: App, position: Sequence[float] = (0, 0)) -> None:
        super().__init__(position)
        self.app, self.kit = app, app.kit  # the game, and its art
        self.widgets: list[Widget] = []  # those attached to it, back to front
        self._owner: Widget | None = None
        self._arranged: Layout | None = None

    def attach(self, child: W, under: Node | None = None) -> W:
        """Adopt a widget. It is drawn as a child of this one, or else of `under`."""
        (under or self).add(child)
        self.widgets.append(child)
        child._owner = self
        return child

    def detach(self) -> None:
        """Leave the widget that holds it."""
        self.remove()
        if self._owner:
            self._owner.widgets.remove(self)
            self._owner = None

    def shown(self) -> Iterator[Widget]:
        """The visible widgets of the subtree, front to back."""
        if self.visible:
            for child in reversed(self.widgets):
                yield from child.shown()
            yield self

    def on_screen(self) -> Point:
        """Its position, as moved and scaled by the widgets that hold it."""
        x, y = self.position
        return self._owner._outward(x, y) if self._owner else (x, y)

    def area_on_screen(self) -> Box:
        """Its `area` in the screen's units."""
        left, top, right, bottom = self.area or (0, 0, 0, 0)
        return *self._outward(left, top), *self._outward(right, bottom)

    def _outward(self, x: float, y: float) -> Point:
        across, down = self.scale if isinstance(self.scale, tuple) else (self.scale, self.scale)
        x, y = self.position[0] + x * across, self.position[1] + y * down
        return self._owner._outward(x, y) if self._owner else (x, y)

    def contains(self, point: Point) -> bool:
        """Whether the pointer hits it at a point."""
        if self.area is None:
            return False
        (x, y), (left, top, right, bottom) = self.to_local(point), self.area
        return left <= x < right and top <= y < bottom

    def arrange(self, layout: Layout) -> None:
        """Called before its first `update`, and again whenever the view changes shape."""

    def update(self) -> None:
        """Called each frame, before its children's, even while it is hidden."""

    def press(self, point: Point) -> None:
        """The left button or a finger went down on it. It then gets `drag` until `release`."""

    def drag(self, point: Point) -> None:
        """The pointer moved after a `press` on it."""

    def release(self, point: Point) -> None:
        """The button came up after a `press` on it."""

    def key(self, event: KeyEvent) -> bool:
        """A key went down; True uses it up. The right button comes as "escape" with the modifier "mouse".

        A gamepad's buttons, and keys that the player has bound, come as the keys that they stand for.
        """
        return False

    def perform(self, action: str) -> bool:
        """The key or button of the `Action` with this id went down; True uses it up."""
        return False

    def drop(self, path: Path) -> bool:
        """A file was dropped on the window, or chosen in the system's dialog; True uses it up."""
        return False

    def type(self, text: str) -> None:
        """Text was typed."""


class Screen(Widget):
    """What `App.show` and `App.push` open by its `id`. Its constructor gets their keyword arguments."""

    id: ClassVar[str]  # by which it is opened
    dialog: ClassVar[bool] = False  # the screen beneath shows, and stands still
    still = False  # nothing on it moves unless the player acts, so the game may sleep
    focus: Widget | None = None  # the widget that the keys are on

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        """What to load behind a progress bar before it is made with these arguments."""
        return Loading()

    def draw(self, queue: RenderQueue, *, layer: int = Layer.UI, z: float = 0) -> None:
        super().draw(queue, layer=layer, z=z)

    def interrupt(self) -> None:
        """The window lost the focus or was minimised, or the gamepad in use has gone."""

    def leave(self) -> None:
        """It is closing, or the game is quitting."""

    def capture(self, control: str, side: Side) -> bool:
        """It sees each of the "keys" and "buttons" first, whatever they are bound to; True uses it up."""
        return False

    def _keep_focus(self) -> None:
        """Give the focus to the first control, if none that is in sight has it."""
        shown = list(self.shown())
        if self.focus not in shown:
            in_level = any(isinstance(widget, LevelWidget) for widget in shown)  # where the lawn has the keys
            self.focus = None if in_level else next((each for each in shown[::-1] if each.focusable), None)

    def _takes_text(self) -> bool:
        return any(type(widget).type is not Widget.type for widget in self.shown())

    def _move_focus(self, event: KeyEvent) -> bool:
        """Follow Tab or an arrow key to another widget."""
        stops = [widget for widget in self.shown() if widget.focusable][::-1]
        if not stops or (event.key != "tab" and event.key not in _HEADINGS):
            return False
        if self.focus is None or self.focus not in stops:
            self.focus = stops[0]
        elif event.key == "tab":
            step = -1 if "shift" in event.modifiers else 1
            self.focus = stops[(stops.index(self.focus) + step) % len(stops)]
        else:
            here, heading = self.focus.area_on_screen(), _HEADINGS[event.key]
            ways = {stop: _way(here, stop.area_on_screen(), heading) for stop in stops}
            ahead = {stop: way for stop, way in ways.items() if way is not None}
            self.focus = min(ahead, key=ahead.__getitem__, default=self.focus)
        return True


def _way(start: Box, end: Box, heading: complex) -> float | None:
    """How far it feels from one box to another, straight ahead being nearest; None if it is not ahead."""
    (middle, half), (other, other_half) = (
        (complex(left + right, top + bottom) / 2 / heading, complex(right - left, bottom - top) / 2 / heading)
        for left, top, right, bottom in (start, end)
    )
    way = other - middle
    along = way.real - abs(half.real) - abs(other_half.real)
    aside = abs(way.imag) - abs(half.imag) - abs(other_half.imag)
    if way.real <= 4 or (along < -8 and aside > -8):  # a wider neighbour in the next row is not ahead
        return None
    return max(along, 0) + 5 * max(aside + 12, 0) + abs(way) / 10


class Overlay(Widget):
    """Lies over every screen, for as long as the game runs, and sees input first."""

    id: ClassVar[str]  # unique among overlays
    order: ClassVar[int] = 50  # higher ones are in front


class LevelWidget(Widget):
    """A piece of the interface of every level that it is `wanted` in."""

    id: ClassVar[str]  # unique among widgets
    order: ClassVar[int] = 50  # higher ones are in front, and see input first
    replaces: ClassVar[tuple[str, ...]] = ()  # the ids of widgets that are left out where it is wanted
    behind = False  # drawn under the characters and the sun
    # Where it is given room that nothing else has: among the "tools" beside the cards (up to 76 high), in the
    # "corner" with the pause button, or on a "status" line (22 high). Its origin is then that room's middle.
    # One that takes what is "spare", or is a "message" that status lines give way to, is told its `size`.
    dock: ClassVar[Literal["", "tools", "corner", "status", "spare", "message"]] = ""
    size: tuple[float, float] = (66, 66)  # the width and height of that room; it may change in play

    def __init__(self, match: Match) -> None:
        super().__init__(match.app)
        self.match, self.world = match, match.world  # the level in play, and its world

    def tap(self, point: Point) -> bool:
        """The player, with nothing in hand, chose a point of the lawn by any device; True uses it up.

        Otherwise it becomes a `Click`. Keys and gamepads give the middle of a cell.
        """
        return False

    def grab(self, cell: tuple[int, int]) -> bool:
        """Whether a drag may start from this row and column. It is asked before `tap`."""
        return False

    def carry(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """After a `grab`, the player dragged to another cell, or chose one."""

    @classmethod
    def wanted(cls, world: World) -> bool:
        """Whether a level should have it."""
        return True

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        """What to load for it behind the level's progress bar."""
        return Loading()
