"""Planting, digging and collecting, by pointer or by keys."""

import math

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import (
    CELL_WIDTH,
    COLUMNS,
    SCREEN,
    Click,
    Collect,
    Dig,
    Kind,
    LevelWidget,
    Match,
    PickupKind,
    PlantKind,
    Point,
    Sow,
    cell_left,
)
from pvz.game.ui import theme

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
AUTO_COLLECT_TICKS = 70
FLIGHT_SECONDS = 0.55


def move_at(match: Match, point: Point) -> Sow | Dig | None:
    """What a click would do with what is in hand."""
    cell = match.world.stage.cell_at(*point)
    if match.held:
        return Sow(match.held.id, *cell) if cell else None
    return Dig(*cell) if match.digging and cell else None


class Lawn(LevelWidget):
    """Takes the clicks that nothing else does, and shows what one would do."""

    id = "lawn"
    order = 0
    behind = True
    area = (0, 0, *SCREEN)  # a stray click on the house or the street leaves a card in hand

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._patch = self.add(Node())

    def update(self) -> None:
        app, stage = self.app, self.world.stage
        over_lawn = app.keyboard or app.hovered is self or app.pressed is not None
        move = move_at(self.match, self.match.aim) if over_lawn else None
        self._patch.visible = move is not None
        if move:
            x = cell_left(move.column) + CELL_WIDTH // 2
            self._patch.position = (x, stage.cell_top(move.row, move.column) + stage.row_height / 2)
            slope = (stage.ground(move.row, x + 20) - stage.ground(move.row, x - 20)) / 40
            self._patch.rotation = math.degrees(math.atan(slope))
            self._patch.paint(self._paint_patch, not self.world.refusal(move))

    def _paint_patch(self, queue: RenderQueue, allowed: bool) -> None:
        color = (1, 1, 0.85, 0.3) if allowed else (0.9, 0.15, 0.15, 0.3)
        theme.piece(queue, self.kit, "patch", color=color, scale=(1, self.world.stage.row_height / 100))

    def press(self, point: Point) -> None:
        match = self.match
        if move := move_at(match, point):
            if match.act(move) or match.digging:
                match.take_up()
        elif match.held or match.digging:
            match.take_up()
            self.app.audio.play("card_back")
        elif self.world.stage.cell_at(*point):
            match.act(Click(round(point[0]), round(point[1])))

    def key(self, event: KeyEvent) -> bool:
        match, stage = self.match, self.world.stage
        if not match.playable or (event.key not in ARROWS and event.key != "enter"):
            return False
        if event.key == "enter" and not self.app.keyboard and stage.cell_at(*self.app.pointer):
            match.cursor = stage.cell_at(*self.app.pointer)
        rows = self.world.level.rows
        row, column = match.cursor or (rows[len(rows) // 2], 0)
        down, right = ARROWS.get(event.key, (0, 0)) if match.cursor else (0, 0)
        match.cursor = min(max(row + down, 0), stage.rows - 1), min(max(column + right, 0), COLUMNS - 1)
        self.app.keyboard = True
        if event.key == "enter":
            self.press(match.aim)
        return True


class Ghost(LevelWidget):
    """The plant in hand as it would stand: on its pot or pad, and in front of any fog."""

    id = "ghost"
    order = 10

    def update(self) -> None:
        app, match, world = self.app, self.match, self.world
        free = app.keyboard or app.pressed is not None or isinstance(app.hovered, Lawn)
        move = move_at(match, match.aim) if match.held and free else None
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
    """What the player holds, and the keyboard's place on the lawn."""

    id = "hand"
    order = 70

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        half = self.world.stage.row_height / 2 - 3
        self._cursor, self._tool = self.add(Node()), self.add(Node())
        self._cursor.paint(theme.corners, self.kit, (-38, -half, 38, half))

    def update(self) -> None:
        app, match = self.app, self.match
        self._cursor.visible = bool(app.keyboard and match.cursor and match.playable)
        self._tool.visible = match.digging or bool(match.held and not app.keyboard)
        if self._cursor.visible or self._tool.visible:
            self.position = match.aim
            self._tool.paint(self._paint_tool, match.held and match.held.kind)

    def _paint_tool(self, queue: RenderQueue, kind: Kind | None) -> None:
        if kind:
            self.kit.figure(queue, kind.art, (26, 44), scale=0.56)
        else:
            theme.piece(queue, self.kit, "shovel", (20, -24))


class Pickups(LevelWidget):
    """Collects sun and coins, and flies them to the counter or the purse."""

    id = "pickups"
    order = 40

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._flights: list[tuple[float, complex, PickupKind]] = []

    def contains(self, point: Point) -> bool:
        return self.match.playable and self.world.pickup_at(*point) is not None

    def press(self, point: Point) -> None:
        if pickup := self.world.pickup_at(*point):
            self.match.act(Collect(pickup.id))

    def key(self, event: KeyEvent) -> bool:
        if event.key == "c":
            self._collect(older_than=-1)
        return event.key == "c"

    def _collect(self, older_than: int) -> None:
        for pickup in [each for each in self.world.pickups if each.age > older_than]:
            self.match.act(Collect(pickup.id))

    def update(self) -> None:
        now = self.app.now
        self._flights = [flight for flight in self._flights if now < flight[0] + FLIGHT_SECONDS]
        for event in self.match.events:
            if event.name == "collected" and event.subject and isinstance(event.subject.kind, PickupKind):
                self._flights.append(
                    (now, complex(*event.subject.position(self.world.stage)), event.subject.kind)
                )
        if self.app.settings.auto_collect:
            self._collect(older_than=AUTO_COLLECT_TICKS)
        self.paint(self._paint, now if self._flights else 0)

    def _paint(self, queue: RenderQueue, now: float) -> None:
        if not self._flights:
            return
        spent = [(now - began) / FLIGHT_SECONDS for began, _, _ in self._flights]
        sorts = ["coin" if "coin" in kind.traits else "sun" for _, _, kind in self._flights]
        goals = [complex(*self.match.counters.get(sort, self.app.layout.point(0, 0))) for sort in sorts]
        points = [
            goal + (start - goal) * (1 - part) ** 3
            for part, goal, (_, start, _) in zip(spent, goals, self._flights, strict=True)
        ]
        self.kit.puppets.draw(
            queue,
            [self.kit.clip(kind.art, "idle") for _, _, kind in self._flights],
            now,
            [(point.real, point.imag) for point in points],
            scale=[1 - 0.45 * part**3 for part in spent],
        )
