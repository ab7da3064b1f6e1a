from pvz.game import COLUMNS, Bomb, Plant, World, art_file, cell_left


class RowFire(Bomb):
    """Burns its whole row, with all that is `icy` in it."""

    def explode(self, world: World, plant: Plant) -> None:
        for column in range(COLUMNS):
            dx = cell_left(column) - plant.x
            dy = world.stage.ground(plant.row, plant.centre + dx) - int(plant.position(world.stage)[1])
            world.effect(self.effect, plant, dx=dx, dy=dy, shake=0 if dx else self.shake)
        for zombie in world.lanes[plant.row]:
            zombie.thaw()
        world.blast(plant.row, plant.centre, self.radius, self.rows, self.damage)
        for thing in (*world.obstacles, *world.projectiles):
            if thing.row == plant.row and "icy" in thing.kind.traits:
                world.remove(thing)


JALAPENO = RowFire(
    id="jalapeno",
    name="Jalapeno",
    art=art_file(__file__),
    about="Burns its whole row, ice and ladders included. The ice bag is not bringing the fever down.",
    traits=("fiery",),
    cost=125,
    radius=1000,
    rows=0,
    effect="row_fire",
)
