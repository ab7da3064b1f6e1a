"""A zombie with a mechanic of its own: once it is hurt, it stops for one healing nap."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile, World, Zombie, ZombieKind, art_file


class Napper(ZombieKind):
    nap: int = 400  # ticks; it heals 1 in every other one

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "nap" and zombie.has_head and zombie.clock < self.nap:
            zombie.body = min(zombie.body + zombie.clock % 2, self.body)
        elif zombie.action == "nap":
            zombie.set_off(world)
        elif zombie.body < self.body - 100 and not zombie.memory.get("napped"):
            zombie.memory["napped"] = 1
            zombie.play("nap")
        else:
            super().tick(world, zombie)


SNOOZER = Napper(
    id="snoozer",
    name="Snoozer",
    art=art_file(__file__, "snoozer"),
    about="Five more minutes, and he will be as good as new.",
    body=400,
    points=2,
    weight=2500,
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    registry.add(SNOOZER)
    registry.add(LevelFile(Path(__file__).parent / "levels" / "snoozer_demo.toml"))
