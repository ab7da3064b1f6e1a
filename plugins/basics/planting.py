from pvz.game import Card, CardType, Fusion, PlantKind, Sow, World, phrase


class Seed(CardType):
    """Plants its plant, or the mimic that will turn into it."""

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        kind: PlantKind = card.kind
        for part in world.parts.values():
            if reason := part.refusal(world, kind, row, column):
                return reason
        return kind.refusal(world, row, Sow(card.id, row, column).left_end(world, kind))

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        column = Sow(card.id, row, column).left_end(world, card.kind)
        world.plant((card.via or card.kind).id, row, column, becomes=card.kind if card.via else None)

    def recharge(self, card: Card) -> int:
        kind: PlantKind = card.kind
        return kind.recharge


class Upgrade(Fusion):
    """A plant goes only on the one that it `upgrades`, and takes its place."""

    def gives(self, sown: PlantKind, host: PlantKind) -> str | None:
        return sown.id if sown.upgrades == host.id else None

    def refusal(self, world: World, sown: PlantKind) -> str | None:
        if not sown.upgrades:
            return None
        name = world.content.kind(PlantKind, sown.upgrades).name
        if sown.width > 1:
            return phrase("Plant it on a {name} with another beside it", name=name)
        return phrase("Plant it on a {name}", name=name)


SEED = Seed(id="seed", name="Seed packet")
UPGRADE = Upgrade(id="upgrade", name="Upgrade")
