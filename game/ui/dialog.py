"""A notice board that opens over another screen."""

from collections.abc import Callable

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game.app.application import App
from pvz.game.app.layout import Layout
from pvz.game.app.widget import Screen, Widget
from pvz.game.ui import theme
from pvz.game.ui.controls import Button

HEADROOM = 24  # by which the heading stands above the board


class Dialog(Screen):
    """Subclasses put their widgets on `board`, whose origin is the middle of the view.

    One of up to 650 by 336 is magnified in full on a phone; a larger one only as far as it fits.
    """

    dialog = True
    still = True

    def __init__(self, app: App, heading: str, height: float, width: float = theme.PANEL_WIDTH) -> None:
        super().__init__(app)
        self._opened, self._extent, self._zoom = app.now, (width, height + HEADROOM), 1.0
        self.paint(theme.veil, self.kit, (0.1, 0.05, 0.16, 0.55))
        self.board = self.attach(Widget(app, (theme.CENTRE[0], theme.CENTRE[1] + 10)))  # holds its widgets
        self.board.paint(self._paint_board, heading, height, width)

    def arrange(self, layout: Layout) -> None:
        fits = (room / needed for room, needed in zip(layout.size, self._extent, strict=True))
        self._zoom, (x, y) = layout.zoom * min(1, *fits), layout.point(0.5, 0.5)
        self.board.position = (x, y + round(HEADROOM / 2 * self._zoom))

    def _paint_board(self, queue: RenderQueue, heading: str, height: float, width: float) -> None:
        theme.panel(queue, self.kit, height, width)
        theme.strip(
            queue, self.kit, "plank", min(self.kit.text.measure(heading, 26)[0] + 80, width), (0, -height / 2)
        )
        theme.label(queue, self.kit, heading, (0, -height / 2 - 2), width - 80, 26, theme.GOLD, outlined=True)

    def button(
        self,
        label: str,
        x: float,
        y: float,
        action: Callable[[], object],
        main: bool = False,
        width: float = 210,
    ) -> Button:
        """Put a button on the board. The `main` one has the focus."""
        button = self.board.attach(Button(self.app, label, (x, y), action, width, main))
        if main:
            self.focus = button
        return button

    def say(self, text: str, x: float, y: float, width: float = 430, height: float = 100) -> None:
        """Put a paragraph on the board."""
        self.board.add(Node()).paint(theme.paragraph, self.kit, text, (x, y), (width, height), 20)

    def update(self) -> None:
        grown = 1 if self.app.gentle else theme.pop(self.app.now - self._opened, 0.22)
        self.board.scale = self._zoom * (0.9 + 0.1 * grown)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape":
            self.app.audio.play("back")
            self.cancel()
        return event.key == "escape"

    def cancel(self) -> None:
        """What Escape does."""
        self.app.pop()
