"""Mechanics that many plants share. A variant of one is a few numbers."""

from typing import Annotated

from pvz.game.rules.bounds import Bounds, Cycle, EffectId, ObstacleId, PickupId, ProjectileId, Range, Span
from pvz.game.rules.entity import FINE, SCREEN_RIGHT, Entity
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.projectile import ARC_TICKS, ProjectileKind
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie


class Shooter(PlantKind):
    """Each time that its timer runs out, it fires a volley if a zombie is in reach."""

    projectile: ProjectileId  # that it fires
    cycle: Cycle = (136, 150)  # ticks between volleys
    # The tick of the `shoot` action at which each shot leaves.
    volley: Annotated[tuple[int, ...], Bounds(1, rising=True)] = (35,)
    recovery: int = 35  # ticks from the last shot to the end of the action
    reach: Span = (60, SCREEN_RIGHT)  # offsets from its cell's left edge
    spread: int = 0  # rows above and below its own into which it also fires
    muzzle_height: int = 45  # in pixels

    def start(self, world: World, plant: Plant) -> None:
        plant.timer = world.rng.between(1, self.cycle[1])

    def tick(self, world: World, plant: Plant) -> None:
        firing = plant.action != "idle" and plant.action.startswith("shoot")
        if firing:
            if plant.clock in self.volley:
                self.fire(world, plant)
            if plant.clock >= self.volley[-1] + self.recovery:
                self.rest(plant)
        plant.timer -= 1
        if plant.timer <= 0:
            plant.timer = world.rng.between(*self.cycle)
            # A fast variant may cut its recovery short, but never a volley.
            if not firing or plant.clock >= self.volley[-1]:
                self.take_aim(world, plant)

    def take_aim(self, world: World, plant: Plant) -> None:
        """Start an action whose name begins with `shoot`, if there is cause."""
        if plant.action in ("idle", "shoot") and self.sees_target(world, plant):
            plant.play("shoot")

    def rest(self, plant: Plant) -> None:
        """Called when a volley's action is over."""
        plant.play("idle")

    def sees_target(self, world: World, plant: Plant) -> bool:
        """Whether it has cause to fire."""
        return bool(self.targets(world, plant))

    def targets(self, world: World, plant: Plant) -> list[Zombie]:
        """The zombies in reach."""
        left, right, shot = plant.x + self.reach[0], plant.x + self.reach[1], self.projectile_kind(world)
        if shot.keeps_to_row and not self.spread:
            return world.targets_ahead(plant.row, left, right, shot.damage_kind)
        return world.targets_across(plant.row, self.spread, left, right, shot.damage_kind)

    def projectile_kind(self, world: World) -> ProjectileKind:
        """The kind that `projectile` names."""
        return world.content.kind(ProjectileKind, self.projectile)

    def fire(self, world: World, plant: Plant) -> None:
        """Let one shot of a volley go."""
        for row in range(world.stage.rows):
            if row == plant.row or (abs(row - plant.row) <= self.spread and row in world.level.rows):
                world.shoot(self.projectile, plant, height=self.muzzle_height, row=row)


class Lobber(Shooter):
    """Throws a `Lob` to where the leftmost zombie in reach will be."""

    cycle: Cycle = (286, 300)
    recovery: int = 55
    muzzle_height: int = 65

    def fire(self, world: World, plant: Plant) -> None:
        shot = world.shoot(self.ammunition(plant), plant, dx=20, height=self.muzzle_height)
        if target := min(self.targets(world, plant), key=lambda zombie: zombie.left, default=None):
            shot.target = target.id
            ahead = min(target.centre + target.speed_now() * ARC_TICKS // FINE, SCREEN_RIGHT)
            shot.launch(max(ahead, plant.centre))
        else:
            shot.launch(SCREEN_RIGHT - 80)

    def ammunition(self, plant: Plant) -> str:
        """The projectile that it throws next."""
        return self.projectile


class Producer(PlantKind):
    """Gives sun, or another pickup, at intervals."""

    pickup: PickupId = "sun"  # that it gives
    value: int = 25  # of each
    first: Range = (300, 1250)  # ticks until the first
    cycle: Cycle = (2350, 2500)  # ticks between two

    def start(self, world: World, plant: Plant) -> None:
        plant.timer = world.rng.between(*self.first)

    def tick(self, world: World, plant: Plant) -> None:
        plant.timer -= 1
        resting, producing = self.actions(plant)
        if plant.timer == 60:  # the clip lasts 100 ticks, and the pickup appears 60 into it
            plant.play(producing)
        elif plant.action != resting and plant.clock >= 100:
            plant.play(resting)
        if plant.timer <= 0:
            plant.timer = world.rng.between(*self.cycle)
            self.produce(world, plant)

    def produce(self, world: World, plant: Plant) -> None:
        """Give one pickup."""
        value = self.worth(plant)
        world.toss(self.pickup, value, plant)
        world.emit(self.pickup, plant, value=value, source=self.id)

    def worth(self, plant: Plant) -> int:
        """The value of the next pickup."""
        return self.value

    def actions(self, plant: Plant) -> tuple[str, str]:
        """What it does at rest, and while producing."""
        return "idle", "produce"


class Bomb(PlantKind):
    """Goes off once, a moment after it is planted."""

    recharge: int = 5000
    fuse: int = 100  # ticks until it goes off
    damage: int = 1800  # to each zombie that it reaches
    radius: int = 115  # in pixels
    rows: int = 1  # above and below its own
    effect: EffectId = "blast"  # that shows the blast
    shake: int = 6  # of the screen, in pixels
    leaves: ObstacleId | None = None  # an obstacle in its cell

    def start(self, world: World, plant: Plant) -> None:
        plant.play("fuse")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.clock >= self.fuse:
            world.remove(plant)
            self.explode(world, plant)

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        """A lit fuse cannot be chewed out."""

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        world.remove(plant)
        self.explode(world, plant)

    def explode(self, world: World, plant: Plant) -> None:
        """Called when it goes off, once it has left the board."""
        # What leaves a hole bursts from the ground, and takes the rest of its cell along.
        world.effect(self.effect, plant, dy=0 if self.leaves else -35, shake=self.shake)
        world.blast(plant.row, plant.centre, self.radius, self.rows, self.damage)
        if self.leaves:
            for other in tuple(world.plants_at(plant.row, plant.column)):
                world.remove(other)
            world.place(self.leaves, plant.row, plant.column)
