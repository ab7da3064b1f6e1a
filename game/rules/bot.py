"""A player that goes by what is on the board and acts only through inputs, a few times a second.

It keeps no memory, so it goes on exactly as before after a save. It knows no species: it goes by the
archetypes, and by the plant traits `wall`, `trap`, `bait` and `melee`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.game.rules.archetypes import Bomb, Producer, Shooter
from pvz.game.rules.damage import BLAST
from pvz.game.rules.entity import FINE, SCREEN_RIGHT
from pvz.game.rules.inputs import Collect, Input, Sow
from pvz.game.rules.level import Level
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.projectile import ProjectileKind
from pvz.game.rules.stage import COLUMNS, cell_left, column_at
from pvz.game.rules.state import Card
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie

if TYPE_CHECKING:
    from pvz.game.content import Content

REACTION_TICKS = 25
PRODUCERS = 10
WALL_COLUMN = 6
TRAP_ARMING = 1700


def choose_cards(content: Content, level: Level) -> list[str]:
    """One plant for each job, the most needed first."""
    night = content.stages[level.stage].night
    awake = [kind for kind in content.offered(level) if night or "nocturnal" not in kind.traits]
    by_cost = sorted(awake, key=lambda kind: kind.cost)
    shooters = [kind for kind in by_cost if isinstance(kind, Shooter)]
    shields = any(kind.shield > 500 for kind in content.coming(level))
    jobs: list[Sequence[PlantKind]] = [
        [kind for kind in by_cost if isinstance(kind, Producer)],
        shooters,
        sorted(shooters, key=lambda kind: -_firepower(content, kind, shields)),
        [kind for kind in by_cost if "wall" in kind.traits],
        [kind for kind in by_cost if isinstance(kind, Bomb) and kind.damage >= 1000],
        [kind for kind in by_cost if "trap" in kind.traits],
    ]
    names = [job[0].id for job in jobs if job] + [kind.id for kind in awake]
    return list(dict.fromkeys(names))[: level.slots]


def play(world: World) -> None:
    """Make a move, if one is due at this tick and worth making."""
    if world.tick % REACTION_TICKS == 0 and not world.outcome:
        for move in _moves(world):
            if not world.refusal(move):
                world.act(move)
                return


def _firepower(content: Content, kind: Shooter, shields: bool = False) -> int:
    """Damage in 1,000 ticks. What passes through shields counts for more if there are any."""
    shot = content.kind(ProjectileKind, kind.projectile)
    bonus = 3 if shields and shot.damage_kind.shield != "blocks" else 1
    return bonus * 2000 * shot.damage * len(kind.volley) // sum(kind.cycle)


def _toughness(zombie: Zombie) -> int:
    return max(zombie.body - zombie.kind.body // 3, 0) + zombie.helmet + zombie.shield


@dataclass
class _Lane:
    row: int
    zombies: list[Zombie]  # in sight and with a head, the nearest first
    plants: list[Plant]
    firepower: int
    shortfall: int  # health that will be left when the zombies have eaten into the defence

    @property
    def front(self) -> int:
        """The last column in which a new plant is still ahead of every zombie."""
        return min(column_at(self.zombies[0].x + 20), COLUMNS - 1) if self.zombies else COLUMNS - 1

    def has(self, trait: str) -> bool:
        return any(trait in plant.kind.traits and plant.column <= self.front for plant in self.plants)


def _survey(world: World, row: int) -> _Lane:
    seen = [zombie for zombie in world.lanes[row] if zombie.has_head and zombie.left < SCREEN_RIGHT]
    zombies = sorted(seen, key=lambda zombie: zombie.x)
    plants = [plant for plant in world.plants if plant.row == row]
    guns = [(plant, plant.kind) for plant in plants if isinstance(plant.kind, Shooter) and not plant.asleep]
    lane = _Lane(row, zombies, plants, sum(_firepower(world.content, kind) for _, kind in guns), 0)
    traps = sum("trap" in plant.kind.traits and plant.column <= lane.front for plant in plants)
    health = 0
    for zombie in zombies[traps:]:
        health += _toughness(zombie)
        dealt = 0
        for gun, kind in guns:
            walk = max(min(zombie.x - gun.x, kind.reach[1] - 36), 0) * FINE // max(zombie.speed, 100)
            meals = sum(plant.health for plant in plants if gun.x <= plant.x <= zombie.x + 40)
            dealt += _firepower(world.content, kind) * (walk + meals // len(zombies)) // 1000
        lane.shortfall = max(lane.shortfall, health - dealt)
    return lane


def _moves(world: World) -> Iterator[Input]:
    """Moves from the most urgent down. Any of them may be impossible."""
    for part in world.parts.values():
        if advice := part.advice(world):
            yield advice
    for pickup in world.pickups:
        if pickup.age >= REACTION_TICKS:
            yield Collect(pickup.id)
    if not any(not card.refusal(world) for card in world.cards):
        return
    lanes = [_survey(world, row) for row in world.level.rows]
    losing = sorted((lane for lane in lanes if lane.shortfall > 0), key=lambda lane: lane.zombies[0].x)
    yield from _bombs(world, losing)
    for lane in losing:
        yield from _rescue(world, lane)
    yield from _build(world, lanes, saving=any(lane.front <= 5 or not lane.firepower for lane in losing))


def _cards(world: World, suits: Callable[[PlantKind], bool]) -> list[Card]:
    return [card for card in world.cards if suits(card.kind) and not card.refusal(world)]


def _with_trait(world: World, trait: str) -> list[Card]:
    return _cards(world, lambda kind: trait in kind.traits)


def _sowings(cards: Iterable[Card], row: int, columns: Iterable[int]) -> list[Input]:
    return [Sow(card.id, row, column) for column in columns for card in cards]


def _guns(world: World) -> list[tuple[Card, Shooter]]:
    """The shooters on the cards, the strongest first."""
    guns = [(card, card.kind) for card in world.cards if isinstance(card.kind, Shooter)]
    return sorted(guns, key=lambda gun: (-_firepower(world.content, gun[1]), -gun[0].cost, -gun[1].reach[1]))


def _gun_columns(kind: Shooter, lane: _Lane) -> list[int]:
    """Long-range shooters fill in from the back; short-range ones stand as far back as reaches the fight."""
    if kind.reach[1] >= SCREEN_RIGHT:
        liked = [2, 3, 4, 1, 0, 5]
    else:
        liked = [3, 2, 4, 5, 1, 0] if kind.cost else [4, 5, 3, 6, 2, 7, 1, 0]
    return [column for column in liked if column <= lane.front]


def _bombs(world: World, losing: list[_Lane]) -> Iterator[Input]:
    desperate = [lane.zombies[0] for lane in losing if lane.front <= 2]

    def worth(zombies: Iterable[Zombie]) -> int:
        return sum(_toughness(zombie) + 2500 * (zombie in desperate) for zombie in zombies)

    belt_is_filling = sum(card.single_use for card in world.cards) >= 8
    enough = 0 if belt_is_filling else 2000 if losing else 4000
    if worth(world.zombies) <= enough:
        return
    for bomb, card in {card.kind: card for card in world.cards if not card.refusal(world)}.items():
        if isinstance(bomb, Bomb):
            # A smaller circle, since they walk on while the fuse burns.
            caught = {
                (row, column): worth(
                    world.targets_around(row, cell_left(column) + 50, bomb.radius - 15, bomb.rows, BLAST)
                )
                for column in reversed(range(COLUMNS))
                for row in world.level.rows
            }
            for cell in sorted(caught, key=lambda cell: -caught[cell]):
                if caught[cell] > enough:
                    yield Sow(card.id, *cell)


def _rescue(world: World, lane: _Lane) -> Iterator[Input]:
    first = lane.zombies[0]
    just_ahead = range(lane.front, max(lane.front - 3, -1), -1)
    if _toughness(first) > 500 and not lane.has("bait"):
        yield from _sowings(_with_trait(world, "bait"), lane.row, just_ahead)
    if not lane.has("trap") and "jumps" not in first.kind.traits:
        last = column_at(first.x - first.speed * TRAP_ARMING // FINE)
        yield from _sowings(_with_trait(world, "trap"), lane.row, range(min(last, COLUMNS - 1), -1, -1))
    yield from _sowings(_with_trait(world, "melee"), lane.row, range(min(lane.front - 1, 5), -1, -1))
    for card, kind in _guns(world):
        yield from _sowings([card], lane.row, _gun_columns(kind, lane))
    if lane.firepower and lane.front <= WALL_COLUMN and not lane.has("wall"):
        yield from _sowings(_with_trait(world, "wall"), lane.row, just_ahead)


def _build(world: World, lanes: list[_Lane], saving: bool) -> Iterator[Input]:
    weakest_first = sorted(lanes, key=lambda lane: lane.firepower)
    guns = _guns(world)
    for lane in weakest_first:
        for card, kind in guns:
            if not card.cost:
                yield from _sowings([card], lane.row, _gun_columns(kind, lane))
    if saving and not any(card.single_use for card in world.cards):
        return
    producers = sum(isinstance(plant.kind, Producer) for plant in world.plants)
    sources = [card for card in world.cards if isinstance(card.kind, Producer)]
    if sources and producers < PRODUCERS and world.has_zombies_to_come():
        for column in (0, 1):
            for lane in sorted(lanes, key=lambda lane: lane.shortfall):
                yield from _sowings(sources, lane.row, [column] if column < lane.front else [])
        if world.sun < 250 and producers < len(lanes) * 2:
            return
    for card in _cards(world, lambda kind: kind.stands_on is not None):
        for obstacle in sorted(world.obstacles, key=lambda obstacle: obstacle.column):
            yield Sow(card.id, obstacle.row, obstacle.column)
    for lane in weakest_first:
        if guns and lane.firepower <= weakest_first[0].firepower + 150:
            yield from _sowings([guns[0][0]], lane.row, _gun_columns(guns[0][1], lane))
    for lane in weakest_first:
        spare = [card for card in world.cards if card.single_use or world.sun >= 300]
        for trait, columns in (
            ("wall", [WALL_COLUMN, 7, 5]),
            ("melee", [5, 4]),
            ("trap", [7, 8]),
            ("bait", [7, 6, 8]),
        ):
            if not lane.has(trait):
                cards = [card for card in spare if trait in card.kind.traits]
                yield from _sowings(cards, lane.row, [column for column in columns if column <= lane.front])
