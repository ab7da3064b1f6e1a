"""The last zombie, and what it throws."""

from collections.abc import Iterator
from typing import Annotated

from pvz.game import (
    COLUMNS,
    Bounds,
    Lob,
    Projectile,
    ProjectileId,
    ProjectileKind,
    Range,
    World,
    Zombie,
    ZombieId,
    ZombieKind,
    art_file,
    cell_left,
    column_at,
    fine,
)

ORIGIN = (720, 560)
SHIFT = 70  # he is drawn further right, so that he hides less of the roof
MOUTH_Y = 390
BALL_HEIGHT = 48
# For each action: its length, the tick at which its deed is done, and what follows.
ROUTINE = {
    "enter": (300, 0, "idle"),
    "drop": (200, 100, "idle"),
    "stomp": (200, 100, "idle"),
    "throw": (250, 150, "idle"),
    "lower": (150, 0, "low"),
    "low": (700, 0, "spit"),
    "spit": (200, 100, "low"),
    "raise": (150, 0, "idle"),
}
STOMP_COLUMNS = range(5, COLUMNS)


class Roller(ProjectileKind):
    """Rolls down its row, and flattens every plant."""

    speed: float = 0.7

    def tick(self, world: World, shot: Projectile) -> None:
        shot.move(-fine(self.speed))
        shot.y += max(min(-BALL_HEIGHT - shot.y, 4), -4)  # from the mouth to its row
        world.crush(shot.row, column_at(shot.x - 20), shot)
        if shot.x < -60:
            world.remove(shot)


class Wrecker(Lob):
    """Flattens two rows of three cells."""

    def land(self, world: World, shot: Projectile) -> None:
        world.effect(self.splat, shot, dy=-shot.y, shake=12)
        for row in (shot.row, shot.row + 1):
            for step in (-1, 0, 1):
                world.crush(row, column_at(shot.x) + step, shot)
        world.remove(shot)


class Boss(ZombieKind):
    """Stands over every row and sends others in. It can be hurt only while its head is down."""

    drops_at: int = 600
    # Ticks between drops: at first, then from each of `weakened` on.
    drop_cycles: tuple[Range, ...] = ((450, 550), (350, 450), (150, 250))
    weakened: tuple[int, ...] = (60, 25)  # percent of its health
    schedule: tuple[tuple[int, ZombieId], ...] = ((3500, "basic"), (8000, "conehead"), (12500, "buckethead"))
    mix: tuple[ZombieId, ...] = (
        *("conehead", "buckethead", "football", "pole_vaulter", "jack_in_the_box", "ladder"),
        *("zomboni", "catapult", "pogo", "newspaper", "screen_door", "gargantuar"),
    )
    head_cycle: Range = (4000, 5000)
    attack_cycle: Range = (4000, 5000)
    balls: tuple[ProjectileId, ProjectileId] = ("fire_ball", "ice_ball")
    thief: ZombieId = "bungee"
    thieves: Annotated[int, Bounds(most=1000)] = 3
    missile: ProjectileId = "van"

    def faults(self) -> Iterator[str]:
        if len(self.drop_cycles) <= len(self.weakened):
            yield f"drop_cycles: should have {len(self.weakened) + 1} ranges, one more than `weakened` has"

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.x, zombie.stance = ORIGIN[0] - zombie.anchor, "away"
        zombie.shift = SHIFT
        zombie.y = ORIGIN[1] - world.stage.ground(zombie.row, ORIGIN[0])
        # The ticks at which each is next due.
        zombie.memory.update(
            arrived=world.tick,
            drop=world.tick + world.rng.between(*self.drop_cycles[0]) - ROUTINE["drop"][1],
            lower=world.tick + world.rng.between(*self.head_cycle),
            attack=0,
        )
        zombie.play("enter")

    def tick(self, world: World, zombie: Zombie) -> None:
        length, deed_at, following = ROUTINE.get(zombie.action, (0, 0, "idle"))
        if deed_at and zombie.clock == deed_at:
            getattr(self, zombie.action)(world, zombie)
        elif zombie.action != "idle" and zombie.clock >= length:
            if zombie.action == "low" and zombie.memory.pop("spat", 0):
                following = "raise"
                zombie.thaw()
                zombie.flag("fire", False)
                zombie.flag("ice", False)
            zombie.stance = "raised" if following in ("low", "spit") else "away"
            zombie.play(following)
        # One drop may cut the end of another short.
        if zombie.action == "idle" or (zombie.action == "drop" and zombie.clock >= deed_at):
            self.decide(world, zombie)

    def stage_of(self, zombie: Zombie) -> int:
        return sum(zombie.body * 10_000 < self.body * zombie.vigour * percent for percent in self.weakened)

    def decide(self, world: World, zombie: Zombie) -> None:
        due, rng, stage = zombie.memory, world.rng, self.stage_of(zombie)
        if world.tick >= due["lower"]:
            due["lower"] = world.tick + rng.between(*self.head_cycle)
            zombie.flag(rng.pick(("fire", "ice")))
            zombie.play("lower")
        elif stage and world.tick >= due["attack"]:
            due["attack"] = world.tick + rng.between(*self.attack_cycle)
            self.attack(world, zombie, stage)
        elif world.tick >= due["drop"]:
            due["drop"] = world.tick + rng.between(*self.drop_cycles[stage])
            zombie.play("drop")

    def attack(self, world: World, zombie: Zombie, stage: int) -> None:
        choices = ["thieves", *["stomp"] * bool(self.rows_underfoot(world)), *["throw"] * (stage > 1)]
        if (choice := world.rng.pick(choices)) != "thieves":
            zombie.play(choice)
            return
        for _ in range(min(self.thieves, world.room)):
            world.spawn(self.thief, world.rng.pick(world.level.rows))

    def rows_underfoot(self, world: World) -> list[int]:
        return [row for row in world.level.rows if any(world.plants_at(row, each) for each in STOMP_COLUMNS)]

    def drop(self, world: World, zombie: Zombie) -> None:
        age = world.tick - zombie.memory["arrived"]
        names = [name for until, name in self.schedule if age < until][:1] or self.mix
        kinds = [world.content.zombies[name] for name in names if name in world.content.zombies]
        if kinds and world.room:
            kind = world.rng.pick(kinds)
            rows = [row for row in world.level.rows if kind.suits_row(world, row)] or world.level.rows
            world.effect("poof", world.spawn(kind.id, world.rng.pick(rows), self.drops_at), dy=-50)

    def spit(self, world: World, zombie: Zombie) -> None:
        zombie.memory["spat"] = 1
        world.cue("spit", zombie)
        ball = self.balls[0] if "fire" in zombie.flags else self.balls[1]
        row, x = world.rng.pick(world.level.rows), self.drops_at + 40
        world.throw(ball, row, x, y=MOUTH_Y - world.stage.ground(row, x))

    def stomp(self, world: World, zombie: Zombie) -> None:
        row = world.rng.pick(self.rows_underfoot(world) or world.level.rows)
        dy = world.stage.ground(row, cell_left(7)) - ORIGIN[1]
        world.effect("thud", zombie, dx=cell_left(7) - ORIGIN[0] - SHIFT, dy=dy, shake=10)
        for each in (row, row + 1):
            for column in STOMP_COLUMNS:
                world.crush(each, column, zombie)

    def throw(self, world: World, zombie: Zombie) -> None:
        world.cue("throw", zombie)
        row = world.rng.pick(world.level.rows[:-1] or world.level.rows)
        van = world.throw(
            self.missile, row, self.drops_at + SHIFT, y=260 - world.stage.ground(row, self.drops_at)
        )
        van.launch(cell_left(world.rng.between(1, 3)) + 40)


FIRE_BALL = Roller(id="fire_ball", name="Fire ball", art=art_file(__file__, "fire_ball"), traits=("blazing",))
ICE_BALL = Roller(id="ice_ball", name="Ice ball", art=art_file(__file__, "ice_ball"), traits=("icy",))
VAN = Wrecker(id="van", name="Van", art=art_file(__file__, "van"), splat="wreck")
BOSS = Boss(
    id="boss",
    name="The Sandman",
    art=art_file(__file__),
    about="Can be hurt only while his head is down. Ice puts out his fire, and a Jalapeno melts his hail.",
    traits=("giant", "solid", "anchored", "wide"),
    body=40000,
    box=(16, 156),
    fall=500,
    points=10,
)
