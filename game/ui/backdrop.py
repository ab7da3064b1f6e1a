"""What the full-screen menus share."""

from pvz.core import Layer, Node, RenderQueue
from pvz.game.app.application import App
from pvz.game.app.widget import Screen


class Backdrop(Screen):
    """A screen whose `scenery` is drawn in the background layer."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery = Node()  # a node for what lies behind all else

    def repaint(self) -> None:
        super().repaint()
        self.scenery.repaint()

    def draw(self, queue: RenderQueue, *, layer: int = Layer.UI, z: float = 0) -> None:
        self.scenery.draw(queue, layer=Layer.BACKGROUND)
        super().draw(queue, layer=layer, z=z)
