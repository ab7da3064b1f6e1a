"""Buttons, and the rows of the options."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from pvz.core import KeyEvent, RenderQueue
from pvz.game.app.application import App
from pvz.game.app.widget import Point, Widget
from pvz.game.ui import theme
from pvz.game.words import phrase


class Control(Widget):
    """Anything that swells under the pointer, and acts on a click, or on Enter while it has the focus."""

    focusable = True
    cue = "click"  # the sound of activating it
    swell = 0.06  # by how much it grows under the pointer

    def __init__(self, app: App, position: Sequence[float], action: Callable[[], object]) -> None:
        super().__init__(app, position)
        self.action = action  # called when it is activated
        self._size = 1.0
        self._was_hovered = False

    @property
    def focused(self) -> bool:
        """Whether the keys are on it."""
        return self.app.screens[-1].focus is self

    def update(self) -> None:
        app = self.app
        hovered = app.hovered is self
        if hovered and not self._was_hovered:
            app.audio.play("hover")
        self._was_hovered = hovered
        goal = 1 - self.swell if app.pressed is self else 1 + self.swell if app.pointed is self else 1
        self.scale = self._size = theme.approach(self._size, goal, app.elapsed, 22)

    def release(self, point: Point) -> None:
        self.scale = max(self._size, 1)  # or a press near the edge would shrink out from under the pointer
        if self.contains(point) and not (self.app.contact and self.app.contact.reading):
            self.activate()

    def key(self, event: KeyEvent) -> bool:
        if self.focused and event.key in ("enter", "space"):
            self.activate()
            return True
        return False

    def activate(self) -> None:
        """Do what a click does."""
        self.app.audio.play(self.cue)
        self.action()


class Button(Control):
    """A plank. The `main` one of a screen is green."""

    def __init__(
        self,
        app: App,
        label: str,
        position: Sequence[float],
        action: Callable[[], object],
        width: float = 220,
        main: bool = False,
    ) -> None:
        super().__init__(app, position, action)
        self.label, self.width, self.main = label, width, main  # its words and width, and whether it is green
        self.area = (-width / 2, -22, width / 2, 22)
        self._repaint()

    def update(self) -> None:
        super().update()
        self._repaint()

    def _repaint(self) -> None:
        self.paint(self._paint, self.label, self.main, self.app.hovered is self)

    def _paint(self, queue: RenderQueue, label: str, main: bool, lit: bool) -> None:
        theme.strip(queue, self.kit, "green" if main else "plank", self.width, flash=0.1 * lit)
        theme.label(queue, self.kit, label, (0, -2), self.width - 32, 20, theme.CREAM, outlined=True)


class ActionButton(Button):
    """A plank that does an `Action`, and shows its label and its key or button."""

    def __init__(
        self, app: App, action: str, position: Sequence[float], width: float = 160, main: bool = False
    ) -> None:
        label = app.content.find("action", action).label
        super().__init__(app, label, position, partial(app.perform, action), width, main)
        self.shortcut = action

    def _repaint(self) -> None:
        hint = self.app.hint(self.shortcut)
        shown = phrase("{action} ({key})", action=self.label, key=hint) if hint else self.label
        self.paint(self._paint, shown, self.main, self.app.hovered is self)


class IconButton(Control):
    """A round button with one of the theme's pieces on it."""

    area = (-22, -22, 22, 22)
    swell = 0.1

    def __init__(
        self, app: App, icon: str, position: Sequence[float], action: Callable[[], object], tooltip: str = ""
    ) -> None:
        super().__init__(app, position, action)
        self.icon, self.tooltip = icon, tooltip  # the piece that it shows, and its tooltip
        self.light(False)

    def light(self, on: bool) -> None:
        """Show it as on or off."""
        self.paint(self._paint, on)

    def _paint(self, queue: RenderQueue, on: bool) -> None:
        theme.piece(
            queue, self.kit, "round", color=(0.55, 1, 0.6, 1) if on else (1, 1, 1, 1), flash=0.15 * on
        )
        theme.piece(queue, self.kit, self.icon)
        if on:
            theme.piece(queue, self.kit, "tick", (12, 12), scale=0.55)


class Setting(Control):
    """A row of the options: a label on the left, and on the right the way to change one setting.

    `name` is a field of `Settings`, or a plugin's own such as "weather.rain", kept in `settings.of_plugins`.
    """

    area = (-215, -22, 215, 22)
    swell = 0
    room = 360  # for the label

    def __init__(
        self, app: App, label: str, name: str, y: float = 0, tooltip: str = "", default: Any = 0
    ) -> None:
        super().__init__(app, (0, y), self.change)
        # Its words, the name of its setting, its tooltip, and what a plugin's own is until it is changed.
        self.label, self.name, self.tooltip, self.default = label, name, tooltip, default

    @property
    def value(self) -> Any:
        """What the setting is now."""
        if "." not in self.name:
            return getattr(self.app.settings, self.name)
        value = self.app.settings.of_plugins.get(self.name, self.default)
        return value if isinstance(value, str) == isinstance(self.default, str) else self.default

    def store(self, value: object) -> None:
        """Change the setting."""
        if "." in self.name:
            self.app.change_settings(of_plugins=self.app.settings.of_plugins | {self.name: value})
        else:
            self.app.change_settings(**{self.name: value})

    def update(self) -> None:
        super().update()
        self.paint(self._paint, self.value, self.app.pointed is self)

    def _paint(self, queue: RenderQueue, value: Any, lit: bool) -> None:
        size = 20 if self.kit.text.measure(self.label, 20)[0] <= self.room else theme.SMALL
        color = theme.GREEN if lit else theme.INK
        theme.words(queue, self.kit, self.label, (-200, 0), size, color, side=0, width=self.room)
        self.paint_value(queue, value)

    def paint_value(self, queue: RenderQueue, value: Any) -> None:
        """Draw the right-hand side."""

    def change(self) -> None:
        """Called when it is activated."""


class Choice(Setting):
    """A setting that steps through some values. `choices` gives each its words; the first is the default."""

    cue = "toggle"
    room = 190

    def __init__(
        self, app: App, label: str, name: str, choices: Mapping[Any, str], tooltip: str = ""
    ) -> None:
        super().__init__(app, label, name, 0, tooltip, next(iter(choices)))
        self._choices = choices

    def describe(self, value: object) -> str:
        """The words for a value."""
        return self._choices.get(value, str(value))

    def choose(self, value: object) -> bool:
        """Put a value into effect. False has the next one tried."""
        self.store(value)
        return True

    def paint_value(self, queue: RenderQueue, value: object) -> None:
        theme.strip(queue, self.kit, "slip", 200, (100, 0))
        theme.words(
            queue, self.kit, theme.shortened(self.kit, self.describe(value), theme.SMALL, 160), (90, -1)
        )
        theme.piece(queue, self.kit, "next", (182, 0), scale=0.8, color=theme.GOLD)

    def change(self) -> None:
        values = list(self._choices)
        after = values.index(self.value) + 1 if self.value in values else 0
        any(map(self.choose, values[after:] + values[:after]))


class Switch(Setting):
    """A setting that is on or off."""

    cue = "toggle"

    def paint_value(self, queue: RenderQueue, value: Any) -> None:
        theme.piece(queue, self.kit, "box", (186, 0))
        if value:
            theme.piece(queue, self.kit, "tick", (186, 0))

    def change(self) -> None:
        self.store(not self.value)


class Slider(Setting):
    """A setting from 0 to 1."""

    cue = "slider"
    room = 190
    LEFT, LENGTH = 10, 180  # where its groove starts, and how long that is

    def paint_value(self, queue: RenderQueue, value: float) -> None:
        theme.groove(queue, self.kit, self.LEFT, self.LENGTH, value * self.LENGTH)
        theme.piece(queue, self.kit, "knob", (self.LEFT + value * self.LENGTH, 0))

    def press(self, point: Point) -> None:
        if self.to_local(point)[0] < self.LEFT - 15:
            self.app.pressed = None
        else:
            self.drag(point)

    def drag(self, point: Point) -> None:
        self._set((self.to_local(point)[0] - self.LEFT) / self.LENGTH)

    def key(self, event: KeyEvent) -> bool:
        if not (self.focused and event.key in ("left", "right")):
            return False
        self._set(self.value + (0.1 if event.key == "right" else -0.1))
        return True

    def _set(self, value: float) -> None:
        self.store(round(min(max(value, 0), 1), 2))
        self.app.audio.play(self.cue)
