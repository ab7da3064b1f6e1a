"""The mallet, with a gong for those who never miss."""

from typing import Annotated

from pydantic import Field

from pvz.core import RenderQueue
from pvz.game import (
    TICKS_PER_SECOND,
    App,
    Damage,
    Depth,
    Event,
    Match,
    Noise,
    Part,
    Sound,
    Tone,
    Whole,
    World,
    art_file,
    phrase,
)
from pvz.game.ui import Readout, theme

KNOCK = Damage(spills=False)
GONG = art_file(__file__, "gong")
GONG_AT = (160, 200)  # clear of the graves
GONG_SECONDS = 1.1


class Streak(Part):
    """So many blows in a row strike every zombie on the lawn. A swing at nothing starts the count again."""

    id = "streak"
    settings = ("blows", "damage")
    listens = ("swing", "hit")
    order = 45  # its `click` comes after the mallet's

    blows: Annotated[Whole, Field(ge=2, le=1000)] = 12
    damage: Annotated[Whole, Field(ge=1, le=100_000)] = 900

    count: int = 0
    landed: bool = False  # the last swing

    def hear(self, world: World, event: Event) -> None:
        self.landed = event.name == "hit"

    def click(self, world: World, x: int, y: int) -> None:
        if self.count and not self.landed:
            world.cue("streak_lost")
        self.count = (self.count + 1) % self.blows if self.landed else 0
        if self.landed and not self.count:
            world.cue("gong", shake=8)
            for zombie in world.attackers():
                zombie.hit(world, self.damage, KNOCK)
                world.effect("bonk", zombie, dy=-100 + zombie.rising)


class Count(Readout):
    """The blows so far, and the gong as it rings."""

    id = "streak"
    order = 30

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Streak.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._rung = -GONG_SECONDS
        self.kit.load(GONG)
        match.view.painters.append(self._paint_gong)

    def update(self) -> None:
        super().update()
        for event in self.match.events:
            if event.name == "gong":
                self._rung = event.tick / TICKS_PER_SECOND

    def _paint_gong(self, queue: RenderQueue, now: float) -> None:
        if 0 <= now - self._rung < GONG_SECONDS:
            self.kit.figure(queue, GONG, GONG_AT, now - self._rung, z=Depth.OVERHEAD)

    @property
    def _streak(self) -> Streak:
        part = self.world.parts[Streak.id]
        assert isinstance(part, Streak)
        return part

    def words(self) -> str:
        return phrase("Gong: {count} of {blows}", count=self._streak.count, blows=self._streak.blows)

    def fraction(self) -> float:
        return self._streak.count / self._streak.blows


def _paint_picture(queue: RenderQueue, app: App) -> None:
    app.kit.figure(queue, app.content.zombies["buckethead"].art, (-18, 42), scale=0.55)
    theme.piece(queue, app.kit, "mallet", (26, -12), rotation=-50, scale=0.55)


CONTENT = (
    Streak,
    Sound(
        "gong",
        "gong",
        (
            Tone((196, 190), 2.4, decay=3, overtones=(1.48, 2.02, 2.76, 3.6, 5.1)),
            Noise((2400, 900), 1.2, 0.2),
        ),
        -15,
        vary=0,
        echo=0.3,
    ),
    Sound("streak_lost", "streak_lost", (Tone((330, 300, 190), 0.3, decay=2, overtones=(3,)),), -26),
)
UI = (Count,)
PICTURES = {"mini-15": _paint_picture}
