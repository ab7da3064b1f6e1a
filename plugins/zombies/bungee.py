from pvz.game import COLUMNS, World, Zombie, ZombieKind, art_file, cell_left, column_at

TOP = -800
CANOPY_HEIGHT = -100
GRAB_CLIP = 60
# From its x to the left edge of the cell that it hangs over.
OFFSET = 36


class Thief(ZombieKind):
    """Drops on a cell, waits, and leaves with its plant. Off the board, it picks a cell of its row."""

    drop_speed: int = 8
    wait: int = 300

    def start(self, world: World, zombie: Zombie) -> None:
        column = max(column_at(zombie.x + OFFSET), 0)
        if column >= COLUMNS:
            taken = {other.memory.get("column") for other in world.lanes[zombie.row] if other.kind is self}
            column = world.rng.weighted(
                {
                    each: 1 if each in taken else 10_000 if world.plants_at(zombie.row, each) else 10
                    for each in range(COLUMNS)
                }
            )
        zombie.memory["column"] = column
        zombie.x, zombie.y, zombie.stance = cell_left(column) - OFFSET, TOP, "away"
        zombie.play("drop")
        world.cue("bungee", zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "drop":
            self.descend(world, zombie)
        elif zombie.action == "wait" and zombie.clock >= self.wait:
            zombie.play("grab")
        elif zombie.action == "grab" and zombie.clock >= GRAB_CLIP:
            self.steal(world, zombie)
        elif zombie.action == "lift":
            zombie.y -= self.drop_speed
            if zombie.y <= TOP:
                world.remove(zombie)

    def descend(self, world: World, zombie: Zombie) -> None:
        zombie.y = min(zombie.y + self.drop_speed, 0)
        if zombie.y >= CANOPY_HEIGHT and world.shelter(zombie.row, zombie.memory["column"]):
            zombie.play("lift")
        elif not zombie.y:
            zombie.stance = "raised"
            zombie.play("wait")

    def steal(self, world: World, zombie: Zombie) -> None:
        there = [
            plant for plant in world.plants_at(zombie.row, zombie.memory["column"]) if plant.slot != "top"
        ]
        plant = min(there, key=lambda plant: plant.slot != "main", default=None)
        if plant and plant.kind.width == 1:
            zombie.carried = plant.kind.id
            plant.destroy(world, "stolen")
        zombie.stance = "away"
        zombie.thaw()
        zombie.play("lift")


BUNGEE = Thief(
    id="bungee",
    name="Bungee",
    art=art_file(__file__),
    about="Drops on knotted sheets, dangles three seconds, and leaves with a plant. Brings his own tongs.",
    traits=("solid", "anchored", "raider"),
    body=450,
    points=3,
    first_wave=10,
    weight=1000,
    terrain=("soil", "roof", "water"),
)
