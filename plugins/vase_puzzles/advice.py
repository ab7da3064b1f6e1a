"""What the bot does in a vase puzzle, besides its usual defence. It knows no more than a player sees."""

from collections.abc import Iterable, Iterator, Mapping

from pvz.game import COLUMNS, Card, Click, Input, Obstacle, Shooter, Sow, World, Zombie, cell_left, column_at

# Cards that the bot's defence would keep for later, and where they go: from so many cells ahead of a zombie.
AHEAD = {"bait": 1, "magnet": 2, "torch": 2}
BREAK_EVERY = 100  # ticks, so that what a blast or a giant lets out is seen first
SPIKED = 135  # health that one crossing of spikes costs, at best
PATIENCE = 300  # ticks between vases while a zombie is loose for want of a card


def column_of(zombie: Zombie) -> int:
    return column_at(zombie.centre)


def next_move(world: World, vases: Mapping[Obstacle, str], has_room: bool) -> Input | None:
    """`vases` gives the sort of what each holds, where that shows."""
    return next((move for move in _moves(world, vases, has_room) if not world.refusal(move)), None)


def _moves(world: World, vases: Mapping[Obstacle, str], has_room: bool) -> Iterator[Input]:
    loose = sorted((each for each in world.attackers() if each.has_head), key=lambda each: each.x)
    for card in world.seeds():
        if card.kind.light:
            yield from _sow(card, sorted(world.free_cells("soil"), key=lambda cell: -_unseen(vases, *cell)))
        for zombie in loose:
            yield from _sow(card, ((zombie.row, column) for column in _answers(world, card, zombie)))
    if not (vases and has_room) or world.tick % BREAK_EVERY:
        return
    safe = [vase for vase, sort in vases.items() if sort not in ("", "zombie")]
    unopposed = any(zombie.age > PATIENCE and not _is_opposed(world, zombie) for zombie in loose)
    if safe or not loose or (unopposed and world.tick % PATIENCE == 0):
        vase = min(safe or vases, key=lambda each: (bool(vases[each]), -each.column, -_guns(world, each.row)))
        yield Click(vase.x + vase.anchor, world.stage.cell_top(vase.row, vase.column) + 40)


def _answers(world: World, card: Card, zombie: Zombie) -> Iterable[int]:
    kind, column = card.kind, column_of(zombie)
    health = zombie.body + sum(zombie.armour.values())
    opposed = _is_opposed(world, zombie)
    if "rearguard" in kind.traits and (not opposed or health > 700 * _guns(world, zombie.row) > 0):
        return range(COLUMNS - 1, column, -1)
    if "tall" in kind.traits and "jumps" in zombie.kind.traits and zombie.has("gear"):
        return range(column - 1, -1, -1) if not _count(world, zombie.row, "tall") else ()
    spikes = [each.column for each in world.plants if each.row == zombie.row and "spikes" in each.kind.traits]
    if "spikes" in kind.traits and (len(spikes) < 2 + (health > 700) or column < 3):
        # Near the house, they serve again.
        return sorted(range(column + 1), key=lambda each: each or COLUMNS)
    if "wall" in kind.traits and spikes and zombie.x < cell_left(min(spikes) + 1):
        return [min(spikes) - 1]
    wanted = {
        "bait": not opposed and zombie.age > PATIENCE,
        "magnet": bool(zombie.kind.magnetic and zombie.has(zombie.kind.magnetic)),
        "torch": health > 700 and _guns(world, zombie.row) and not _count(world, zombie.row, "torch"),
    }
    ahead = [AHEAD[trait] for trait in AHEAD if trait in kind.traits and wanted[trait]]
    return range(column - ahead[0], -1, -1) if ahead else ()


def _is_opposed(world: World, zombie: Zombie) -> bool:
    for plant in world.plants:
        kind, ahead = plant.kind, plant.column <= column_of(zombie)
        if isinstance(kind, Shooter):
            if abs(plant.row - zombie.row) <= kind.spread and ahead != ("rearguard" in kind.traits):
                return True
        elif plant.row == zombie.row and ahead and {"bait", "trap", "ambusher"} & {*kind.traits}:
            return True
    return _count(world, zombie.row, "spikes") * SPIKED >= zombie.body + sum(zombie.armour.values())


def _sow(card: Card, cells: Iterable[tuple[int, int]]) -> Iterator[Input]:
    return (Sow(card.id, *cell) for cell in cells)


def _unseen(vases: Mapping[Obstacle, str], row: int, column: int) -> int:
    return sum(
        not vases[each] and abs(each.row - row) < 2 and abs(each.column - column) < 2 for each in vases
    )


def _guns(world: World, row: int) -> int:
    return sum(plant.row == row and isinstance(plant.kind, Shooter) for plant in world.plants)


def _count(world: World, row: int, trait: str) -> int:
    return sum(plant.row == row and trait in plant.kind.traits for plant in world.plants)
