"""The analyser in the running game: its keys, and when it repaints."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pvz.core import KeyEvent, PvzError, RenderQueue
from pvz.game import SCREEN, App, Overlay, Point
from pvz.plugins.analyser import display
from pvz.plugins.analyser.pen import Pen
from pvz.plugins.analyser.views import VIEWS, View

REPAINT_SECONDS = 0.25  # between them the display costs one draw, and its figures can be read
NEWS_SECONDS = 6
BLANKING = frozenset({"null", "no_draws", "scissor"})  # these leave an earlier frame in the window

T = TypeVar("T")


class Analyser(Overlay):
    """It adds nothing to the game's queue: all that it shows goes through `diagnostics.annotate`."""

    id = "analyser"
    order = 100

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._renderer, self._diagnostics = app.renderer, app.renderer.diagnostics
        self._view: View | None = None  # while the display is shown
        self._has_controls = self._wants_capture = False
        self._chosen = next(iter(self._diagnostics.OPTIMISATIONS))
        self._repaint_at = self._news_until = 0.0
        self._news = ""

    def key(self, event: KeyEvent) -> bool:
        step = -1 if "shift" in event.modifiers else 1
        actions: dict[str, Callable[[], None]] = {
            "f2": self._toggle_controls,
            "f4": lambda: self._next_backend(step),
            "f5": lambda: self._show(_after(VIEWS, type(self._view), step)),
            "f6": lambda: self._next_override(step),
            "f7": lambda: self._choose(_after(list(self._diagnostics.OPTIMISATIONS), self._chosen, step)),
            "f8": self._switch_chosen,
        }
        if event.modifiers - {"shift"} or event.key not in ("f3", "f12", *actions):
            return False  # Alt+F4 is not ours
        if event.key == "f12":
            self._wants_capture = True
        elif event.key == "f3" and self._view:
            self._hide()
        else:
            if not self._view:
                self._show(View)
            if event.key in actions:
                actions[event.key]()
        self._repaint_at = 0
        return True

    def contains(self, point: Point) -> bool:
        return bool(self._view and self._has_controls and self._switch_at(point))

    def press(self, point: Point) -> None:
        if name := self._switch_at(point):
            self._choose(name)
            self._switch_chosen()

    def update(self) -> None:
        if self._wants_capture:
            self._wants_capture = False
            with self._diagnostics.span("analyser"):
                self._capture()
        if self._view:
            self.app.wake()
            if self._view.traces or self.app.now >= self._repaint_at:
                self._repaint_at = self.app.now + REPAINT_SECONDS
                with self._diagnostics.span("analyser"):
                    self._repaint(self._view)

    @cached_property
    def _pen(self) -> Pen:
        return Pen(self._renderer)

    def _repaint(self, view: View) -> None:
        pen = self._pen
        pen.begin()
        if self._renderer.overrides & BLANKING:
            pen.box(0, 0, *SCREEN, (0, 0, 0, 1))
        view.paint(self.app.now)
        display.figures(pen, self._renderer)
        if self._has_controls:
            display.controls(pen, self._renderer, view.name, self._chosen)
        if self.app.now < self._news_until:
            pen.caption(self._news, display.LEFT + display.WIDTH + 12, display.TOP)
        self._diagnostics.annotate(pen.queue)

    def _say(self, news: str) -> None:
        """A view may hide the game's own notices."""
        if self._view:
            self._news, self._news_until = news[:400], self.app.now + NEWS_SECONDS
        else:
            self.app.notices.append(news)

    def _show(self, view: type[View]) -> None:
        if self._view:
            self._view.release()
        self._view = view(self._pen, self._renderer)
        self._diagnostics.watch(trace=view.traces)

    def _hide(self) -> None:
        """Overrides go too: without the display, nothing would explain their picture."""
        if self._renderer.overrides:
            self._switch(overrides=())
        self._show(View)
        self._view = None
        self._diagnostics.watch(False)

    def _toggle_controls(self) -> None:
        self._has_controls = not self._has_controls

    def _choose(self, optimisation: str) -> None:
        self._chosen, self._has_controls = optimisation, True

    def _switch_at(self, point: Point) -> str | None:
        for number, name in enumerate(self._diagnostics.OPTIMISATIONS):
            x, y = display.switch_place(number)
            if 0 <= point[0] - x < display.MIDDLE - display.INNER and 0 <= point[1] - y < display.LINE:
                return name
        return None

    def _switch_chosen(self) -> None:
        self._has_controls = True
        self._switch(off=self._renderer.off ^ {self._chosen})

    def _next_backend(self, step: int) -> None:
        names, name = list(self.app.content.all("backend")), self._renderer.backend
        while (name := _after(names, name, step)) != self._renderer.backend and not self._switch(
            backend=name
        ):
            pass

    def _next_override(self, step: int) -> None:
        now = next(iter(self._renderer.overrides), "")
        self._switch(overrides=_after(["", *reversed(list(self._diagnostics.OVERRIDES))], now, step))

    def _switch(self, **changes: Any) -> bool:
        try:
            self._renderer.switch(**changes)
        except PvzError as error:
            self._say(str(error))
            return False
        self._diagnostics.samples.clear()
        self._repaint_at = 0
        if self._view:
            self._show(type(self._view))
        return True

    def _capture(self) -> None:
        """This overlay is updated last, so the queue is that of the frame about to be shown."""
        app, queue = self.app, RenderQueue()
        folder, stamp = (
            (app.store.folder if app.store else Path()) / "captures",
            time.strftime("%Y%m%d-%H%M%S"),
        )
        app.draw(queue)
        try:
            folder.mkdir(exist_ok=True)
            path = next(path for n in count(1) if not (path := folder / f"{stamp}-{n}.html").exists())
            self._diagnostics.capture(queue, f"{app.screens[-1].id} screen").save(path)
        except (OSError, PvzError, ImportError) as error:  # a report needs Pillow, which a browser lacks
            self._say(f"The capture was not saved: {error}")
        else:
            self._say(f"Captured to {path}")


def _after(choices: Sequence[T], current: object, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
