from pvz.game import Plant, PlantKind, Projectile, ProjectileId, ProjectileKind, World, art_file, cell_left

LOAD_CLIP = 125
FIRE_CLIP = 250
LEAVES_AT = 200


class Shell(ProjectileKind):
    """Goes straight up out of sight, and comes straight down on its mark."""

    damage: int = 1800
    radius: int = 115
    rows: int = 1
    flight: int = 174  # counting the tick in which it leaves
    speed: float = 9
    splat: str = "blast"
    points_ahead: bool = True

    def start(self, world: World, shot: Projectile) -> None:
        """Fired by something that does not aim, it comes down at the far end of its row."""
        shot.memory = {"row": shot.row, "x": cell_left(8)} | shot.memory

    def tick(self, world: World, shot: Projectile) -> None:
        left = self.flight - shot.age
        if left > self.flight // 2:
            shot.dy = -int(self.speed)
            shot.y += shot.dy
            return
        shot.row, shot.x, shot.dy = shot.memory["row"], shot.memory["x"], int(self.speed)
        shot.y = -shot.dy * left
        if left <= 0:
            world.effect(self.splat, shot, dy=-35, shake=8)
            world.blast(shot.row, shot.x, self.radius, self.rows, self.damage)
            world.remove(shot)


class Cannon(PlantKind):
    """Loads slowly, and fires where the player says."""

    projectile: ProjectileId
    first: int = 625
    cycle: int = 3475

    def start(self, world: World, plant: Plant) -> None:
        plant.timer = self.first
        plant.play("empty")

    def tick(self, world: World, plant: Plant) -> None:
        plant.timer = max(plant.timer - 1, 0)
        if plant.action == "fire":
            if plant.clock == LEAVES_AT:
                world.shoot(self.projectile, plant, dx=80, height=90, memory=dict(plant.memory))
            elif plant.clock >= FIRE_CLIP:
                plant.play("empty")
        elif plant.action == "empty" and plant.timer <= LOAD_CLIP:
            plant.play("load")
        elif plant.action == "load" and not plant.timer:
            plant.play("idle")
            world.cue("armed", plant)

    def can_aim(self, plant: Plant) -> bool:
        return plant.action == "idle"

    def aim(self, world: World, plant: Plant, x: int, y: int) -> None:
        row, _ = world.stage.cell_at(min(x, cell_left(8)), y) or (plant.row, 0)
        plant.memory.update(row=row, x=x)
        plant.timer = self.cycle
        plant.play("fire")


COB = Shell(id="cob", name="Cob", art=art_file(__file__, "cob"))
COB_CANNON = Cannon(
    id="cob_cannon",
    name="Cob Cannon",
    art=art_file(__file__),
    about="Goes on two Kernel-pults. Click it, then the lawn, for a blast every 35 seconds. Roll up!",
    cost=500,
    recharge=5000,
    width=2,
    upgrades="kernel_pult",
    projectile="cob",
)
