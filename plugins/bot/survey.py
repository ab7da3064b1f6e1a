"""How each row stands, as the bot sees it."""

from dataclasses import dataclass

from pvz.game import (
    CLEARANCE,
    COLUMNS,
    FINE,
    SCREEN_RIGHT,
    Catalogue,
    Lobber,
    Plant,
    ProjectileKind,
    Shooter,
    Stage,
    World,
    Zombie,
    column_at,
)


def firepower(content: Catalogue, kind: Shooter, shields: bool = False) -> int:
    """Damage ahead in 1,000 ticks. What passes by shields counts for more if there are any."""
    shot = content.kind(ProjectileKind, kind.projectile)
    bonus = 3 if shields and shot.damage_kind.shield == "pierced" else 1
    damage = shot.damage + (shot.splash.damage if shot.splash else 0)
    return bonus * 2000 * damage * (1 if "rearguard" in kind.traits else len(kind.volley)) // sum(kind.cycle)


def clears_slope(stage: Stage, kind: Shooter, column: int) -> bool:
    return isinstance(kind, Lobber) or stage.drop[column] <= CLEARANCE


def toughness(zombie: Zombie) -> int:
    spare = 0 if "solid" in zombie.kind.traits else zombie.kind.body * zombie.vigour // 300
    return max(zombie.body - spare, 0) + sum(zombie.armour.values()) - zombie.balloon


@dataclass
class Lane:
    row: int
    zombies: list[Zombie]  # that are coming for the house and can be shot, the nearest first
    plants: list[Plant]
    firepower: int
    shortfall: int  # health that will be left when the zombies have eaten into the defence

    @property
    def front(self) -> int:
        """The last column in which a new plant is still ahead of every zombie."""
        if not self.zombies:
            return COLUMNS - 1
        first = self.zombies[0]
        return min(column_at(first.x + first.kind.mouth[0] - 30), COLUMNS - 1)

    def count(self, trait: str) -> int:
        return sum(trait in plant.kind.traits for plant in self.plants)

    def has(self, trait: str) -> bool:
        return any(trait in plant.kind.traits and plant.column <= self.front for plant in self.plants)


def _is_a_threat(zombie: Zombie) -> bool:
    seen = zombie.has_head and zombie.left < SCREEN_RIGHT and zombie.stance not in ("flying", "tunnelling")
    return seen and zombie.direction < 0 and "anchored" not in zombie.kind.traits


def survey(world: World) -> list[Lane]:
    guns = [
        (plant, plant.kind, firepower(world.content, plant.kind))
        for plant in world.plants
        if isinstance(plant.kind, Shooter)
        and not plant.asleep
        and clears_slope(world.stage, plant.kind, plant.column)
    ]
    lanes = []
    for row in world.level.rows:
        zombies = sorted(filter(_is_a_threat, world.lanes[row]), key=lambda zombie: zombie.x)
        plants = [plant for plant in world.plants if plant.row == row]
        covering = [gun for gun in guns if abs(gun[0].row - row) <= gun[1].spread]
        lane = Lane(row, zombies, plants, sum(power for _, _, power in covering), 0)
        front = lane.front
        traps = sum(
            not {"trap", "ambusher", "bait"}.isdisjoint(each.kind.traits) and each.column <= front
            for each in plants
        )
        health = 0
        for zombie in zombies[traps:]:
            health += toughness(zombie)
            dealt, never_eats = 0, not {"solid", "bounces"}.isdisjoint(zombie.kind.traits)
            for gun, kind, power in covering:
                walk = max(min(zombie.x - gun.x, kind.reach[1] - 36), 0) * FINE // max(zombie.speed, 100)
                meals = sum(plant.health for plant in plants if gun.x <= plant.x <= zombie.x + 40)
                exposed = 0 if zombie.stance == "diving" else walk
                dealt += power * (exposed + (0 if never_eats else meals // len(zombies))) // 1000
            lane.shortfall = max(lane.shortfall, health - dealt)
        lanes.append(lane)
    return lanes
