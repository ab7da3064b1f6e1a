from pathlib import Path
from typing import Annotated

from pydantic import Field

from pvz.game import (
    COLUMNS,
    Damage,
    Input,
    Part,
    Plant,
    PlantKind,
    Projectile,
    ProjectileId,
    ProjectileKind,
    Sow,
    Whole,
    World,
    Zombie,
    cell_left,
    fine,
    phrase,
)

ART = Path(__file__).parents[1] / "plants" / "art"
KNOCK = Damage(spills=False)
OFF_SCREEN = 840


class RollingNut(ProjectileKind):
    """Rolls right, glances towards the next row at each hit, and bounces off the lawn's edges."""

    speed: float = 2.2
    radius: int = 25
    damage: int = 1800
    damage_to_helmet: int = 900
    damage_to_shield: int = 400
    splat: str = "bonk"

    def start(self, world: World, shot: Projectile) -> None:
        shot.play("roll")
        shot.memory.update(veer=0, struck_row=-1)

    def tick(self, world: World, shot: Projectile) -> None:
        self.roll(world, shot)
        if shot.x > OFF_SCREEN:
            world.remove(shot)
        elif abs(shot.y) <= 25 and shot.row != shot.memory["struck_row"]:
            touched = world.targets(shot.row, shot.x - self.radius, shot.x + self.radius)
            if touched:
                self.strike(world, shot, min(touched, key=lambda zombie: zombie.x))

    def roll(self, world: World, shot: Projectile) -> None:
        veer, height = shot.memory["veer"], world.stage.row_height
        shot.move(fine(self.speed), fine(self.speed) * veer)
        if shot.y * veer > 0 and shot.row + veer not in world.level.rows:
            shot.memory["veer"] = -veer
        elif shot.y * veer > height // 2:
            shot.row += veer
            shot.y -= height * veer
            shot.memory["struck_row"] = -1

    def strike(self, world: World, shot: Projectile, zombie: Zombie) -> None:
        amount = (
            self.damage_to_shield
            if zombie.shield
            else self.damage_to_helmet
            if zombie.helmet
            else self.damage
        )
        zombie.hit(world, amount, KNOCK)
        world.effect(self.splat, shot, dx=30, dy=-40)
        world.cue("ricochet", shot)
        ways = [veer for veer in (-1, 1) if shot.row + veer in world.level.rows] or [0]
        back = -shot.memory["veer"]
        shot.memory["veer"] = back if back in ways else world.rng.pick(ways)
        shot.memory["struck_row"] = shot.row


class BlastingNut(RollingNut):
    blast_radius: int = 90

    def strike(self, world: World, shot: Projectile, zombie: Zombie) -> None:
        world.effect("blast", shot, dy=-35, shake=6)
        world.blast(shot.row, shot.x, self.blast_radius, 1, self.damage)
        world.remove(shot)


class Bowled(PlantKind):
    """Becomes its projectile as soon as it is set down."""

    projectile: ProjectileId
    cost: int = 0
    listed: bool = False

    def start(self, world: World, plant: Plant) -> None:
        world.remove(plant)
        world.shoot(self.projectile, plant, dx=plant.anchor, height=0)


NUTS = (
    RollingNut(id="bowling_nut", name="Bowling Nut", art=ART / "wall_nut.toml"),
    BlastingNut(id="blast_nut", name="Blast Nut", art=ART / "blast_nut.toml"),
    Bowled(
        id="bowling_nut",
        name="Bowling Nut",
        art=ART / "wall_nut.toml",
        about="Rolls down its row and ricochets from zombie to zombie.",
        projectile="bowling_nut",
    ),
    Bowled(
        id="blast_nut",
        name="Blast Nut",
        art=ART / "blast_nut.toml",
        about="Rolls down its row and explodes on the first zombie.",
        projectile="blast_nut",
    ),
)


class Bowling(Part):
    """Plants go only left of a line. The nuts come from a conveyor."""

    id = "bowling"
    settings = ("columns",)

    columns: Annotated[Whole, Field(ge=1, le=COLUMNS)] = 3

    def refusal(self, world: World, kind: PlantKind, row: int, column: int) -> str | None:
        return phrase("Stay left of the line") if column >= self.columns else None

    def advice(self, world: World) -> Input | None:
        nuts = [card for card in world.cards if isinstance(card.kind, Bowled)]
        covered = {shot.row for shot in world.projectiles if not shot.memory.get("veer")}
        # Waiting lets a crowd gather, which gives more ricochets for each nut.
        line = 740 if len(nuts) >= 8 else 480
        due = [z for lane in world.lanes for z in lane if 0 < z.x < line and z.row not in covered]
        if not (nuts and due):
            return None
        zombie = min(due, key=lambda zombie: zombie.x)
        column = max((c for c in range(self.columns) if cell_left(c) <= zombie.x), default=0)
        return Sow(nuts[0].id, zombie.row, column)
