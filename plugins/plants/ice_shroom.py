from pvz.game import Bomb, Plant, Range, World, art_file


class Freezer(Bomb):
    """Stops every zombie on the board, and leaves them chilled. It puts out all that is `blazing`."""

    freeze: Range = (400, 600)
    freeze_if_cold: Range = (300, 400)
    freeze_in_water: Range = (300, 300)
    chill: int = 2000

    def explode(self, world: World, plant: Plant) -> None:
        world.effect(self.effect, plant, dy=-35, shake=self.shake)
        for zombie in world.attackers():
            if zombie.immersion:
                ticks = self.freeze_in_water
            else:
                ticks = self.freeze_if_cold if zombie.chilled or zombie.frozen else self.freeze
            zombie.freeze(world.rng.between(*ticks))
            zombie.chill(self.chill)
            if zombie.frozen:
                zombie.hit(world, self.damage)
        for shot in tuple(world.projectiles):
            if "blazing" in shot.kind.traits:
                world.effect("poof", shot)
                world.remove(shot)


ICE_SHROOM = Freezer(
    id="ice_shroom",
    name="Ice-shroom",
    art=art_file(__file__),
    about="Freezes every zombie for about five seconds, then slows them. Just one shake of the globe.",
    traits=("nocturnal", "frosty"),
    cost=75,
    damage=20,
    radius=800,
    rows=5,
    effect="frost_wave",
    shake=2,
)
