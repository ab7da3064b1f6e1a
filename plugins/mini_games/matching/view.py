"""Making moves by any device, and the marks that show them."""

import math
from pathlib import Path

from pvz.core import Node, RenderQueue
from pvz.game import CELL_WIDTH, App, LevelWidget, Match, Point, World, cell_left, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.mini_games.matching.lines import WIDTH, Cell, Cycle, block_at
from pvz.plugins.mini_games.matching.rules import Matching, Swap, Turn, matching_of

MARKS = Path(__file__).parent / "art" / "marks.svg"
HINT_AFTER = 800  # ticks without a move
NOTICE_TICKS = 350
STUCK = phrase("No move was left, so here is a fresh bed.")


class Moves(LevelWidget):
    id = "matching"
    order = 15

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Matching.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._part = matching_of(self.world)
        self._block, self._hint = self.add(Node()), self.add(Node())
        self._block.paint(self._paint_block)
        self._hint.paint(self.kit.picture, MARKS, "wheel" if self._part.turns else "exchange")
        self._hinted: list[Cycle] | None = None
        self._stuck_at = 0
        if self._part.turns:
            self.paint(self._paint_pegs)

    def _middle(self, cycle: Cycle) -> Point:
        stage = self.world.stage
        x = sum(cell_left(column) for _, column in cycle) / len(cycle)
        y = sum(stage.cell_top(*cell) for cell in cycle) / len(cycle)
        return x + CELL_WIDTH / 2, y + stage.row_height / 2

    def _corner_at(self, point: Point) -> Cell:
        """The top left cell of the block whose peg is nearest. A cell's middle gives that cell."""
        stage = self.world.stage
        row = (point[1] - stage.top) / stage.row_height - 0.5
        column = (point[0] - cell_left(0)) / CELL_WIDTH - 0.5
        return min(max(int(row), 0), stage.rows - 2), min(max(int(column), 0), WIDTH - 2)

    def tap(self, point: Point) -> bool:
        if self._part.turns:
            self.match.act(Turn(*self._corner_at(point)))
        return self._part.turns

    def grab(self, cell: Cell) -> bool:
        return not self._part.turns and cell[1] < WIDTH and bool(self.world.plants_at(*cell))

    def carry(self, start: Cell, end: Cell) -> None:
        down, across = end[0] - start[0], end[1] - start[1]
        if (
            self.app.contact and self.app.contact.dragged and abs(down) != abs(across)
        ):  # a swipe may overshoot
            longer = max(abs(down), abs(across))
            end = start[0] + int(down / longer), start[1] + int(across / longer)
        self.match.act(Swap(*start, *end))

    def update(self) -> None:
        match, part = self.match, self._part
        aiming = match.playable and self.app.device != "touch" and not match.held
        self._block.visible = part.turns and aiming and self.world.stage.cell_at(*match.aim) is not None
        if self._block.visible:
            self._block.position = self._middle(block_at(*self._corner_at(match.aim)))
        self._show_hint()
        if any(event.name == "bed_dealt" and event.data["stuck"] for event in match.events):
            match.hint, self._stuck_at = STUCK, self.world.tick
        elif match.hint == STUCK and self.world.tick > self._stuck_at + NOTICE_TICKS:
            match.hint = ""

    def _show_hint(self) -> None:
        """After a while, and sooner for a player who has yet to make a move."""
        part, hint = self._part, self._hint
        if part.unsettled or part.idle < (HINT_AFTER if part.lines else HINT_AFTER // 4) or self.world.over:
            self._hinted = None
        elif self._hinted is None:
            self._hinted = part.moves(self.world)[-1:]
        hint.visible = bool(self._hinted)
        for cycle in self._hinted or ():
            hint.position, hint.scale = self._middle(cycle), 1.05 + 0.1 * math.sin(part.idle / 16)
            hint.rotation = part.idle * 0.8 if part.turns else 90 * (cycle[1][0] - cycle[0][0])

    def _paint_block(self, queue: RenderQueue) -> None:
        self.kit.picture(queue, MARKS, "block", scale=(1, self.world.stage.row_height / 100))
        self.kit.picture(queue, MARKS, "wheel", scale=0.55)

    def _paint_pegs(self, queue: RenderQueue) -> None:
        for row in range(self.world.stage.rows - 1):
            for column in range(WIDTH - 1):
                self.kit.picture(queue, MARKS, "peg", self._middle(block_at(row, column)))


class Tally(Readout):
    id = "matching_tally"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Matching.id in world.parts

    def words(self) -> str:
        part = matching_of(self.world)
        return phrase("Lines: {made} of {goal}", made=min(part.lines, part.goal), goal=part.goal)

    def fraction(self) -> float:
        return matching_of(self.world).lines / matching_of(self.world).goal


def _paint_plants(queue: RenderQueue, app: App, places: dict[Point, str]) -> None:
    for (x, y), name in places.items():
        if kind := app.content.plants.get(name):
            theme.portrait(queue, app.kit, kind.art, (x - 19, y - 42, x + 19, y), 0.55)


def paint_swap(queue: RenderQueue, app: App) -> None:
    _paint_plants(queue, app, dict.fromkeys([(-38, 0), (0, 0), (38, 42)], "starfruit"))
    _paint_plants(queue, app, {(38, 0): "wall_nut", (-38, 42): "snow_pea", (0, 42): "puff_shroom"})
    app.kit.picture(queue, MARKS, "exchange", (38, 2), rotation=90, scale=0.55)


def paint_turn(queue: RenderQueue, app: App) -> None:
    kinds = ("peashooter", "starfruit", "wall_nut", "snow_pea")
    _paint_plants(queue, app, dict(zip([(-30, 0), (30, 0), (-30, 42), (30, 42)], kinds, strict=True)))
    app.kit.picture(queue, MARKS, "wheel", scale=0.5)
