"""Zombies: how they walk, bite, take damage and fall."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pvz.game.rules.afflicted import Afflicted
from pvz.game.rules.armour import Armour, HealthLeft
from pvz.game.rules.damage import SHOT, Damage, Stance
from pvz.game.rules.entity import FINE, SCREEN_RIGHT, fine
from pvz.game.rules.plant import EDIBLE, Plant
from pvz.game.rules.stage import CELL_WIDTH, COLUMNS, LAWN_LEFT, WATER, Stage, water_depth
from pvz.game.rules.status import TicksLeft
from pvz.game.rules.zombie_kind import Item, ZombieKind

if TYPE_CHECKING:
    from pvz.game.rules.world import World

BITE_DAMAGE = 4
BITE_TICKS = 4
BITE_OVERLAP = 20
CHEW_CUE_TICKS = 50
RISE_TICKS = 100
DROP_SPEED = 8
HEIGHT = 115
CLIMB_HEIGHT = 70
STEP = 15 * FINE

# It falls over, is left as ash, is carried off by the wind, or is simply no longer there.
Death = Literal["falls", "burns", "drifts", "vanishes"]


@dataclass(slots=True, kw_only=True, eq=False)
class Zombie(Afflicted):
    """One zombie on the board. `World.spawn` makes it."""

    anchor = 76
    # The classic statuses and armour, by name.
    chilled, frozen, stuck = TicksLeft(), TicksLeft(), TicksLeft()
    helmet, shield, balloon = HealthLeft(), HealthLeft(), HealthLeft()

    kind: ZombieKind
    body: int  # health
    armour: dict[str, int] = field(default_factory=dict)  # the health of each piece that it still wears
    statuses: dict[str, int] = field(default_factory=dict)
    speed: int = 0  # thousandths of a pixel a tick
    walked: int = 0  # thousandths of a pixel
    direction: int = -1  # -1 is towards the house
    stance: Stance = "ground"  # decides which damage reaches it
    meal: int = 0  # the id of what it is biting
    wave: int = 0  # that brought it
    has_head: bool = True  # without, it cannot bite or enter the house
    carried: str = ""  # a kind of plant
    shift: int = 0  # pixels by which its rig is drawn to the right
    # Percentages: of its kind's size, of its kind's health, and of the way into the water.
    stature: int = 100
    vigour: int = 100
    immersion: int = 0
    # Ticks that are left of each.
    rising: int = 0
    dropping: int = 0
    recoiling: int = 0

    @property
    def left(self) -> int:
        """The x of its hit box's left edge."""
        return self.x + self.kind.box[0]

    @property
    def right(self) -> int:
        """The x of its hit box's right edge."""
        return self.x + self.kind.box[1]

    @property
    def centre(self) -> int:
        """The x of its hit box's middle."""
        return self.x + sum(self.kind.box) // 2

    @property
    def risen(self) -> float:
        """How far it is out of the ground, from 0 to 1."""
        return 1 - self.rising / RISE_TICKS

    @property
    def size(self) -> float:
        """The scale at which it is drawn."""
        return self.stature / 100

    @property
    def depth(self) -> float:
        """How far it is in the water, from 0 to 1."""
        return self.immersion / 100

    @property
    def _lurch(self) -> float:
        """Pixels by which a walker looks ahead of its even pace. The rules never read it."""
        return 1.4 * math.sin(math.tau * self.walked / STEP) if self.action == "walk" else 0

    def position(self, stage: Stage) -> tuple[float, float]:
        x = self.x + self.anchor
        return x + self.shift + self.x_fine / FINE, stage.ground(self.row, x) + self.y + self.y_fine / FINE

    def has(self, item: Item) -> bool:
        """Whether it still has a piece of armour, or its gear."""
        return self.kind.gear in self.flags if item == "gear" else item in self.armour

    def speed_now(self) -> int:
        """Thousandths of a pixel a tick to the right, for those who aim ahead of it."""
        if self.meal or self.recoiling or self.action != self.kind.pace(self)[0]:
            return 0
        return self.speed * self.direction * self._pace // 100

    def _update(self, world: World) -> None:
        if (not self.has_head or self.body < self.kind.drains_below) and world.rng.chance(20):
            self.body -= 3 if self.kind.body >= 500 else 1
            if self.body <= 0:
                self.kill(world)
                return
        held = self.rising or self.dropping or self.recoiling
        resting = held or world.tick * self._pace % 100 >= self._pace
        if self.statuses:
            self._bear_statuses(world)
            if self.gone:
                return
        if held:
            self._count_down(world)
        if not resting:
            self.clock += 1
            self.age += 1
            if self.y and self.speed and self.stance == "ground":
                self.y += 1 if self.y < 0 else -1  # off a ladder, or over from another row
            self.kind.tick(world, self)
            if world.terrain[self.row] == WATER:
                self._wade(world)

    def _count_down(self, world: World) -> None:
        self.rising = max(self.rising - 1, 0)
        if self.dropping:
            self.dropping -= 1
            self.y = -DROP_SPEED * self.dropping
            self.stance = "away" if self.dropping else "ground"
        if self.recoiling and self._pace:
            self.recoiling -= 1
            self.clock += 1
            if not self.recoiling:
                self._change_row(world)

    def _wade(self, world: World) -> None:
        """Settle as deep as the water is here."""
        was_wet = self.immersion
        if self.stance not in ("flying", "away", "tunnelling") and "anchored" not in self.kind.traits:
            self.immersion = water_depth(self.x + self.anchor)
        if bool(was_wet) != bool(self.immersion):
            self.flag("swimming", bool(self.immersion))
            world.effect("splash", self)

    def set_off(self, world: World) -> None:
        """Start walking, at a newly drawn speed."""
        gait, (slowest, fastest) = self.kind.pace(self)
        self.speed = world.rng.between(fine(slowest), fine(fastest))
        self.meal = 0
        self.play(gait)

    def walk(self, world: World) -> None:
        """Take one tick's step, which may be into the house."""
        step = self.speed * self._glide // 100 if self.action in self.kind.glides else self.speed
        self.move(step * self.direction)
        self.walked += step
        if self.direction > 0:
            if self.x > SCREEN_RIGHT + 50:
                world.remove(self)
        elif self.x * FINE + self.x_fine <= self.kind.goal * FINE and self.has_head:
            world._breach(self)

    def recoil(self, ticks: int) -> None:
        """Stop eating, and after a while move to a neighbouring row of the same terrain."""
        self.recoiling, self.meal = ticks, 0
        self.play("idle")

    def _change_row(self, world: World) -> None:
        near = [row for row in (self.row - 1, self.row + 1) if row in world.level.rows]
        if rows := [row for row in near if world.terrain[row] == world.terrain[self.row]]:
            row = world.rng.pick(rows)
            self.y += (self.row - row) * world.stage.row_height
            world._relist(self, row=row, hypnotised=self.hypnotised)
        self.set_off(world)

    def columns_within(self, reach: tuple[int, int]) -> range:
        """The columns, from the right, whose plants overlap a span of offsets enough to be bitten."""
        # This is `column_at`, and two limits, without the calls: each zombie asks in every tick.
        x = self.x - LAWN_LEFT
        first = (x + reach[1] - EDIBLE[0] - BITE_OVERLAP) // CELL_WIDTH
        beyond = (x + reach[0] - EDIBLE[1] + BITE_OVERLAP - 1) // CELL_WIDTH
        return range(first if first < COLUMNS else COLUMNS - 1, beyond if beyond > -1 else -1, -1)

    def plant_within(self, world: World, reach: tuple[int, int]) -> Plant | None:
        """The first edible plant in those columns."""
        for column in self.columns_within(reach):
            for plant in world._cells.get((self.row, column), ()):
                if plant.kind.is_edible(plant):
                    return plant
        return None

    def eat(self, world: World) -> bool:
        """Bite whatever is at its mouth, or set off again after a meal. Says whether it is eating."""
        food = self.food(world)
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

    def food(self, world: World) -> Plant | Zombie | None:
        """What it would bite now. It climbs over a plant that has something `climbable` against it."""
        if not self.has_head:
            return None
        if (self.hypnotised or world._allies[self.row]) and (foe := self.foe(world)):
            return foe
        plant = None if self.hypnotised else self.plant_within(world, self.kind.mouth)
        if (
            plant
            and world.obstacles
            and self.direction < 0
            and world.obstacle_with("climbable", self.row, plant.column)
        ):
            self.y = max(min(self.y, 3 * (self.x - plant.x)), -CLIMB_HEIGHT)
            return None
        return plant

    def foe(self, world: World) -> Zombie | None:
        """A zombie of the other side that is at its mouth."""
        for foe in world.lanes[self.row] if self.hypnotised else world._allies[self.row]:
            # Both face each other across the same gap, so neither bites first.
            if -20 <= (foe.x - self.x) * self.direction <= 50 and foe.stance == "ground" and not foe.rising:
                return foe
        return None

    def hit(self, world: World, amount: int, damage: Damage = SHOT) -> None:
        """Take one projectile, pulse or blast."""
        if not self.gone:
            world.emit("hit", self, damage=amount)
            self.wound(world, amount, damage)

    def wound(self, world: World, amount: int, damage: Damage = SHOT) -> None:
        """Lose health from the outside in, without a `hit` event."""
        self.hit_at = world.tick
        for armour in world.content.armour.values() if self.armour and not damage.inward else ():
            if amount and armour.id in self.armour and (meeting := armour.meets(damage)) != "skipped":
                excess = self._wear(world, armour, amount)
                if meeting == "blocks":
                    amount = excess if damage.spills or not armour.stops else 0
        if self.gone:
            return
        self.body -= amount
        burnt = damage.burns and self.body <= 0
        if "solid" in self.kind.traits:
            self._show_wear(self.body, self.kind.body)
        else:
            self._lose_limbs(world, seen=not burnt)
        if self.body <= 0:
            self.kill(world, "burns" if burnt else "falls")

    def is_warded(self, damage: Damage) -> bool:
        """Whether its armour keeps what comes with a hit, such as chill, from reaching it."""
        worn = (self._world.content.armour[name] for name in self.armour)
        return any(armour.wards and armour.meets(damage) == "blocks" for armour in worn)

    def _wear(self, world: World, armour: Armour, amount: int) -> int:
        """Take damage on a piece of armour, and give what it cannot absorb."""
        left = self.armour[armour.id] - amount
        if left > 0:
            self.armour[armour.id] = left
            self._show_wear(left, self.kind.full_armour.get(armour.id, 0))
        else:
            if armour.falls_off:
                world.cue("armour_lost", self, flags=self.flags)
            self.lose(world, armour.id)
        return max(-left, 0)

    def lose(self, world: World, item: Item) -> None:
        """Have a piece of armour, or its gear, taken away."""
        if item == "gear":
            self.flag(self.kind.gear, False)
        else:
            self.armour.pop(item, None)
            self._show_armour()
        self.kind.item_lost(world, self, item)

    def _show_armour(self) -> None:
        known = self._world.content.armour
        worn = {known[name].flag for name in self.armour}
        for armour in known.values():
            if armour.flag:
                self.flag(armour.flag, armour.flag in worn)

    def _show_wear(self, left: int, full: int) -> None:
        self.flag("dented", left * 300 < full * self.vigour * 2)
        self.flag("wrecked", left * 300 < full * self.vigour)

    def _lose_limbs(self, world: World, seen: bool) -> None:
        full = self.kind.body * self.vigour
        if seen and self.body * 300 < full * 2 and "armless" not in self.flags:
            world.cue("arm_lost", self, flags=self.flags)
            self.flag("armless")
        if self.has_head and self.body * 300 < full:
            self.has_head = False
            world.emit("beheaded", self)
            if seen:
                world.cue("head_lost", self, flags=self.flags)
                self.flag("headless")

    def kill(self, world: World, death: Death = "falls") -> None:
        """End it, whatever health it has."""
        if self.gone:
            return
        self.body = 0
        world.remove(self)
        for status in self._borne():
            if not status.outlives:
                self._set_status(status, 0)
        world.emit("died", self)
        if "vehicle" in self.kind.traits and death != "vanishes":
            world.effect("wreck", self, shake=3)
        elif death == "burns" and "wide" not in self.kind.traits:
            world.effect("ash", self)
        elif death != "vanishes":
            self.play("die" if death != "drifts" else self.action)
            world.fallen.append(self)

    def _change_sides(self, world: World) -> None:
        world._relist(self, row=self.row, hypnotised=not self.hypnotised)
        self.direction = 1 if self.hypnotised else -1
        self.set_off(world)
