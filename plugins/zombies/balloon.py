from typing import Annotated

from pvz.game import Bounds, Item, World, Zombie, ZombieKind, art_file

FALL_CLIP = 80


class Flier(ZombieKind):
    """Floats over everything until its balloon is popped, and cannot swim."""

    flying_speed: Annotated[tuple[float, float], Bounds()] = (0.23, 0.37)

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.stance = "flying"
        zombie.flag("balloon")

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return ("fly", self.flying_speed) if zombie.balloon else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.balloon:
            zombie.walk(world)
        elif zombie.action != "fall":
            super().tick(world, zombie)
        elif zombie.clock >= FALL_CLIP:
            zombie.stance = "ground"
            zombie.set_off(world)

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        world.effect("pop", zombie, dy=-170)
        zombie.flag("balloon", False)
        zombie.stance = "leaping"
        zombie.play("fall")
        if world.terrain[zombie.row] == "water":
            world.effect("splash", zombie)
            zombie.kill(world, "vanishes")


BALLOON = Flier(
    id="balloon",
    name="Balloonist",
    art=art_file(__file__),
    about="Floats over plants, peas and mowers until a thorn or a gust ends it. Left the party early.",
    traits=("flies",),
    balloon=20,
    glides=("fly",),
    points=2,
    first_wave=10,
    weight=2000,
    terrain=("soil", "roof", "water"),
)
