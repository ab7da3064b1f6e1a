"""Planting, digging, tapping and dragging on the lawn, by any device."""

import math

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import (
    CELL_WIDTH,
    COLUMNS,
    SCREEN,
    Click,
    Contact,
    Dig,
    LevelWidget,
    Match,
    Point,
    Sow,
    Stage,
    cell_left,
)
from pvz.game.ui import theme

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
ALLOWED, BARRED = (1, 1, 0.85), (0.9, 0.15, 0.15)


def middle_of(stage: Stage, row: int, column: int) -> Point:
    return cell_left(column) + CELL_WIDTH // 2, stage.cell_top(row, column) + stage.row_height / 2


def move_at(match: Match, point: Point) -> Sow | Dig | None:
    """What a click would do with what is in hand."""
    cell = match.world.stage.cell_at(*point)
    if match.held:
        return Sow(match.held.id, *cell) if cell else None
    return Dig(*cell) if match.digging and cell else None


def is_aiming(match: Match) -> bool:
    """Whether `match.aim` is a place that the player means, and not where a finger last lifted."""
    app, carrier = match.app, match.carrier
    if app.device == "touch":
        return carrier in app.contacts and bool(
            carrier and (carrier.dragged or isinstance(carrier.widget, Lawn))
        )
    return app.keyboard or isinstance(app.hovered, Lawn) or app.pressed is not None


def move_in_view(match: Match) -> Sow | Dig | None:
    return move_at(match, match.aim) if is_aiming(match) else None


def use_hand(match: Match, point: Point) -> bool:
    """Plant or dig there, and say whether that is on the lawn. A card that is refused stays in hand."""
    move = move_at(match, point)
    if move and (match.act(move) or match.digging):
        match.take_up()
    return move is not None


def put_down(match: Match) -> None:
    match.take_up()
    match.app.audio.play("card_back")


class Lawn(LevelWidget):
    """Takes the presses that nothing else does, and shows what one would do.

    The mouse acts as its button goes down. A finger acts as it lifts, so that it can slide to the right cell.
    """

    id = "lawn"
    order = 0
    behind = multitouch = True
    area = (0, 0, *SCREEN)  # a stray click on the house or the street leaves a card in hand

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._patches = self.add(Node())
        self._grabber: LevelWidget | None = None
        self._grabbed_by: Contact | None = None

    def update(self) -> None:
        app, match = self.app, self.match
        if not app.keyboard:
            app.screens[0].focus = None  # or Enter would press the button that was last clicked
        elif not match.cursor:
            match.cursor = self._first_cell()
        move = move_in_view(match)
        self._patches.visible = move is not None
        if move:
            allowed = not self.world.refusal(move)
            self._patches.paint(self._paint_target, move.row, move.column, allowed, app.device == "touch")

    def _paint_target(self, queue: RenderQueue, row: int, column: int, allowed: bool, hidden: bool) -> None:
        """A finger hides its cell, so the whole row and column are lit to show which that is."""
        stage, cells = self.world.stage, [(row, column)]
        color = (*(ALLOWED if allowed else BARRED), 0.42 if hidden else 0.3)
        if hidden:
            cells = [(row, each) for each in range(COLUMNS)] + [(each, column) for each in range(stage.rows)]
        for cell in cells:
            x, y = middle_of(stage, *cell)
            slope = (stage.ground(cell[0], int(x) + 20) - stage.ground(cell[0], int(x) - 20)) / 40
            turn, scale = math.atan(slope), (1, stage.row_height / 100)
            theme.piece(
                queue, self.kit, "patch", (x, y), color=color, scale=scale, rotation=math.degrees(turn)
            )

    def press(self, point: Point) -> None:
        match, contact = self.match, self.app.contact
        if not (contact and contact.touch):
            self._choose(point)
        elif is_aiming(match):
            return  # another finger is planting, so this one only sweeps up sun
        elif match.held or match.digging or match.grabbed:
            match.carrier = contact
        else:
            self._grab(point)

    def release(self, point: Point) -> None:
        match, contact = self.match, self.app.contact
        if not contact:
            return
        if contact is match.carrier:
            # What is grabbed and let go in one cell waits for the next to be chosen.
            if not (contact is self._grabbed_by and self.world.stage.cell_at(*point) == match.grabbed):
                self._choose(point)
        elif contact.touch and not (contact.dragged or match.held or match.digging or match.grabbed):
            self._choose(point)

    def _choose(self, point: Point) -> None:
        match, cell = self.match, self.world.stage.cell_at(*point)
        if not match.playable:
            return
        if match.held or match.digging:
            if not use_hand(match, point):
                put_down(match)
        elif (start := match.grabbed) and self._grabber:
            if cell and cell != start:
                match.take_up()
                self._grabber.carry(start, cell)
            else:
                put_down(match)
        elif cell and not self._grab(point) and not any(each.tap(point) for each in self._others()):
            match.act(Click(round(point[0]), round(point[1])))

    def _grab(self, point: Point) -> bool:
        match, cell = self.match, self.world.stage.cell_at(*point)
        takers = (each for each in self._others() if cell and match.playable and each.grab(cell))
        self._grabber = next(takers, None)
        if self._grabber:
            match.grabbed, match.carrier, self._grabbed_by = cell, self.app.contact, self.app.contact
            self.app.audio.play("card")
        return self._grabber is not None

    def _others(self) -> list[LevelWidget]:
        return [widget for widget in self.app.screens[0].shown() if isinstance(widget, LevelWidget)]

    def _first_cell(self) -> tuple[int, int]:
        rows = self.world.level.rows
        return rows[len(rows) // 2], 0

    def key(self, event: KeyEvent) -> bool:
        app, match, stage = self.app, self.match, self.world.stage
        if not match.playable or (event.key not in ARROWS and event.key != "enter"):
            return False
        if event.key == "enter" and not app.keyboard and (pointed := stage.cell_at(*app.pointer)):
            match.cursor = pointed
        row, column = match.cursor or self._first_cell()
        down, right = ARROWS.get(event.key, (0, 0)) if match.cursor and not app.screens[0].focus else (0, 0)
        match.cursor = min(max(row + down, 0), stage.rows - 1), min(max(column + right, 0), COLUMNS - 1)
        app.keyboard, app.screens[0].focus = True, None
        if event.key == "enter":
            self._choose(match.aim)
        return True
