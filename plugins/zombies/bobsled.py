from typing import Annotated

from pvz.game import COLUMNS, Bounds, Item, World, Zombie, ZombieKind, art_file, column_at


class SledTeam(ZombieKind):
    """The first of the team has the sled as its helmet, and brings on the others. Off the ice, all walk."""

    team: Annotated[int, Bounds(most=1000)] = 4
    spacing: int = 50
    ride_speed: float = 0.6
    scrape: int = 6  # damage to the sled for each tick off the ice

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.memory["riding"] = 1
        if "leader" in zombie.memory:
            zombie.helmet = 0
            zombie.flag("armoured", False)
            return
        zombie.flag("leader")
        for place in range(1, min(self.team, world.room + 1)):
            world.spawn(self.id, zombie.row, zombie.x + place * self.spacing, leader=zombie.id)

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return (
            ("ride", (self.ride_speed, self.ride_speed)) if zombie.memory["riding"] else super().pace(zombie)
        )

    def tick(self, world: World, zombie: Zombie) -> None:
        if not zombie.memory["riding"]:
            super().tick(world, zombie)
            return
        leader = world.zombie(zombie.memory.get("leader", zombie.id))
        if not (leader and leader.helmet):
            self.item_lost(world, zombie, "helmet")
            return
        if leader is zombie and zombie.food(world):
            zombie.wound(world, zombie.helmet)
        elif leader is zombie and not _is_icy(world, zombie.row, column_at(zombie.x + zombie.anchor)):
            zombie.wound(world, min(self.scrape, zombie.helmet))
        zombie.walk(world)

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        zombie.memory["riding"] = 0
        zombie.set_off(world)

    def feels_cold(self, zombie: Zombie) -> bool:
        return not zombie.memory["riding"] and super().feels_cold(zombie)

    def suits_row(self, world: World, row: int) -> bool:
        return _is_icy(world, row, COLUMNS - 1)


def _is_icy(world: World, row: int, column: int) -> bool:
    return world.obstacle_with("icy", row, min(column, COLUMNS - 1)) is not None


BOBSLED = SledTeam(
    id="bobsled",
    name="Bobsled Team",
    art=art_file(__file__),
    about="Four of them race a bath down a trail of ice, and walk from where it ends. Nobody is steering.",
    helmet=300,
    points=3,
    first_wave=10,
    weight=2000,
    stand_ins=("basic",) * 4,
)
