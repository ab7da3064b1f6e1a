"""Words for the sounds that warn of something, shown where each comes from."""

from pvz.core import Node, RenderQueue
from pvz.game import COLUMNS, LevelWidget, Match, Point, cell_left
from pvz.game.ui import theme

SECONDS = 2.5
MOST = 3
INK = (*theme.INK[:3], 0.8)


class Captions(LevelWidget):
    id = "captions"
    order = 47

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._shown: dict[str, tuple[Node, float]] = {}  # by their words, with when each goes

    def update(self) -> None:
        app = self.app
        for words, (node, until) in list(self._shown.items()):
            if app.now > until:
                node.remove()
                del self._shown[words]
        for event in self.match.events if app.settings.captions else ():
            words = app.audio.caption(event)
            if words and words not in self._shown and len(self._shown) < MOST:
                x, y = (
                    event.subject.position(self.world.stage) if event.subject else (cell_left(COLUMNS), 250)
                )
                self._show(words, (x, y - 130))

    def _show(self, words: str, at: Point) -> None:
        layout = self.app.layout
        half = self.kit.text.measure(words, theme.SMALL)[0] / 2 + 8
        x = min(max(at[0], half * layout.zoom), layout.safe[2] - half * layout.zoom)
        y, line = max(at[1], 100), 28 * layout.zoom
        for other in sorted(node.position[1] for node, _ in self._shown.values()):
            y = other + line if abs(other - y) < line else y
        node = self.add(Node((round(x), round(y)), scale=layout.zoom))
        node.paint(self._paint, words, half)
        self._shown[words] = node, self.app.now + SECONDS

    def _paint(self, queue: RenderQueue, words: str, half: float) -> None:
        theme.block(queue, self.kit, (-half, -13, half, 13), INK)
        theme.words(queue, self.kit, words, (0, -1), color=theme.CREAM)
