from typing import Annotated

from pydantic import Field

from pvz.game import Click, Damage, Input, Obstacle, Part, Ticks, Whole, World, Zombie

KNOCK = Damage(spills=False)
KNOCK_DAMAGE = 900
# A click within this much of a zombie's chest lands on it.
REACH_X, REACH_Y = 48, 70
HASTE = 3
REST = 450  # ticks between waves
FEWEST_GRAVES = 5
SUN_PERCENT = 12


def _chest(world: World, zombie: Zombie) -> tuple[int, int]:
    x = zombie.x + zombie.anchor
    return x, world.stage.ground(zombie.row, x) - 55


def _graves(world: World) -> list[Obstacle]:
    return [obstacle for obstacle in world.obstacles if obstacle.kind.id == "grave"]


def _draw_kind(world: World, percent_done: int) -> str:
    """The level's first kind is the common one; dearer kinds come later and more rarely."""
    common, *others = world.content.coming(world.level) or [world.content.zombies["basic"]]
    weights = {kind.id: max(percent_done - 12 * kind.points, 0) // max(kind.points, 1) for kind in others}
    return world.rng.weighted({common.id: 100, **weights})


class Mallet(Part):
    """Zombies hurry out of the graves in small groups, and the player knocks them down by hand."""

    id = "mallet"
    settings = ("waves", "first")
    replaces = ("ambush",)
    order = 40

    waves: Annotated[Whole, Field(ge=1, le=1000)] = 8
    first: Ticks = 400

    countdown: int = 0
    groups: int = 0  # that this wave has yet to send

    def start(self, world: World) -> None:
        self.countdown = self.first
        world.progress.waves, world.progress.flags = self.waves, (self.waves,)

    def has_zombies_to_send(self, world: World) -> bool:
        return world.progress.wave < self.waves or self.groups > 0

    def tick(self, world: World) -> None:
        if not self.has_zombies_to_send(world):
            return
        self.countdown -= 1
        if self.countdown > 0:
            return
        if not self.groups:
            self._begin_wave(world)
        self.groups -= 1
        percent_done = 100 * world.progress.wave // self.waves
        self.countdown = world.rng.between(150, 230) - percent_done // 2 if self.groups else REST
        graves = dict.fromkeys(_graves(world), 1)
        is_finale = not self.has_zombies_to_send(world)
        size = len(graves) if is_finale else world.rng.between(1, 1 + percent_done // 40)
        if not graves:
            row = world.rng.weighted(dict.fromkeys(world.level.rows, 1))
            world.spawn(_draw_kind(world, percent_done), row).speed *= HASTE
        for _ in range(min(size, len(graves))):
            grave = world.rng.weighted(graves)
            del graves[grave]
            world.raise_in(_draw_kind(world, percent_done), grave.row, grave.column).speed *= HASTE

    def _begin_wave(self, world: World) -> None:
        world.progress.wave += 1
        is_last = world.progress.wave == self.waves
        world.emit("wave", number=world.progress.wave, flag=is_last)
        if is_last:
            world.cue("final_wave")
        self.groups = min(6 + world.progress.wave, 15)
        for _ in range(max(FEWEST_GRAVES - len(_graves(world)), world.progress.wave % 2 == 0)):
            if free := {cell: 1 for cell in world.free_cells("soil") if cell[1] >= 3}:
                world.effect("dirt", world.place("grave", *world.rng.weighted(free)))

    def click(self, world: World, x: int, y: int) -> None:
        def distance(zombie: Zombie) -> int:
            chest_x, chest_y = _chest(world, zombie)
            return max(abs(chest_x - x) * REACH_Y, abs(chest_y - y) * REACH_X)

        world.cue("swing", x=x, y=y)
        zombie = min(world.attackers(), key=distance, default=None)
        if zombie and distance(zombie) <= REACH_X * REACH_Y:
            zombie.hit(world, KNOCK_DAMAGE, KNOCK)
            world.effect("bonk", zombie, dy=-100 + zombie.rising)
            if zombie.gone and world.rng.chance(SUN_PERCENT):
                for _ in range(3):
                    world.toss("sun", 25, zombie)
                    world.emit("sun", value=25, source=self.id)

    def advice(self, world: World) -> Input | None:
        risen = [zombie for zombie in world.attackers() if zombie.risen > 0.5]
        return Click(*_chest(world, min(risen, key=lambda zombie: zombie.x))) if risen else None
