"""A siege: build at leisure, and ring a bell for each round."""

from pvz.core import Node, RenderQueue
from pvz.game import Action, App, Depth, LevelWidget, Match, Notes, Point, Sound, World, art_file, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.mini_games.siege.rules import Ring, Siege, siege_of

BELL = art_file(__file__, "bell")
KERB = 778  # the x at which the next round's newcomers wait
NOTICE_TICKS = 600


class Bell(LevelWidget):
    """Starts a round. Until then, the kinds that are new in it stand at the kerb."""

    id = "siege_bell"
    order = 22
    dock, size = "tools", (62, 66)
    area = (-31, -33, 31, 33)
    tooltip = phrase("Bell: starts the next round")
    shortcut = "ring_bell"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Siege.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._siege, self._notice = siege_of(self.world), ""
        self.paint(theme.piece, self.kit, "holder")
        self._bell = self.add(Node((0, 6)))
        match.view.painters.append(self._paint_newcomers)

    def press(self, point: Point) -> None:
        self.match.act(Ring())

    def perform(self, action: str) -> bool:
        if action == self.shortcut:
            self.match.act(Ring())
        return action == self.shortcut

    def update(self) -> None:
        match, siege = self.match, self._siege
        self._bell.opacity = 1 if siege.building else 0.3
        self._bell.paint(self.kit.figure, BELL, (0, 0), siege.waited / 100 if siege.building else 0)
        if any(event.name == "round_held" for event in match.events):
            self._notice = phrase("Held! Mend things with {sun} more sun, then ring the bell.", sun=siege.pay)
            match.hint = self._notice
        elif match.hint == self._notice and (siege.waited > NOTICE_TICKS or not siege.building):
            match.hint = ""

    def _paint_newcomers(self, queue: RenderQueue, now: float) -> None:
        world, number = self.world, self.world.progress.round
        if not self._siege.building:
            return
        met, rows = self._siege.cast(world, number - 1) if number else (), list(world.level.rows[::-1])
        for kind in (world.content.zombies.get(name) for name in world.progress.coming if name not in met):
            if kind and rows:
                row = next((row for row in rows if world.terrain[row] == kind.terrain[0]), rows[0])
                rows.remove(row)
                at, z = (KERB, world.stage.ground(row, KERB)), row * Depth.ROW + Depth.ZOMBIE
                self.kit.figure(queue, kind.art, at, now + row, flags=theme.outfit(kind), z=z)


class Round(Readout):
    id = "siege_round"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Siege.id in world.parts

    def words(self) -> str:
        siege, number, key = siege_of(self.world), self.world.progress.round + 1, self.app.hint(Bell.shortcut)
        self.color = theme.GOLD if siege.building else theme.CREAM
        if not siege.building:
            return phrase("Round {number} of {rounds}", number=number, rounds=siege.rounds)
        if key:
            return phrase("Ring the bell ({key}) for round {number}", key=key, number=number)
        return phrase("Ring the bell for round {number}", number=number)


def _paint_picture(queue: RenderQueue, app: App) -> None:
    for name, box in (("melon_pult", (-56, -30, 0, 40)), ("tall_nut", (-12, -30, 30, 40))):
        if kind := app.content.plants.get(name):
            theme.portrait(queue, app.kit, kind.art, box, 0.65)
    app.kit.figure(queue, BELL, (40, -14), scale=0.8)


CONTENT = (
    Siege,
    Ring,
    Sound("siege_bell", "bell_rung", (Notes("bell", "A5 E5 A5 E5 A5 - - -", 0.12),), -17, vary=0, echo=0.3),
    Sound(
        "siege_held",
        "round_held",
        (Notes("brass", "G4 C5 E5 - C5 E5+G5 - - -", 0.11),),
        -19,
        vary=0,
        echo=0.25,
    ),
)
UI = (Bell, Round, Action(Bell.shortcut, phrase("Ring the bell"), ("l",), ("left_trigger",), "level/siege"))
PICTURES = {"mini-16": _paint_picture}
