"""Shows what the player holds, and where it would go."""

from functools import partial

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import CELL_WIDTH, Card, LevelWidget, Match, PlantKind, Sow, cell_left
from pvz.game.ui import theme
from pvz.plugins.ui.level.lawn import is_aiming, middle_of, move_in_view, put_down

FINGER = 58  # how far above a finger what it carries is shown, before the interface's zoom


class Ghost(LevelWidget):
    """The plant in hand as it would stand: on its pot or pad, and in front of any fog."""

    id = "ghost"
    order = 10

    def update(self) -> None:
        match, world = self.match, self.world
        move = move_in_view(match) if match.held else None
        self.visible = move is not None and not world.refusal(move)
        if self.visible and match.held and isinstance(move, Sow):
            kind, column, lift = match.held.kind, move.column, 0
            if isinstance(kind, PlantKind):
                column = move.left_end(world, kind)
                under = [plant.kind for plant in world.plants_at(move.row, column)]
                kind, hosts = world.content.fuse(kind, under)
                lift = max((each.lift for each in under if each not in hosts), default=0)
            x = cell_left(column) + CELL_WIDTH // 2
            self.position, self.opacity = (x, world.stage.ground(move.row, x) - lift), 0.55
            self.paint(self.kit.figure, kind.art, (0, 0), 0, "idle", theme.outfit(kind))


class Hand(LevelWidget):
    """What the player holds, the cursor of the keys, and the cell that a drag started from."""

    id = "hand"
    order = 70

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        half = self.world.stage.row_height / 2 - 3
        self._cursor, self._grabbed, self._tool, self._barred = (self.add(Node()) for _ in range(4))
        for node in (self._cursor, self._grabbed):
            node.paint(theme.corners, self.kit, (-38, -half, 38, half), 1.5)
        self._grabbed.scale = 0.8
        self._barred.paint(partial(theme.piece, color=theme.RED, scale=1.7), self.kit, "cross")

    def update(self) -> None:
        app, match, stage = self.app, self.match, self.world.stage
        (x, y), touch, aiming = match.aim, app.device == "touch", is_aiming(match)
        steered = app.keyboard and match.cursor and not app.screens[0].focus
        cell = stage.cell_at(x, y) if steered or (aiming and (touch or match.grabbed)) else None
        for node, place in ((self._cursor, cell), (self._grabbed, match.grabbed)):
            node.visible = place is not None and match.playable
            if place:
                node.position = middle_of(stage, *place)
        move = move_in_view(match)
        barred = bool(move and self.world.refusal(move))
        ghost_is_enough = app.keyboard and not barred
        self._tool.visible = (match.digging or bool(match.held and not ghost_is_enough)) and (
            aiming or not touch
        )
        if self._tool.visible:
            self._tool.position = (x, y - FINGER * app.layout.zoom) if touch else (x, y)
            self._tool.paint(self._paint_tool, match.held, touch)
        self._barred.visible = barred  # so that colour is not the only sign
        if move and barred:
            self._barred.position = self._tool.position if touch else middle_of(stage, move.row, move.column)

    def _paint_tool(self, queue: RenderQueue, card: Card | None, touch: bool) -> None:
        if card and touch:
            theme.seed_card(
                queue, self.kit, card.kind, None if card.single_use else card.cost, bool(card.via)
            )
        elif card:
            self.kit.figure(queue, card.kind.art, (26, 44), scale=0.56)
        else:
            theme.piece(queue, self.kit, "shovel", (20, -24))

    def key(self, event: KeyEvent) -> bool:
        match, screen = self.match, self.app.screens[0]
        if event.key == "escape" and (match.held or match.digging or match.grabbed):
            put_down(match)
        elif event.key == "escape" and screen.focus:
            screen.focus = None
        else:
            return False
        return True
