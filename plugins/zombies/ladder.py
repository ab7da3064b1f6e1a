from pvz.game import Item, ObstacleId, Plant, World, Zombie, ZombieKind, art_file

PLACE_CLIP = 100


class Climber(ZombieKind):
    """Leans its shield against the first `wall`, for all to climb."""

    leaves: ObstacleId = "leaning_ladder"
    run_speed: float = 0.376

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return ("run", (self.run_speed, self.run_speed)) if zombie.shield else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        food = zombie.food(world) if zombie.shield else None
        wall = world.plant_with("wall", food.row, food.column) if isinstance(food, Plant) else None
        if zombie.action != "place":
            if wall:
                zombie.meal = 0
                zombie.play("place")
            else:
                super().tick(world, zombie)
        elif not wall:
            zombie.set_off(world)
        elif zombie.clock >= PLACE_CLIP:
            world.cue("ladder", zombie)
            world.place(self.leaves, wall.row, wall.column)
            zombie.lose(world, "shield")

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        if not zombie.meal:
            zombie.set_off(world)


LADDER = Climber(
    id="ladder",
    name="Ladder Carrier",
    art=art_file(__file__),
    about="Runs behind a ladder, and leaves it on a nut or Pumpkin for all to climb. Had the top bunk.",
    traits=("metal", "fireproof"),
    body=500,
    shield=500,
    magnetic="shield",
    points=4,
    first_wave=10,
    weight=1000,
)
