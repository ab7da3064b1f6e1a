from pvz.game import Damage, Entity, Plant, PlantKind, Positive, World, Zombie, art_file, cell_left

FROM_ABOVE = Damage(shield="skipped", reaches=("ground", "raised", "diving"))
SPRING_TICKS = 80  # the end of the leap, in which it travels
FLAT_TICKS = 80


class Pouncer(PlantKind):
    """Leaps on a zombie that comes near, and flattens all in a narrow strip."""

    trigger: int = 70  # either side of its strip
    strip: int = 45
    leap: Positive = 180
    damage: int = 1800

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "idle":
            if prey := self.prey(world, plant):
                plant.memory.update(prey=prey.id, x=prey.centre)
                plant.play("leap")
                world.cue("leap", plant)
        elif plant.action == "leap":
            self.close_in(world, plant)
        elif plant.clock >= FLAT_TICKS:
            world.remove(plant)

    def prey(self, world: World, plant: Plant) -> Zombie | None:
        reach = self.strip // 2 + self.trigger
        near = world.targets(plant.row, plant.centre - reach, plant.centre + reach, FROM_ABOVE)
        alive = [zombie for zombie in near if zombie.has_head]
        return min(alive, key=lambda zombie: abs(zombie.centre - plant.centre), default=None)

    def close_in(self, world: World, plant: Plant) -> None:
        prey = world.zombie(plant.memory["prey"])
        if prey and abs(prey.centre - cell_left(plant.column) - plant.anchor) <= 2 * self.trigger:
            plant.memory["x"] = prey.centre
        left = self.leap - plant.clock
        if left < SPRING_TICKS:
            plant.x += (plant.memory["x"] - plant.centre) // (left + 1)
        if left <= 0:
            edge = plant.centre - self.strip // 2
            for zombie in world.targets(plant.row, edge, edge + self.strip, FROM_ABOVE):
                zombie.hit(world, self.damage, FROM_ABOVE)
            plant.play("flat")
            world.effect("splash" if world.terrain[plant.row] == "water" else "thud", plant, shake=4)

    def is_edible(self, plant: Plant) -> bool:
        return plant.action == "idle"

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        if plant.action == "idle":
            super().crushed(world, plant, crusher)


SQUASH = Pouncer(
    id="squash",
    name="Squash",
    art=art_file(__file__),
    about="Jumps on the first zombie to come near, on either side. Has never lost a sumo bout.",
    traits=("ambusher",),
    cost=50,
    recharge=3000,
)
