"""Survival with an end: so many rounds, each closed by a flag."""

from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, ObstacleId, Whole, World, ZombieId, ZombieKind
from pvz.plugins.survival.endless import Endless

MOST_SCATTERED = 12


class Flags(Endless):
    id = "survival"
    traits = ("new_deck", "set_piece")
    settings = ("flags_to_win", "later", "scatters", "budget", *Endless.settings)

    flags_to_win: Annotated[Whole, Field(ge=1, le=100)] = 5
    count: Annotated[Whole, Field(ge=1, le=1000)] = 6
    opening: tuple[ZombieId, ...] = ("conehead",)
    later: tuple[ZombieId, ...] = ()  # what later rounds draw their other kinds from
    scatters: ObstacleId | None = None  # one more of these appears with each round

    def start(self, world: World) -> None:
        super().start(world)
        world.progress.flags = (self.count,)

    def has_zombies_to_send(self, world: World) -> bool:
        return world.progress.round + 1 < self.flags_to_win or world.progress.wave < self.count

    def _next_round(self, world: World) -> None:
        if not self.has_zombies_to_send(world):
            return
        super()._next_round(world)
        name = self.scatters or ""
        cells = [cell for cell in world.free_cells("soil") if cell[1] > COLUMNS // 2]
        room = sum(each.kind.id == name for each in world.obstacles) < MOST_SCATTERED
        if name in world.content.all("obstacle") and cells and room:
            world.effect("dirt", world.place(name, *world.rng.pick(cells)))

    def _pool(self, world: World) -> list[ZombieKind]:
        return [kind for kind in super()._pool(world) if kind.id in self.later]

    def _is_due(self, world: World, kind: ZombieKind) -> bool:
        return kind.first_wave <= world.progress.round * self.count + world.progress.wave
