from pvz.game import World, Zombie, art_file
from pvz.plugins.zombies.jumper import Jumper


class Bouncer(Jumper):
    """Jumps every plant for as long as it has its gear."""

    gather: int = 98  # ticks of bouncing on the spot before each jump, which keep its mean speed

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.stance = "raised"

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        gait, speed = super().pace(zombie)
        return "bounce" if zombie.has("gear") else gait, speed

    def tick(self, world: World, zombie: Zombie) -> None:
        if not zombie.has("gear") or zombie.action == "vault":
            super().tick(world, zombie)
        elif not zombie.has_head:
            zombie.lose(world, "gear")
        elif not zombie.plant_within(world, self.take_off):
            zombie.walk(world)
        elif zombie.timer < self.gather:
            zombie.timer += 1
        elif self.jump(world, zombie):
            zombie.timer = 0
        else:
            zombie.walk(world)


POGO = Bouncer(
    id="pogo",
    name="Pogo",
    art=art_file(__file__),
    about="Bounces over every plant until a Tall-nut or a magnet stops her. Was told not to jump on the bed.",
    traits=("jumps", "bounces"),
    body=500,
    gear="pogo",
    magnetic="gear",
    run_speed=0.45,
    glides=("bounce",),
    take_off=(50, 70),
    vault=80,
    keeps_gear=True,
    points=4,
    first_wave=10,
    weight=1000,
)
