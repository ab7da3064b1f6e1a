"""Cards that buy something other than a plant, which several games put in the bank."""

from pvz.game import Card, CardType, Kind, World


class Chore(Kind):
    """What such a card holds. Subclasses say what playing it does."""

    sort = "chore"

    cost: int  # in sun
    listed: bool = False

    def refusal(self, world: World, row: int, column: int) -> str | None:
        """Why it cannot be played in a cell, in words for the player."""
        return None

    def play(self, world: World, row: int, column: int) -> None:
        """Do what the card does."""


class ChoreCard(CardType):
    holds = Chore.sort

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        chore: Chore = card.kind
        return chore.refusal(world, row, column)

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        card.kind.play(world, row, column)


CHORE_CARD = ChoreCard(id="chore", name="Chore")


def offer(world: World, *chores: Chore) -> None:
    """Put a card for each in the bank."""
    for chore in chores:
        kind = world.content.kind(Chore, chore.id)
        world.cards.append(Card(id=world.new_id(), kind=kind, cost=kind.cost, type=CHORE_CARD.id))


def card_for(world: World, chore: Chore) -> Card | None:
    """Its card, if the player can pay for it now."""
    return next((each for each in world.cards if each.kind.id == chore.id and not each.refusal(world)), None)


CONTENT = (Chore, CHORE_CARD)
