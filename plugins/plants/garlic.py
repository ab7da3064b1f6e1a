from pvz.game import Plant, PlantKind, World, Zombie, art_file


class Repellent(PlantKind):
    """One mouthful sends the biter to a neighbouring row."""

    mouthful: int = 20
    delay: int = 170

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        plant.hurt(world, self.mouthful)
        zombie.recoil(self.delay)
        world.cue("disgust", zombie)


GARLIC = Repellent(
    id="garlic",
    name="Garlic",
    art=art_file(__file__),
    about="One bite sends a zombie to the next row. Twenty times over, he only wanted a kiss.",
    traits=("repels",),
    cost=50,
    health=400,
)
