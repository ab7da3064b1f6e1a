"""Who lives in the tank, and what they eat. All keep to row 0, and go up and down by their `y`."""

import math

from pvz.game import (
    Cycle,
    Pickup,
    PickupId,
    PickupKind,
    Positive,
    Projectile,
    ProjectileKind,
    World,
    Zombie,
    ZombieKind,
    art_file,
    fine,
)

LEFT, RIGHT, SURFACE, GRAVEL = 90, 710, 100, 550  # of the water, on the screen
DEEPEST = 345  # a swimmer's `y`
MOUTH = (34, -8)  # ahead of a swimmer's middle, and below it
REACH = 80  # within which he can suck a biscuit from above or below the depths that he swims at
GULP_TICKS = 50


class Biscuit(ProjectileKind):
    def tick(self, world: World, shot: Projectile) -> None:
        shot.move(0, fine(self.speed))
        if shot.position(world.stage)[1] >= GRAVEL:
            world.effect("crumbs", shot)
            world.remove(shot)


BISCUIT = Biscuit(id="biscuit", name="Biscuit", art=art_file(__file__, "biscuit"), speed=0.25, shadow=False)


def biscuits(world: World) -> list[Projectile]:
    return [shot for shot in world.projectiles if isinstance(shot.kind, Biscuit)]


class Swimmer(ZombieKind):
    """Potters about and gives sun. His health runs down, and a biscuit brings it back."""

    first_health: Positive = 250
    appetite: Positive = 10  # ticks for each point of health that he loses
    hungry_at: int = 150  # health
    starving_at: int = 60
    meal: int = 200  # health from one biscuit
    hurry: float = 0.9  # pixels a tick, towards food
    cycle: Cycle = (1000, 1500)  # ticks between two suns
    pickup: PickupId = "sun"

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.stance, zombie.body = "diving", min(self.first_health, self.body)
        zombie.timer = world.rng.between(*self.cycle) // 2

    def tick(self, world: World, zombie: Zombie) -> None:
        zombie.body -= zombie.age % self.appetite == 0 and not world.outcome
        zombie.flag("hungry", zombie.body <= self.hungry_at)
        zombie.flag("starving", zombie.body <= self.starving_at)
        if zombie.body <= 0:
            zombie.flags = ()
            zombie.kill(world)
            return
        zombie.timer -= 1
        if zombie.timer <= 0:
            zombie.timer = world.rng.between(*self.cycle)
            self._shine(world, zombie)
        if zombie.action == "gulp":
            if zombie.clock >= GULP_TICKS:
                zombie.set_off(world)
        elif "hungry" in zombie.flags and (food := biscuits(world)):
            x = zombie.x + zombie.anchor
            self._chase(world, zombie, min(food, key=lambda bit: (bit.x - x) ** 2 + (bit.y - zombie.y) ** 2))
        else:
            self._potter(world, zombie)

    def _shine(self, world: World, zombie: Zombie) -> None:
        x, y = map(int, zombie.position(world.stage))
        kind = world.content.kind(PickupKind, self.pickup)
        world.add(Pickup(kind=kind, value=kind.value, x=x, y=y, floor=min(y + 90, GRAVEL), dy=fine(0.3)))
        world.emit("sun", zombie, value=kind.value, source=self.id)

    def _chase(self, world: World, zombie: Zombie, food: Projectile) -> None:
        ahead = food.x - zombie.x - zombie.anchor
        if ahead * zombie.direction < -MOUTH[0] // 2:
            zombie.direction = -zombie.direction
        across, depth = ahead - MOUTH[0] * zombie.direction, food.y - MOUTH[1]
        if _swim(zombie, across, min(max(depth, 0), DEEPEST) - zombie.y, fine(self.hurry)) > MOUTH[0] // 2:
            return
        if abs(depth - zombie.y) <= REACH:
            zombie.body = min(zombie.body + self.meal, self.body)
            zombie.play("gulp")
            world.emit("fed", zombie)
            world.effect("crumbs", food)
            world.remove(food)

    def _potter(self, world: World, zombie: Zombie) -> None:
        goal, x = zombie.memory, zombie.x + zombie.anchor
        if "x" not in goal or _swim(zombie, goal["x"] - x, goal["y"] - zombie.y, zombie.speed) < 4:
            goal["x"] = world.rng.between(LEFT, RIGHT)
            rise = abs(goal["x"] - x) // 2
            goal["y"] = min(max(zombie.y + world.rng.between(-rise, rise), 0), DEEPEST)
        if abs(goal["x"] - x) > 2:
            zombie.direction = 1 if goal["x"] > x else -1


def _swim(zombie: Zombie, across: int, down: int, speed: int) -> int:
    """One tick's way towards a point that is so far off. Gives its distance."""
    distance = math.isqrt(across * across + down * down)
    if distance:
        zombie.move(across * speed // distance, down * speed // distance)
    return distance


SWIMMER = Swimmer(
    id="swimmer",
    name="Pet Snorkeller",
    art=art_file(__file__, "swimmer"),
    about="Gives sun for as long as he gets biscuits. Has forgotten which way the house was.",
    listed=False,
    traits=("solid",),
    body=300,
    speed=(0.3, 0.5),
    gait="paddle",
    terrain=("deep",),
)
