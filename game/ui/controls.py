"""Buttons, switches and sliders."""

from collections.abc import Callable, Sequence
from functools import partial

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
        theme.lettering(queue, self.kit, theme.shortened(self.kit, label, 20, self.width - 36), (0, -2))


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


class Setting(Control):
    """A row of the options: a label on the left, and on the right the way to change one setting."""

    area = (-215, -22, 215, 22)
    swell = 0

    def __init__(self, app: App, label: str, name: str, y: float, tooltip: str = "") -> None:
        super().__init__(app, (0, y), self.change)
        # Its words, the field of `Settings` that it shows, and its tooltip.
        self.label, self.name, self.tooltip = label, name, tooltip

    def update(self) -> None:
        super().update()
        self.paint(self._paint, getattr(self.app.settings, self.name), self.app.pointed is self)

    def _paint(self, queue: RenderQueue, value: float, lit: bool) -> None:
        theme.words(queue, self.kit, self.label, (-200, 0), 20, theme.GREEN if lit else theme.INK, side=0)
        self.paint_value(queue, value)

    def paint_value(self, queue: RenderQueue, value: float) -> None:
        """Draw the right-hand side."""

    def change(self) -> None:
        """Called when it is activated."""


class Switch(Setting):
    """A setting that is on or off."""

    cue = "toggle"

    def paint_value(self, queue: RenderQueue, value: float) -> None:
        theme.piece(queue, self.kit, "box", (186, 0))
        if value:
            theme.piece(queue, self.kit, "tick", (186, 0))

    def change(self) -> None:
        self.app.change_settings(**{self.name: not getattr(self.app.settings, self.name)})


class Slider(Setting):
    """A setting from 0 to 1."""

    cue = "slider"
    LEFT, LENGTH = 10, 180  # where its groove starts, and how long that is

    def paint_value(self, queue: RenderQueue, value: float) -> None:
        theme.strip(queue, self.kit, "groove", self.LENGTH + 20, (self.LEFT + self.LENGTH / 2, 0))
        self.kit.picture(queue, theme.STRIPS, "sap", (self.LEFT - 2, 0), scale=(value * self.LENGTH / 100, 1))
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
        self._set(getattr(self.app.settings, self.name) + (0.1 if event.key == "right" else -0.1))
        return True

    def _set(self, value: float) -> None:
        self.app.change_settings(**{self.name: round(min(max(value, 0), 1), 2)})
        self.app.audio.play(self.cue)
