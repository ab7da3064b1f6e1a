from pvz.game import Plant, PlantKind, Span, World, Zombie, art_file

BITE_CLIP = 100


class Devourer(PlantKind):
    """Swallows a zombie whole, then is defenceless while it chews."""

    reach: Span = (80, 120)
    bite: int = 70
    chew: int = 4000
    swallow: int = 233
    damage_to_giants: int = 40

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "idle":
            if self.prey(world, plant):
                plant.play("bite")
        elif plant.action == "bite":
            if plant.clock == self.bite:
                self.snap(world, plant)
            elif plant.clock >= max(BITE_CLIP, self.bite):
                plant.play("chew" if plant.timer else "idle")
        elif plant.action == "chew":
            if plant.age >= plant.timer:
                plant.timer = 0
                plant.play("swallow")
        elif plant.clock >= self.swallow:
            plant.play("idle")

    def prey(self, world: World, plant: Plant) -> Zombie | None:
        near, far = plant.x + self.reach[0], plant.x + self.reach[1]
        # Once a bite is under way, or a zombie is at its own stem, it also reaches straight down.
        found = [
            zombie
            for zombie in world.targets(plant.row, near - 60, far)
            if zombie.has_head
            and (zombie.stance == "ground" or "anchored" in zombie.kind.traits)
            and (zombie.right >= near or zombie.meal or plant.action == "bite")
        ]
        return min(found, key=lambda zombie: zombie.x, default=None)

    def snap(self, world: World, plant: Plant) -> None:
        world.cue("chomp", plant)
        zombie = self.prey(world, plant)
        if zombie and "giant" in zombie.kind.traits:
            zombie.hit(world, self.damage_to_giants)
        elif zombie:
            zombie.kill(world, "vanishes")
            plant.timer = plant.age + self.chew


CHOMPER = Devourer(
    id="chomper",
    name="Chomper",
    art=art_file(__file__),
    about="Swallows a zombie whole, armour and all, then chews for 40 seconds. Was raised not to gulp.",
    traits=("melee",),
    cost=150,
)
