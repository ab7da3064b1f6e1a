"""A note that somebody has left."""

from collections.abc import Sequence

from pvz.core import Loading, Node, RenderQueue
from pvz.game.app.application import App
from pvz.game.ui import theme
from pvz.game.view.kit import Kit

PAPER = theme.ART / "note.svg"
SIZE, LARGEST = (500, 260), 1.4
CRAYON = (0.24, 0.2, 0.56, 1)


class Note(Node):
    """Words on a torn page, centred on `position` and as large as a `room` of a width and a height allows."""

    def __init__(self, app: App, text: str, position: Sequence[float], room: Sequence[float]) -> None:
        super().__init__(position, scale=min(room[0] / SIZE[0], room[1] / SIZE[1], LARGEST))
        self.paint(self._paint, app.close_up, text)

    @staticmethod
    def loading(app: App) -> Loading:
        """The work of loading its paper, for `art_ahead`."""
        return app.close_up.interface_art.loading(PAPER, "note")

    def _paint(self, queue: RenderQueue, kit: Kit, text: str) -> None:
        kit.picture(queue, PAPER, "note")
        theme.paragraph(queue, kit, text, (-184, 2), (366, 166), 26, CRAYON, side=0)
