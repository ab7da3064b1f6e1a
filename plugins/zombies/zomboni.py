from collections.abc import Iterator

from pvz.game import COLUMNS, ObstacleId, Offsets, World, Zombie, art_file, column_at, fine
from pvz.plugins.zombies.vehicle import Vehicle


class Resurfacer(Vehicle):
    """Slows down as it comes, and leaves a trail that lasts for as long as it does, and then some."""

    trail: ObstacleId = "ice"
    slowest: float = 0.10
    easing: Offsets = (700, 400)  # the x at which it starts to slow, and has finished

    def faults(self) -> Iterator[str]:
        if self.easing[0] == self.easing[1]:
            yield "easing: should be two different places, such as [700, 400]"

    def tick(self, world: World, zombie: Zombie) -> None:
        start, end = self.easing
        fastest, slowest = fine(self.speed[1]), fine(self.slowest)
        zombie.speed = slowest + (fastest - slowest) * (min(max(zombie.x, end), start) - end) // (start - end)
        zombie.memory.setdefault("from", max(column_at(zombie.right), 0))
        last = min(zombie.memory["from"], COLUMNS - 1)
        for column in range(max(column_at(zombie.x + 118), 0), last + 1):
            if ice := world.obstacle_with("icy", zombie.row, column):
                ice.age = 0
            elif column == column_at(zombie.x + 118):
                world.place(self.trail, zombie.row, column)
        super().tick(world, zombie)


ZOMBONI = Resurfacer(
    id="zomboni",
    name="Zomboni",
    art=art_file(__file__),
    about="Rides his fridge over your plants, leaving ice. Spikes wreck it. No wonder he has a cold.",
    traits=("vehicle", "solid", "coldproof", "fireproof", "heavy", "diurnal"),
    body=1350,
    speed=(0.25, 0.25),
    points=7,
    first_wave=10,
    weight=2000,
)
