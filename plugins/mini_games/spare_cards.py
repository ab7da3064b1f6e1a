"""Where the bot puts a free card that it has no plan for, and cannot keep."""

from itertools import product

from pvz.game import Bomb, Card, Input, Producer, Shooter, Sow, World, column_at

BEHIND, AHEAD = (0, 1, 2, 3, 4, 5, 6, 7, 8), (6, 5, 7, 4, 8, 3, 2, 1, 0)


def spend(world: World, card: Card) -> Input | None:
    """In the barest row, or for what goes off, at the feet of the foremost zombie."""
    kind = card.kind
    rows = sorted(world.level.rows, key=lambda row: sum(plant.row == row for plant in world.plants))
    keeps_back = (
        isinstance(kind, Producer) or (isinstance(kind, Shooter) and kind.cost) or kind.slot == "base"
    )
    if isinstance(kind, Shooter) or kind.slot == "base":
        cells = list(product(rows, BEHIND if keeps_back else AHEAD))
    else:
        cells = [(row, column) for column in (BEHIND if keeps_back else AHEAD) for row in rows]
    if isinstance(kind, Bomb):
        foremost = sorted(world.attackers(), key=lambda zombie: zombie.x)
        cells[:0] = [(zombie.row, column_at(zombie.x + 20)) for zombie in foremost]
    return next((move for cell in cells if not world.refusal(move := Sow(card.id, *cell))), None)
