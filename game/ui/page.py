"""A full screen of menu that is laid out afresh for each shape of view."""

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game.app.application import App
from pvz.game.app.layout import Layout
from pvz.game.app.widget import Widget
from pvz.game.ui import theme
from pvz.game.ui.anchor import Anchor
from pvz.game.ui.backdrop import Backdrop
from pvz.game.ui.controls import Button
from pvz.game.words import phrase

BACK_WIDTH = 124


class Page(Backdrop):
    """Subclasses `build` on `sheet`, whose origin is the middle of the safe view."""

    HEADER = 56  # the height that `header` takes

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.sheet: Widget = self.attach(Anchor(app))  # holds what `build` made; magnified on a small screen

    def build(self, width: float, height: float) -> None:
        """Fill the empty `sheet`, which has this much room: at least 660 by 360."""

    def back(self) -> None:
        """What Escape and the header's button do."""
        self.app.show("title")

    def header(self, heading: str = "", width: float = 290) -> None:
        """In `build`, put a way back at the top left and any heading beside it."""
        across, down = self.app.layout.size
        at = round(BACK_WIDTH / 2 + 8 - across / 2), round(28 - down / 2)
        self.sheet.attach(Button(self.app, phrase("Back"), at, self.back, BACK_WIDTH)).cue = "back"
        if heading:
            self.sheet.add(Node((0, at[1]))).paint(self._paint_heading, heading, width)

    def _paint_heading(self, queue: RenderQueue, heading: str, width: float) -> None:
        theme.strip(queue, self.kit, "plank", width)
        theme.label(queue, self.kit, heading, (0, -2), width - 40, 26, theme.GOLD, outlined=True)

    def arrange(self, layout: Layout) -> None:
        before = self._stops()
        self.sheet.detach()
        self.sheet, focus = self.attach(Anchor(self.app)), self.focus
        self.build(*layout.size)
        if focus in before and len(stops := self._stops()) == len(before):
            self.focus = stops[before.index(focus)]

    def _stops(self) -> list[Widget]:
        return [widget for widget in self.sheet.shown() if widget.focusable]

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape":
            self.app.audio.play("back")
            self.back()
        return event.key == "escape"
