"""The last zombie again, stronger, and now his ball can be batted back."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from pvz.core import RenderQueue
from pvz.game import (
    Click,
    Depth,
    Event,
    Input,
    LevelWidget,
    Match,
    Noise,
    Part,
    Projectile,
    ProjectileKind,
    Sound,
    Tone,
    Whole,
    World,
    Zombie,
    art_file,
    column_at,
    fine,
    phrase,
)

RING = Path(__file__).parent / "art" / "ring.svg"
IN_PLAY = 600  # a ball can be struck once it is left of this x
BASELINE = 660  # where it reaches him
BALL_HEIGHT = 48
REACH = 75  # of a click from the ball's middle
HINT = phrase("Tap the ball to bat it back!")


class Volley(ProjectileKind):
    """A ball in a rally. Its picture faces left, so a `direction` of -1 is on its way back to him."""

    speed: float = 0.7
    gain: float = 0.45  # in speed, with each of his returns
    struck_speed: float = 6

    def tick(self, world: World, shot: Projectile) -> None:
        shot.y += max(min(-BALL_HEIGHT - shot.y, 6), -6)
        if shot.direction < 0:
            shot.move(fine(self.struck_speed))
            return
        shot.move(-fine(self.speed + self.gain * shot.memory.get("returns", 0)))
        world.crush(shot.row, column_at(shot.x - 20), shot)
        if shot.x < -60:
            world.remove(shot)


VOLLEYS = {
    "blazing": Volley(
        id="fire_volley", name="Fire ball", art=art_file(__file__, "fire_volley"), traits=("blazing",)
    ),
    "icy": Volley(id="ice_volley", name="Ice ball", art=art_file(__file__, "ice_volley"), traits=("icy",)),
}


def _volley_for(shot: Projectile) -> Volley | None:
    return next((VOLLEYS[trait] for trait in shot.kind.traits if trait in VOLLEYS), None)


def _coming(world: World) -> list[Projectile]:
    """The balls that can be struck now."""
    return [
        shot for shot in world.projectiles if shot.x < IN_PLAY and shot.direction > 0 and _volley_for(shot)
    ]


class Rally(Part):
    """He sends a batted ball back, faster and in any row, until he misses one."""

    id = "rally"
    settings = ("health", "returns", "damage")
    listens = ("spawned",)

    health: Annotated[Whole, Field(ge=1, le=1000)] = 150  # percent of his usual
    returns: Annotated[Whole, Field(ge=0, le=10)] = 2  # that he makes before he misses
    damage: Annotated[Whole, Field(ge=0, le=1_000_000)] = 6000  # of the ball that he misses

    def brings(self, world: World) -> tuple[str, ...]:
        return tuple(kind.id for kind in VOLLEYS.values())

    def hear(self, world: World, event: Event) -> None:
        if isinstance(zombie := event.subject, Zombie) and "wide" in zombie.kind.traits:
            zombie.vigour, zombie.body = self.health, max(zombie.body * self.health // 100, 1)

    def click(self, world: World, x: int, y: int) -> None:
        for shot in _coming(world):
            middle = shot.x, world.stage.ground(shot.row, shot.x) + shot.y
            if (middle[0] - x) ** 2 + (middle[1] - y) ** 2 <= REACH**2 and (kind := _volley_for(shot)):
                shot.kind, shot.direction = world.content.kind(Volley, kind.id), -1
                world.cue("batted", shot)
                world.effect("bonk", shot, dx=-35)

    def tick(self, world: World) -> None:
        for shot in tuple(world.projectiles):
            if shot.direction < 0 and shot.x >= BASELINE and isinstance(shot.kind, Volley):
                self._reach_him(world, shot)

    def _reach_him(self, world: World, shot: Projectile) -> None:
        made = shot.memory.get("returns", 0)
        if made < self.returns:
            row = world.rng.pick([row for row in world.level.rows if row != shot.row] or [shot.row])
            world.effect("bonk", shot, dx=35)
            shot.y += (shot.row - row) * world.stage.row_height
            shot.row, shot.direction, shot.memory["returns"] = row, 1, made + 1
            world.cue("batted", shot)
            return
        world.effect("blast", shot, dx=50, shake=12)
        world.remove(shot)
        for zombie in [each for each in world.lanes[shot.row] if "wide" in each.kind.traits]:
            zombie.hit(world, self.damage)

    def advice(self, world: World) -> Input | None:
        return next((Click(*map(int, shot.position(world.stage))) for shot in _coming(world)), None)


class Rings(LevelWidget):
    """Marks the ball while it can be struck, and says so until the player has."""

    id = "rally_rings"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Rally.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._knows = False
        self.kit.picture(RenderQueue(), RING, "ring")
        match.view.painters.append(self._paint)

    def update(self) -> None:
        match = self.match
        self._knows = self._knows or any(event.name == "batted" for event in match.events)
        if not self._knows and _coming(self.world):
            match.hint = HINT
        elif match.hint == HINT:
            match.hint = ""

    def _paint(self, queue: RenderQueue, now: float) -> None:
        for shot in _coming(self.world):
            at = shot.position(self.world.stage)
            self.kit.picture(queue, RING, "ring", at, rotation=now * 90, z=Depth.OVERHEAD)


CONTENT = (
    Rally,
    *VOLLEYS.values(),
    Sound(
        "batted",
        "batted",
        (Tone((620, 300, 260), 0.14, overtones=(2.3,)), Noise(2200, 0.04, 0.7)),
        -17,
        vary=2,
    ),
)
UI = (Rings,)
