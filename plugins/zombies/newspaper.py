from pvz.game import Item, World, Zombie, ZombieKind, art_file


class Hothead(ZombieKind):
    """Stops short when its armour goes, then runs."""

    gasp: int = 150
    run_speed: float = 0.42

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        zombie.meal = 0
        zombie.play("gasp")
        world.cue("gasp", zombie)

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return super().pace(zombie) if zombie.shield else ("run", (self.run_speed, self.run_speed))

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action != "gasp":
            super().tick(world, zombie)
        elif zombie.clock >= self.gasp:
            zombie.set_off(world)


NEWSPAPER = Hothead(
    id="newspaper",
    name="Night Reader",
    art=art_file(__file__),
    about="Her paper stops a few peas. Without it she charges, for she had only one clue to go.",
    shield=150,
    points=2,
    weight=1000,
)
