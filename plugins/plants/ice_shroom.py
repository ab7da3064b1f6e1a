from pvz.game import Bomb, Damage, Plant, World, art_file

FROST = Damage(reaches=("ground", "leaping", "flying", "diving"))


class Freezer(Bomb):
    """Stops every zombie on the board, and leaves them chilled."""

    freeze: tuple[int, int] = (400, 600)
    freeze_if_cold: tuple[int, int] = (300, 400)
    freeze_in_water: tuple[int, int] = (300, 300)
    chill: int = 2000

    def explode(self, world: World, plant: Plant) -> None:
        world.effect(self.effect, plant, dy=-35, shake=self.shake)
        for zombie in [zombie for lane in world.lanes for zombie in lane if zombie.stance in FROST.reaches]:
            if world.terrain[zombie.row] == "water":
                ticks = self.freeze_in_water
            else:
                ticks = self.freeze_if_cold if zombie.chilled or zombie.frozen else self.freeze
            zombie.freeze(world.rng.between(*ticks))
            zombie.chill(self.chill)
            zombie.hit(world, self.damage, FROST)


ICE_SHROOM = Freezer(
    id="ice_shroom",
    name="Ice-shroom",
    art=art_file(__file__),
    about="Freezes every zombie for about five seconds, then slows them. Just one shake of the globe.",
    traits=("nocturnal",),
    cost=75,
    damage=20,
    radius=800,
    rows=5,
    effect="frost_wave",
    shake=2,
)
