from pvz.game import PickupId, PickupKind, Plant, Producer, World, art_file


class Mint(Producer):
    """Gives a coin, and now and then a better one."""

    rare: PickupId = "gold_coin"
    percent: int = 10

    def produce(self, world: World, plant: Plant) -> None:
        coin = world.content.kind(PickupKind, self.rare if world.rng.chance(self.percent) else self.pickup)
        world.toss(coin.id, coin.value, plant)
        world.emit("coin", plant, value=coin.value, source=self.id)


MARIGOLD = Mint(
    id="marigold",
    name="Marigold",
    art=art_file(__file__),
    about="Gives a silver coin about every 24 seconds, and now and then a gold one. Calls it charity.",
    cost=50,
    recharge=3000,
    pickup="silver_coin",
)
