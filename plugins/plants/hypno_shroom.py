from pvz.game import Plant, PlantKind, World, Zombie, art_file


class Hypnotist(PlantKind):
    """The first bite finishes it, and turns the biter round."""

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        plant.hurt(world, plant.health)
        zombie.hypnotise(world)
        world.effect("hypnosis", zombie, dy=-90)


HYPNO_SHROOM = Hypnotist(
    id="hypno_shroom",
    name="Hypno-shroom",
    art=art_file(__file__),
    about="Whoever bites it turns round and fights for you. It does not take much: they are already asleep.",
    traits=("nocturnal", "bait"),
    cost=75,
    recharge=3000,
)
