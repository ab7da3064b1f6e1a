from pvz.game import SCREEN_RIGHT, Event, Part, Pickup, PickupKind, World, Zombie, art_file

PERCENT_A_POINT = 12
FOR_EACH_MOWER = 50


class Coin(PickupKind):
    traits: tuple[str, ...] = ("coin",)
    radius: int = 32
    lasts: int = 1000

    def collect(self, world: World, pickup: Pickup) -> None:
        world.coins += pickup.value


# Each with how often it is the one that drops.
COINS = {
    Coin(id="silver_coin", name="Silver coin", art=art_file(__file__, "silver_coin"), value=10): 74,
    Coin(id="gold_coin", name="Gold coin", art=art_file(__file__, "gold_coin"), value=50): 25,
    Coin(id="diamond", name="Diamond", art=art_file(__file__, "diamond"), value=1000): 1,
}


class Loot(Part):
    """Zombies drop coins, the tougher the likelier, and a win pays for each mower that is left."""

    id = "loot"
    listens = ("died", "won")

    def hear(self, world: World, event: Event) -> None:
        zombie = event.subject
        if not isinstance(zombie, Zombie):
            # What is still lying there can no longer be clicked.
            lying = [pickup for pickup in world.pickups if "coin" in pickup.kind.traits]
            world.coins += FOR_EACH_MOWER * len(world.mowers) + sum(pickup.value for pickup in lying)
            for pickup in lying:
                world.remove(pickup)
            return
        names = zombie.kind.loot
        if not names and world.rng.chance(min(PERCENT_A_POINT * zombie.kind.points, 60)):
            names = (world.rng.weighted(COINS).id,)
        for name in names:
            coin = world.toss(name, world.content.kind(PickupKind, name).value, zombie)
            coin.x = min(max(coin.x, 50), SCREEN_RIGHT - 50)
