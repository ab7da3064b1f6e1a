"""Keeps widgets at an edge of the view, whatever its shape."""

from pvz.game.app.application import App
from pvz.game.app.layout import Layout
from pvz.game.app.widget import Widget


class Anchor(Widget):
    """Stays at a point of the safe view, and magnifies what is attached to it on a small screen.

    `across` and `down` are fractions: `Anchor(app, 1, 1)` is the bottom right corner.
    """

    def __init__(self, app: App, across: float = 0.5, down: float = 0.5) -> None:
        super().__init__(app)
        self._fractions = across, down
        Anchor.arrange(self, app.layout)

    def arrange(self, layout: Layout) -> None:
        self.position, self.scale = layout.point(*self._fractions), layout.zoom
