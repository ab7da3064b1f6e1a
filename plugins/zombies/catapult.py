from pvz.game import Lob, Plant, Projectile, ProjectileId, World, Zombie, art_file, column_at
from pvz.plugins.zombies.vehicle import Vehicle

RELEASE_AT = 50
SHOOT_CLIP = 150


class Missile(Lob):
    """Comes down on the outermost plant of a cell, unless something shelters it."""

    def land(self, world: World, shot: Projectile) -> None:
        column = column_at(shot.x)
        if not world.shelter(shot.row, column):
            world.effect(self.splat, shot)
            for plant in world.plants_at(shot.row, column)[:1]:
                plant.hurt(world, self.damage, "struck")
        world.remove(shot)


class Artillery(Vehicle):
    """Stops to bombard the leftmost plant of its row, and drives on when it has no mark or no ammunition."""

    projectile: ProjectileId
    stops_at: int = 650
    ammunition: int = 20
    cycle: int = 300

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.timer:
            zombie.timer -= 1
            if zombie.action == "shoot" and zombie.clock == RELEASE_AT:
                self.fire(world, zombie)
            elif zombie.action == "shoot" and zombie.clock >= SHOOT_CLIP:
                zombie.play("idle")
        if zombie.timer:
            return
        if zombie.x <= self.stops_at and "empty" not in zombie.flags and self.mark(world, zombie):
            zombie.timer = self.cycle
            zombie.play("shoot")
            return
        if zombie.action != self.gait:
            zombie.set_off(world)
        super().tick(world, zombie)

    def mark(self, world: World, zombie: Zombie) -> Plant | None:
        for column in range(column_at(zombie.x - 60)):
            for plant in world.plants_at(zombie.row, column):
                if plant.kind.is_edible(plant):
                    return plant
        return None

    def fire(self, world: World, zombie: Zombie) -> None:
        if mark := self.mark(world, zombie):
            world.throw(self.projectile, zombie.row, zombie.x + 110, y=-130, direction=-1).launch(mark.centre)
            world.cue("lob", zombie)
            zombie.memory["fired"] = zombie.memory.get("fired", 0) + 1
            zombie.flag("empty", zombie.memory["fired"] >= self.ammunition)


BASKETBALL = Missile(
    id="basketball", name="Basketball", art=art_file(__file__, "basketball"), damage=75, splat="bonk"
)
CATAPULT = Artillery(
    id="catapult",
    name="Catapult",
    art=art_file(__file__),
    about="Parks and ladles twenty balls at your rearmost plant, then drives on. Coaches from his bed.",
    traits=("vehicle", "solid", "fireproof"),
    body=850,
    speed=(0.23, 0.37),
    projectile="basketball",
    points=5,
    first_wave=10,
    weight=1500,
)
