from pvz.game import Part, World


def _first_wait(recharge: int) -> int:
    return 3500 if recharge >= 5000 else 2000 if recharge >= 3000 else 0


class SeedCards(Part):
    """A card for each plant that the player brought, paid for in sun."""

    id = "cards"
    order = 20

    def start(self, world: World) -> None:
        world.deal(world.chosen)
        for card in world.cards:
            card.wait = card.full_wait = _first_wait(card.kind.recharge)

    def tick(self, world: World) -> None:
        for card in world.cards:
            if card.wait:
                card.wait -= 1
