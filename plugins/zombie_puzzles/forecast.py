"""How the bot plays the zombies: it reckons how far each card would get in each row, and takes the best."""

from collections.abc import Sequence
from dataclasses import dataclass

from pvz.game import CELL_WIDTH, Card, Plant, Producer, Shooter, Sow, World, ZombieKind

PIE, THREAT = 150, 90  # what they are worth, in sun
DEADLY = {"trap", "ambusher", "melee", "bait"}
THINK_EVERY = 100  # ticks
BAD_LUCK = 20  # health
SPIKE_DAMAGE = 0.2  # a tick


@dataclass
class Forecast:
    suns: float = 0  # producers eaten
    threats: int = 0  # other plants eaten or used up
    pie: bool = False


def best_move(world: World, rows: Sequence[int], line: int, sun_a_producer: int) -> Sow | None:
    """While others are under way, only a zombie that should get through is sent."""
    busy = any(zombie.has_head and zombie.row in rows for zombie in world.zombies)
    if world.pickups or world.tick % THINK_EVERY:
        return None
    ready = [card for card in world.cards if isinstance(card.kind, ZombieKind) and not card.refusal(world)]
    worths, stuck = {}, True
    for card in ready:
        for row in world.level.rows:
            for column, outlook in _options(world, card, row, line):
                move, pie = Sow(card.id, row, column), outlook.pie and row in rows
                gain = outlook.suns * sun_a_producer + PIE * pie + THREAT * outlook.threats * (row in rows)
                is_safe = pie and world.sun >= card.cost + PIE
                if not gain or world.refusal(move):
                    continue
                stuck = False
                if (is_safe or not busy) and not world.lanes[row]:
                    broke = world.sun - card.cost + outlook.suns * sun_a_producer < PIE
                    worths[move] = (not broke, gain - card.cost)
    if worths:
        return max(worths, key=lambda move: worths[move])
    # No single zombie will do, so a crowd must.
    if stuck and ready and rows and all(zombie.age < 3 * THINK_EVERY for zombie in world.zombies):
        return Sow(max(ready, key=lambda card: _health(card.kind)).id, rows[0], line)
    return None


def _options(world: World, card: Card, row: int, line: int) -> list[tuple[int, Forecast]]:
    kind, plants = card.kind, sorted((each for each in world.plants if each.row == row), key=lambda p: p.x)
    if "anchored" in kind.traits:
        sheltered = {(each.row, each.column) for each in world.plants if "canopy" in each.kind.traits}
        return [
            (plant.column, _tally(Forecast(), plant))
            for plant in plants
            if not any(abs(r - row) < 2 and abs(c - plant.column) < 2 for r, c in sheltered)
        ]
    if "flies" in kind.traits:
        return [(line, Forecast(pie=not any("anti_air" in each.kind.traits for each in plants)))]
    if "tunnels" in kind.traits:
        outlook = Forecast()
        if not _magnet_near(world, row) and not any(_stops_burrowers(each) for each in plants):
            for plant in plants:
                _tally(outlook, plant)
                if _is_deadly(plant) or "spikes" in plant.kind.traits:
                    break
        return [(line, outlook)]
    return [(line, _walk(world, kind, row, line))]


def _walk(world: World, kind: ZombieKind, row: int, line: int) -> Forecast:
    outlook, giant = Forecast(), "giant" in kind.traits
    stripped = kind.magnetic in kind.full_armour and _magnet_near(world, row)
    health = float(_health(kind) - BAD_LUCK - (kind.full_armour[kind.magnetic or ""] if stripped else 0))
    can_skip = "jumps" in kind.traits
    for column in reversed(range(line)):
        fire = _fire(world, row, column, shielded=bool(kind.shield) and not stripped)
        health -= fire * CELL_WIDTH / kind.speed[0] * 0.8
        for plant in world.plants_at(row, column):
            if health <= 0:
                break
            if "inedible" in plant.kind.traits:
                health -= SPIKE_DAMAGE * (CELL_WIDTH / kind.speed[0] + 300)
            elif can_skip and "tall" not in plant.kind.traits:
                can_skip = False
            elif _is_deadly(plant):
                _tally(outlook, plant)
                health -= 0 if giant and "melee" in plant.kind.traits else 1800
            elif "repels" in plant.kind.traits and not giant:
                return outlook
            elif (lurker := _lurker(world, row, column - 1)) and not giant:
                return _tally(outlook, lurker)
            elif not world.obstacle_with("climbable", row, column):
                ticks = 200 if giant or (kind.magnetic == "shield" and kind.body > 300) else plant.health
                if health > fire * ticks:
                    _tally(outlook, plant)
                elif isinstance(plant.kind, Producer):
                    outlook.suns += health / fire / plant.kind.health
                health -= fire * ticks
        if health <= 0:
            return outlook
    outlook.pie = True
    return outlook


def _fire(world: World, row: int, column: int, shielded: bool) -> float:
    """Damage for each tick of its own pace to a zombie that stands before a cell."""
    total, slowed = 0.0, False
    for plant in world.plants:
        kind, away = plant.kind, (column + 1 - plant.column) * CELL_WIDTH
        if not isinstance(kind, Shooter):
            continue
        shot = kind.projectile_kind(world)
        damage = shot.damage * len(kind.volley) / kind.cycle[0]
        if "crossfire" in kind.traits:
            total += damage * (0.3 if plant.row != row else away <= 0)
        elif abs(plant.row - row) <= kind.spread and 0 < away <= kind.reach[1]:
            heated = any(world.plant_with("torch", row, each) for each in range(plant.column, column + 1))
            total += damage * (1 + heated) * (4 if shielded and shot.damage_kind.shield != "blocks" else 1)
            slowed = slowed or bool(shot.chill and not shielded)
        elif plant.row == row and "rearguard" in kind.traits:
            total += damage
    return total * (1 + slowed)


def _tally(outlook: Forecast, plant: Plant) -> Forecast:
    if isinstance(plant.kind, Producer):
        outlook.suns += plant.health / plant.kind.health
    else:
        outlook.threats += 1
    return outlook


def _health(kind: ZombieKind) -> int:
    """What it can lose and still bite."""
    return (kind.body if "solid" in kind.traits else kind.body * 2 // 3) + sum(kind.full_armour.values())


def _is_deadly(plant: Plant) -> bool:
    return plant.action == "idle" and not DEADLY.isdisjoint(plant.kind.traits)


def _lurker(world: World, row: int, column: int) -> Plant | None:
    """A plant that kills whoever eats the one in front of it."""
    found = (each for each in world.plants_at(row, column) if "melee" in each.kind.traits)
    return next(filter(_is_deadly, found), None)


def _stops_burrowers(plant: Plant) -> bool:
    return not {"rearguard", "crossfire", "trap"}.isdisjoint(plant.kind.traits)


def _magnet_near(world: World, row: int) -> bool:
    return any("magnet" in each.kind.traits and abs(each.row - row) <= 2 for each in world.plants)
