"""A plant that is set down only to be sent on its way."""

from pvz.game import Plant, PlantKind, ProjectileId, World


class Launched(PlantKind):
    """Becomes its projectile as soon as it is set down."""

    projectile: ProjectileId

    def start(self, world: World, plant: Plant) -> None:
        world.remove(plant)
        world.shoot(self.projectile, plant, dx=plant.anchor, height=0)
