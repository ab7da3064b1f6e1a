from pvz.game import Card, Part, PlantKind, World


def _first_wait(recharge: int) -> int:
    return 3500 if recharge >= 5000 else 2000 if recharge >= 3000 else 0


class SeedCards(Part):
    """A card for each plant that the player brought, paid for in sun."""

    id = "cards"
    order = 20

    def start(self, world: World) -> None:
        for name in world.chosen:
            kind = world.content.kind(PlantKind, name)
            wait = _first_wait(kind.recharge)
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=kind.cost, wait=wait, full_wait=wait))

    def tick(self, world: World) -> None:
        for card in world.cards:
            if card.wait:
                card.wait -= 1
