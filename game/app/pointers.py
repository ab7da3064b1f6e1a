"""The mouse and any number of fingers: which widget each is on."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.core import PointerEvent

if TYPE_CHECKING:
    from pvz.game.app.application import App
    from pvz.game.app.widget import Point, Widget

DRAG_DISTANCE = 24  # units; a finger that taps rolls a little
LONG_PRESS = 0.5  # seconds


@dataclass(eq=False)
class Contact:
    """A finger, a pen or the mouse's left button, from its press to its release."""

    widget: Widget | None  # that it went down on
    start: Point  # where it went down
    position: Point  # where it is
    since: float  # the `App.now` of its press
    touch: bool  # it is not the mouse, so it hides what is under it
    dragged: bool = False  # it has left the place where it went down
    reading: bool = False  # it has rested on a widget to see its tooltip, so letting go is no tap


class Pointers:
    def __init__(self, app: App) -> None:
        self._app = app
        self.down: dict[int, Contact] = {}
        self._touched = False  # `App.pointer` is where a finger was, so nothing hovers there

    def forget(self) -> None:
        app = self._app
        self.down.clear()
        app.hovered = app.pressed = app.contact = None

    def update(self) -> None:
        app = self._app
        for contact in self.down.values():
            if contact.touch and not contact.dragged and contact.widget and contact.widget.tooltip:
                contact.reading = app.now > contact.since + LONG_PRESS
        if self._touched and not self.down:
            app.hovered = None
        else:
            app.hovered = self._widget_at(app.pointer)

    def handle(self, event: PointerEvent) -> None:
        app, contact = self._app, self.down.get(event.id)
        app.device = "mouse" if event.kind == "mouse" else "touch"
        app.pointer, app.keyboard, self._touched = event.position, False, app.device == "touch"
        if contact:
            contact.position = event.position
            if math.dist(contact.start, event.position) > DRAG_DISTANCE:
                contact.dragged, contact.reading = True, False
        if contact and app._next:
            contact.widget = None
        if event.action == "move" and contact:
            self._follow(contact)
            if contact.widget:
                contact.widget.drag(event.position)
        elif event.action == "release" and event.button == "left" and contact:
            self._follow(self.down.pop(event.id))
            app.pressed = None
            if contact.widget:
                contact.widget.release(event.position)
            self._follow(next(reversed(self.down.values()), None))
        elif not app._is_meant():
            return
        elif event.action == "press" and event.button == "left":
            self._press(event)
        elif event.action == "press" and event.button == "right":
            app._offer([], "escape", frozenset({"mouse"}))
        elif event.action == "scroll" and event.scroll:
            app._offer([], "pageup" if event.scroll > 0 else "pagedown")
        if app.contact and app.pressed is None:  # a widget lets go of a press by clearing `pressed`
            app.contact.widget = None

    def _press(self, event: PointerEvent) -> None:
        app, widget = self._app, self._widget_at(event.position)
        self.down.pop(event.id, None)
        if widget and not widget.multitouch and any(each.widget is widget for each in self.down.values()):
            widget = None
        self.down[event.id] = Contact(widget, event.position, event.position, app.now, event.kind != "mouse")
        self._follow(self.down[event.id])
        if widget:
            if widget.focusable:
                app.screens[-1].focus = widget
            widget.press(event.position)

    def _follow(self, contact: Contact | None) -> None:
        self._app.contact, self._app.pressed = contact, contact.widget if contact else None

    def _widget_at(self, point: Point) -> Widget | None:
        left, top, right, bottom = self._app.renderer.view
        if not (left <= point[0] < right and top <= point[1] < bottom):
            return None
        return next((widget for widget in self._app._widgets() if widget.contains(point)), None)
