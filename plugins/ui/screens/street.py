"""The zombies that wait in the street while cards are chosen."""

from collections.abc import Sequence

from pvz.core import Loading, Node, RenderQueue
from pvz.game import App, Box, Point, Stage, Widget, ZombieKind
from pvz.game.ui import theme

KERB, FAR_SIDE = 770, 1070


class Visitor(Widget):
    def __init__(self, app: App, kind: ZombieKind, position: Point, size: float) -> None:
        super().__init__(app, position)
        self._kind, self.tooltip = kind, theme.tooltip(kind)
        self._box = (-80 * size, -150 * size, 80 * size, 0)
        self._size, self.area = size, (-32, -120 * size, 32, 0)

    def update(self) -> None:
        self.paint(self._paint, self.app.ambient + self.position[1])

    def _paint(self, queue: RenderQueue, seconds: float) -> None:
        flags, clip = theme.outfit(self._kind), (-200, self._box[1] - 12, 200, 40)  # which cuts off any cord
        theme.portrait(
            queue, self.kit, self._kind.art, self._box, self._size, seconds, flags=flags, clip=clip
        )


def _view_of_street(app: App, stage: Stage) -> Box:
    """The view, moved as far to the right as it takes to show the street, if the picture has one."""
    left, top, right, bottom = app.renderer.view
    pan = max(int(min(FAR_SIDE - app.layout.safe[2], app.kit.scenery(stage.art).bounds[2] - right)), 0)
    return left + pan, top, right + pan, bottom


class Street(Widget):
    """They stand to the right of `left`, and clear of the buttons in the view's corners."""

    def __init__(self, app: App, stage: Stage, kinds: Sequence[ZombieKind], left: float, pan: float) -> None:
        super().__init__(app)
        _, top, right, bottom = app.layout.safe
        right = min(right, min(FAR_SIDE, self.kit.scenery(stage.art).bounds[2]) - pan)
        left = max(left, KERB - pan) if right - (KERB - pan) >= 150 else left
        size, button = 1 if len(kinds) <= 6 else 0.72, 54 * app.layout.zoom
        highest, lowest = max(top + max(button, 76) + 135 * size, 160), min(bottom - button - 8, 560)
        files = (0.3, 0.7) if len(kinds) <= 6 else (0.2, 0.8, 0.5)
        for place, kind in enumerate(kinds):
            down = place / (len(kinds) - 1) if len(kinds) > 3 else (place + 0.5) / len(kinds)
            x = left + (right - left) * files[place % len(files)]
            at = round(x), round(highest + (lowest - highest) * down)
            if (cell := stage.cell_at(at[0] + pan, at[1])) and stage.terrain[cell[0]] == "water":
                self.add(Node(at, scale=size)).paint(theme.piece, self.kit, "stone")
            self.attach(Visitor(app, kind, at, size))

    @staticmethod
    def scenery_ahead(app: App, stage: Stage) -> Loading:
        return app.kit.scenery(stage.art).loading(_view_of_street(app, stage))

    @staticmethod
    def pan(app: App, stage: Stage, scenery: Node) -> float:
        """Paint the stage on a node with the street in view, and say how far that moved it to the left."""
        view = _view_of_street(app, stage)
        pan = view[0] - app.renderer.view[0]
        scenery.position = (-pan, 0)
        scenery.paint(lambda queue: app.kit.backdrop(queue, stage.art, night=stage.night, view=view))
        return pan
