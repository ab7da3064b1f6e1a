from pvz.game import EVERYWHERE, Cycle, Damage, Entity, Plant, PlantKind, World, art_file

FIELD = Damage(reaches=EVERYWHERE)
PULL_CLIP = 100
HOOK = (34, -28)  # where the catch hangs, from the plant's position


class Magnet(PlantKind):
    """Takes the nearest thing of metal from a zombie, or else a `metal` obstacle, and then needs a rest."""

    cycle: int = 1500
    radius: int = 270
    rows: int = 2

    def tick(self, world: World, plant: Plant) -> None:
        plant.timer = max(plant.timer - 1, 0)
        if plant.timer:
            if plant.action == "pull" and plant.clock >= PULL_CLIP:
                plant.play("holding")
        elif self.disarm(world, plant) or self.tidy(world, plant):
            plant.timer = self.cycle
            plant.play("pull")
        elif plant.action != "idle":
            plant.play("idle")

    def disarm(self, world: World, plant: Plant) -> bool:
        near = world.targets_around(plant.row, plant.centre, self.radius, self.rows, FIELD)
        armed = [
            (each, item) for each in near if (item := each.kind.magnetic) and each.has(item) and each.has_head
        ]
        if not armed:
            return False
        zombie, item = min(
            armed, key=lambda pair: abs(pair[0].centre - plant.centre) + 80 * abs(pair[0].row - plant.row)
        )
        self.reel_in(world, plant, zombie, zombie.kind.gear if item == "gear" else "armour")
        zombie.lose(world, item)
        return True

    def tidy(self, world: World, plant: Plant) -> bool:
        for obstacle in world.obstacles:
            near = abs(obstacle.row - plant.row) <= self.rows and abs(obstacle.x - plant.x) <= self.radius
            if near and "metal" in obstacle.kind.traits:
                self.reel_in(world, plant, obstacle, "metal")
                world.remove(obstacle)
                return True
        return False

    def reel_in(self, world: World, plant: Plant, owner: Entity, piece: str) -> None:
        x, y = plant.position(world.stage)
        world.cue("pulled", owner, piece=piece, flags=owner.flags, to=(x + HOOK[0], y + HOOK[1]))


class CoinMagnet(PlantKind):
    """Collects the coins that lie about."""

    cycle: Cycle = (200, 300)

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "pull" and plant.clock >= PULL_CLIP:
            plant.play("idle")
        plant.timer -= 1
        if plant.timer <= 0:
            plant.timer = world.rng.between(*self.cycle)
            if coins := [pickup for pickup in world.pickups if "coin" in pickup.kind.traits]:
                plant.play("pull")
                world.cue("pulled", plant)
            for coin in coins:
                coin.collect(world)


MAGNET_SHROOM = Magnet(
    id="magnet_shroom",
    name="Magnet-shroom",
    art=art_file(__file__),
    about="Every 15 seconds, reels in a zombie's pail, door, ladder or other metal. Throws nothing back.",
    traits=("nocturnal", "magnet"),
    cost=100,
)
GOLD_MAGNET = CoinMagnet(
    id="gold_magnet",
    name="Gold Magnet",
    art=art_file(__file__, "gold_magnet"),
    about="Goes on a Magnet-shroom, and collects coins instead of scrap. Has gone up in the world.",
    cost=50,
    recharge=5000,
    upgrades="magnet_shroom",
)
