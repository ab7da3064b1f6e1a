"""Zombies: how they walk, bite, take damage and fall."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pvz.game.rules.damage import SHOT, Damage, Stance
from pvz.game.rules.entity import FINE, SCREEN_RIGHT, Entity, Kind, fine
from pvz.game.rules.plant import Plant
from pvz.game.rules.stage import COLUMNS, column_at

if TYPE_CHECKING:
    from pvz.game.rules.world import World

BITE_DAMAGE = 4
BITE_TICKS = 4
CHEW_CUE_TICKS = 50
RISE_TICKS = 100
FALL_TICKS = 150
HEIGHT = 115
# Offsets from a cell's left edge between which its plant can be bitten, and the overlap that it takes.
EDIBLE = (10, 70)
BITE_OVERLAP = 20

# It falls over, is left as ash, or is simply no longer there.
Death = Literal["falls", "burns", "vanishes"]


class ZombieKind(Kind):
    """A zombie that walks and bites. Subclasses override `start`, `tick`, `pace` and `armour_lost`.

    The kernel knows two traits: `solid` loses neither arm nor head, and `coldproof` ignores frost.
    """

    sort = "zombie"

    body: int = 270
    helmet: int = 0
    shield: int = 0
    speed: tuple[float, float] = (0.108, 0.174)  # pixels a tick, drawn anew after each meal
    gait: str = "walk"
    box: tuple[int, int] = (36, 78)  # offsets from x
    mouth: tuple[int, int] = (50, 70)
    goal: int = -100  # the x at which it is in the house
    # What waves go by: its price, the first wave that may draw it, and how likely that is.
    points: int = 1
    first_wave: int = 1
    weight: int = 0
    terrain: tuple[str, ...] = ("soil",)

    def start(self, world: World, zombie: Zombie) -> None:
        """Called once, when it appears."""

    def tick(self, world: World, zombie: Zombie) -> None:
        """Called each tick; every other tick while it is chilled, and never while frozen or rising."""
        if not zombie.eat(world):
            zombie.walk(world)

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        """Its gait and range of speeds, asked each time that it sets off."""
        return self.gait, self.speed

    def armour_lost(self, world: World, zombie: Zombie) -> None:
        """Called when its helmet or shield breaks."""

    def suits_row(self, world: World, row: int) -> bool:
        """Whether a wave may send it down a row."""
        return world.terrain[row] in self.terrain


@dataclass(slots=True, kw_only=True, eq=False)
class Zombie(Entity):
    anchor = 76

    kind: ZombieKind
    body: int
    helmet: int
    shield: int
    speed: int = 0  # thousandths of a pixel a tick
    walked: int = 0  # thousandths of a pixel
    direction: int = -1
    stance: Stance = "ground"
    meal: int = 0  # the id of what it is biting
    wave: int = 0
    has_head: bool = True
    hypnotised: bool = False
    # Ticks that are left of each.
    chilled: int = 0
    frozen: int = 0
    rising: int = 0

    @property
    def left(self) -> int:
        return self.x + self.kind.box[0]

    @property
    def right(self) -> int:
        return self.x + self.kind.box[1]

    @property
    def risen(self) -> float:
        """How far it is out of the ground, from 0 to 1."""
        return 1 - self.rising / RISE_TICKS

    def update(self, world: World) -> None:
        if not self.has_head and world.rng.chance(20):
            self.body -= 3 if self.kind.body >= 500 else 1
            if self.body <= 0:
                self.kill(world)
                return
        resting = self.frozen or self.rising or (self.chilled and world.tick & 1)
        if self.chilled or resting:
            self.chilled = max(self.chilled - 1, 0)
            self.frozen = max(self.frozen - 1, 0)
            self.rising = max(self.rising - 1, 0)
        if not resting:
            self.clock += 1
            self.age += 1
            self.kind.tick(world, self)

    def set_off(self, world: World) -> None:
        """Start walking, at a newly drawn speed."""
        gait, (slowest, fastest) = self.kind.pace(self)
        self.speed = world.rng.between(fine(slowest), fine(fastest))
        self.meal = 0
        self.play(gait)

    def walk(self, world: World) -> None:
        self.move(self.speed * self.direction)
        self.walked += self.speed
        if self.direction > 0:
            if self.x > SCREEN_RIGHT + 50:
                world.remove(self)
        elif self.x * FINE + self.x_fine <= self.kind.goal * FINE and self.has_head:
            world.finish("lost", self)

    def plant_within(self, world: World, reach: tuple[int, int]) -> Plant | None:
        """The first edible plant that overlaps a span of offsets from `x` enough to be bitten."""
        near, far = self.x + reach[0], self.x + reach[1]
        column = min(column_at(far - EDIBLE[0] - BITE_OVERLAP), COLUMNS - 1)
        last = max(column_at(near - EDIBLE[1] + BITE_OVERLAP - 1), -1)
        while column > last:
            for plant in world.plants_at(self.row, column):
                if "inedible" not in plant.kind.traits:
                    return plant
            column -= 1
        return None

    def eat(self, world: World) -> bool:
        """Bite whatever is at its mouth, or set off again after a meal. Says whether it is eating."""
        food = self._food(world) if self.has_head else None
        if food is None:
            if self.meal:
                self.set_off(world)
            return False
        if food.id != self.meal:
            if self.action != "eat":
                self.play("eat")
            self.meal = food.id
            if isinstance(food, Plant):
                world.emit("biting", self, plant=food.id)
        elif self.clock % BITE_TICKS == 0:
            if isinstance(food, Zombie):
                food.wound(world, BITE_DAMAGE)
            elif food.asleep:
                food.hurt(world, BITE_DAMAGE)
            else:
                food.kind.bitten(world, food, self, BITE_DAMAGE)
        if self.clock % CHEW_CUE_TICKS == 0:
            world.cue("chew", self)
        return True

    def _food(self, world: World) -> Plant | Zombie | None:
        for foe in world.lanes[self.row] if self.hypnotised else world.allies[self.row]:
            # Both face each other across the same gap, so neither bites first.
            if -20 <= (foe.x - self.x) * self.direction <= 50 and foe.stance == "ground" and not foe.rising:
                return foe
        return None if self.hypnotised else self.plant_within(world, self.kind.mouth)

    def hit(self, world: World, amount: int, damage: Damage = SHOT) -> None:
        """Take one projectile, pulse or blast."""
        if not self.gone:
            world.emit("hit", self, damage=amount)
            self.wound(world, amount, damage)

    def wound(self, world: World, amount: int, damage: Damage = SHOT) -> None:
        """Lose health from the outside in, without a `hit` event."""
        self.hit_at = world.tick
        if self.shield and damage.shield != "skipped":
            absorbed = min(amount, self.shield)
            self.shield -= absorbed
            self._show_armour(world, self.shield, self.kind.shield)
            if damage.shield == "blocks":
                amount = amount - absorbed if damage.spills else 0
        if amount and self.helmet and not damage.burns:
            absorbed = min(amount, self.helmet)
            self.helmet -= absorbed
            self._show_armour(world, self.helmet, self.kind.helmet)
            amount = amount - absorbed if damage.spills else 0
        self.body -= amount
        burnt = damage.burns and self.body <= 0
        if "solid" not in self.kind.traits:
            self._lose_limbs(world, seen=not burnt)
        if self.body <= 0:
            self.kill(world, "burns" if burnt else "falls")

    def _show_armour(self, world: World, left: int, full: int) -> None:
        if left:
            self.flag("dented", left * 3 < full * 2)
            self.flag("wrecked", left * 3 < full)
        else:
            world.cue("armour_lost", self, flags=self.flags)
            self.flag("armoured", bool(self.helmet or self.shield))
            self.kind.armour_lost(world, self)

    def _lose_limbs(self, world: World, seen: bool) -> None:
        if seen and self.body * 3 < self.kind.body * 2 and "armless" not in self.flags:
            world.cue("arm_lost", self, flags=self.flags)
            self.flag("armless")
        if self.has_head and self.body * 3 < self.kind.body:
            self.has_head = False
            world.emit("beheaded", self)
            if seen:
                world.cue("head_lost", self, flags=self.flags)
                self.flag("headless")

    def kill(self, world: World, death: Death = "falls") -> None:
        if self.gone:
            return
        self.body = self.frozen = 0
        world.emit("died", self)
        world.remove(self)
        if death == "burns":
            world.effect("ash", self)
        elif death == "falls":
            self.play("die")
            world.fallen.append(self)

    def chill(self, ticks: int) -> None:
        if "coldproof" not in self.kind.traits and self.stance != "tunnelling":
            self.chilled = max(self.chilled, ticks)

    def freeze(self, ticks: int) -> None:
        if "coldproof" not in self.kind.traits and self.stance in ("ground", "diving"):
            self.frozen = max(self.frozen, ticks)

    def hypnotise(self, world: World) -> None:
        """Turn round and fight for the plants."""
        world.relist(self, row=self.row, hypnotised=True)
        self.direction = 1
        self.set_off(world)
