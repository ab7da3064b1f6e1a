from pvz.game import Damage, Entity, Plant, PlantKind, Span, World, Zombie, art_file

UNDERFOOT = Damage(shield="skipped", reaches=("ground",))
ATTACK_CLIP = 60


class Spikes(PlantKind):
    """Stabs all who walk over it, and wrecks a vehicle at a cost to itself."""

    traits: tuple[str, ...] = ("inedible", "spikes")
    terrain: tuple[str, ...] = ("soil",)
    span: Span = (20, 50)
    damage: int = 20
    cycle: int = 100
    stabs: tuple[int, ...] = (25,)  # ticks of the `attack` action
    damage_to_vehicles: int = 1800
    wear: int = 300  # for each vehicle or smash

    def tick(self, world: World, plant: Plant) -> None:
        plant.timer = max(plant.timer - 1, 0)
        if plant.action == "attack":
            if plant.clock in self.stabs:
                self.stab(world, plant)
            elif plant.clock >= ATTACK_CLIP:
                plant.play("idle")
        elif not plant.timer and self.underfoot(world, plant):
            plant.timer = self.cycle
            plant.play("attack")

    def underfoot(self, world: World, plant: Plant) -> list[Zombie]:
        over = world.targets(plant.row, plant.x + self.span[0], plant.x + self.span[1], UNDERFOOT)
        return [zombie for zombie in over if "anchored" not in zombie.kind.traits]

    def stab(self, world: World, plant: Plant) -> None:
        world.cue("stab", plant)
        for zombie in self.underfoot(world, plant):
            if "vehicle" not in zombie.kind.traits:
                zombie.hit(world, self.damage, UNDERFOOT)
            elif not plant.gone:
                self.crushed(world, plant, zombie)

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        if isinstance(crusher, Zombie):
            if "vehicle" in crusher.kind.traits:
                crusher.hit(world, self.damage_to_vehicles, UNDERFOOT)
            plant.hurt(world, self.wear, "crushed")
        else:
            super().crushed(world, plant, crusher)


SPIKEWEED = Spikes(
    id="spikeweed",
    name="Spikeweed",
    art=art_file(__file__),
    about="Stabs every foot that crosses it, and bursts one vehicle's tyres. Spends hours on that hair.",
    cost=100,
)
SPIKEROCK = Spikes(
    id="spikerock",
    name="Spikerock",
    art=art_file(__file__, "spikerock"),
    about="Goes on a Spikeweed. Stabs twice, and outlasts nine vehicles or smashes. The tooth is real gold.",
    cost=125,
    recharge=5000,
    health=450,
    upgrades="spikeweed",
    stabs=(25, 40),
    wear=50,
)
