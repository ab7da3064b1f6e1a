from pvz.game import CELL_WIDTH, Damage, Plant, PlantKind, World, art_file

UNDERTOW = Damage(reaches=("ground", "diving"))


class Drowner(PlantKind):
    """Holds the first swimmer to touch it, and sinks with it."""

    hold: int = 100

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "idle":
            self.grab(world, plant)
        elif plant.clock >= self.hold:
            if prey := world.zombie(plant.memory["prey"]):
                world.effect("splash", prey)
                prey.kill(world, "vanishes")
            world.remove(plant)

    def grab(self, world: World, plant: Plant) -> None:
        for zombie in world.targets(plant.row, plant.x, plant.x + CELL_WIDTH - 20, UNDERTOW):
            if zombie.immersion and zombie.has_head and not zombie.memory.get("tangled"):
                zombie.memory["tangled"] = plant.memory["prey"] = zombie.id
                zombie.stuck = max(zombie.stuck, self.hold)
                plant.play("grab")
                world.cue("grab", plant)
                return


TANGLE_KELP = Drowner(
    id="tangle_kelp",
    name="Tangle Kelp",
    art=art_file(__file__),
    about="Drags the first swimmer to touch her under, and goes too. Knit one, purl one, drown one.",
    traits=("inedible", "ambusher"),
    cost=25,
    recharge=3000,
    terrain=("water",),
)
