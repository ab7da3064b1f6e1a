from pvz.game import World, Zombie, art_file
from pvz.plugins.zombies.jumper import Jumper


class Rider(Jumper):
    """Runs to the water, and rides through it."""

    ride_speed: float = 0.9

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        riding = zombie.has("gear") and zombie.immersion
        return ("ride", (self.ride_speed, self.ride_speed)) if riding else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action in ("run", "ride") and zombie.action != self.pace(zombie)[0]:
            zombie.set_off(world)
        super().tick(world, zombie)


DOLPHIN_RIDER = Rider(
    id="dolphin_rider",
    name="Dolphin Rider",
    art=art_file(__file__),
    about="Races through the water and leaps the first plant, then paddles. His steed is inflatable.",
    traits=("jumps",),
    body=500,
    gear="dolphin",
    run_speed=0.42,
    glides=("ride",),
    points=3,
    first_wave=10,
    weight=1500,
    terrain=("water",),
)
