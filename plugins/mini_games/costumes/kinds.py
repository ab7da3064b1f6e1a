"""What the costumes do."""

from pvz.game import (
    COLUMNS,
    FINE,
    Cycle,
    EffectId,
    Plant,
    Positive,
    Projectile,
    ProjectileId,
    ProjectileKind,
    World,
    Zombie,
    ZombieKind,
    cell_left,
    column_at,
    fine,
)

MOUTH = (20, -80)  # from a zombie's x and the ground, to the end of its straw
FLIGHT_HEIGHT = 45
IN_VIEW = 740
PUFF_TICKS = 14  # for each pea


def _stands_tall(plant: Plant) -> bool:
    """Peas pass over pads, pots, spikes, mines and the free mushrooms."""
    kind = plant.kind
    is_low = kind.slot == "base" or "trap" in kind.traits or not kind.cost
    return kind.is_edible(plant) and not is_low


class Spitball(ProjectileKind):
    """Flies left, and hurts the first plant that stands in its way."""

    def tick(self, world: World, shot: Projectile) -> None:
        shot.move(-fine(self.speed))
        shot.y = min(shot.y + 1, -FLIGHT_HEIGHT)
        plant = next(filter(_stands_tall, world.plants_at(shot.row, column_at(shot.x + self.radius))), None)
        if plant:
            plant.hurt(world, self.damage, "struck")
            world.effect(self.splat, shot)
        if plant or shot.x < -self.radius:
            world.remove(shot)


class Wearer(ZombieKind):
    listed: bool = False
    terrain: tuple[str, ...] = ("soil", "roof", "water")


class Spitter(Wearer):
    """Shoots as it walks and eats; once it is hypnotised, at the other zombies."""

    projectile: ProjectileId = "spitball"
    turncoat_projectile: ProjectileId = "pea"
    cycle: Positive = 150
    volley: Positive = 1

    def tick(self, world: World, zombie: Zombie) -> None:
        super().tick(world, zombie)
        if zombie.gone or not zombie.has_head or zombie.x > IN_VIEW:
            return
        # It fills its cheeks first.
        zombie.timer = (zombie.timer + 1) % self.cycle
        puffs, into = divmod(self.cycle - zombie.timer - 1, PUFF_TICKS)
        zombie.flag("puffing", puffs <= self.volley)
        if puffs < self.volley and not into:
            world.cue("spitball", zombie)
            if zombie.hypnotised:
                world.throw(self.turncoat_projectile, zombie.row, zombie.right + 40, y=-FLIGHT_HEIGHT)
            else:
                height = MOUTH[1] + 38 * zombie.immersion // 100
                world.throw(self.projectile, zombie.row, zombie.x + MOUTH[0], y=height, direction=-1)


class Flopper(Wearer):
    """Flattens the first cell that it would bite, which is the end of it."""

    leap: Positive = 70  # ticks
    effects: tuple[EffectId, ...] = ("thud", "poof")

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action != "flop":
            if isinstance(food := zombie.food(world), Plant):
                zombie.memory["column"], zombie.meal = food.column, 0
                zombie.play("flop")
                world.cue("vault", zombie)
            else:
                super().tick(world, zombie)
        elif zombie.clock >= self.leap:
            if zombie.has_head and not zombie.hypnotised:
                world.crush(zombie.row, zombie.memory["column"], zombie)
            for effect in self.effects:
                world.effect(effect, zombie, dx=-55, dy=-15, shake=4)
            zombie.kill(world, "vanishes")


class Arsonist(Wearer):
    """Steams, boils over after some way, and burns every plant in its row."""

    reach: Cycle = (275, 450)  # pixels that it walks first
    warning: int = 100  # pixels of those for which it steams
    fuse: Positive = 100  # ticks
    effect: EffectId = "row_fire"

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.memory["reach"] = world.rng.between(*self.reach)

    def tick(self, world: World, zombie: Zombie) -> None:
        left = zombie.memory["reach"] - zombie.walked // FINE
        if left <= self.warning and "steaming" not in zombie.flags:
            zombie.flag("steaming")
            world.cue("steaming", zombie)
        if left > 0 or not zombie.has_head or zombie.hypnotised:
            if zombie.action == "fuse":
                zombie.set_off(world)
            super().tick(world, zombie)
        elif zombie.action != "fuse":
            zombie.meal = 0
            zombie.play("fuse")
        elif zombie.clock >= self.fuse:
            self.boil_over(world, zombie)

    def boil_over(self, world: World, zombie: Zombie) -> None:
        x, y = zombie.position(world.stage)
        for column in range(COLUMNS):
            middle = cell_left(column) + Plant.anchor
            dy = world.stage.ground(zombie.row, middle) - int(y)
            world.effect(self.effect, zombie, dx=middle - int(x), dy=dy, shake=0 if column else 6)
            for plant in tuple(world.plants_at(zombie.row, column)):
                plant.destroy(world, "blasted")
        zombie.kill(world, "burns")
