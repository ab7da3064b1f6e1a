from pvz.game import Item, Offset, Offsets, Positive, World, Zombie, ZombieKind, fine


class Jumper(ZombieKind):
    """Hurries up to the first plant, jumps it, and walks on without its gear. A `tall` plant stops it."""

    run_speed: float
    take_off: Offsets = (-29, 41)  # a plant in this span, from its x, is jumped
    landing: Offset = -80  # from the left edge of the jumped cell
    vault: Positive = 100
    keeps_gear: bool = False

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return ("run", (self.run_speed, self.run_speed)) if zombie.has("gear") else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "vault":
            self.fly(world, zombie)
        elif not (self.can_jump(zombie) and self.jump(world, zombie)):
            super().tick(world, zombie)

    def can_jump(self, zombie: Zombie) -> bool:
        return zombie.has("gear") and zombie.has_head and not zombie.hypnotised

    def jump(self, world: World, zombie: Zombie) -> bool:
        """Take off if a plant is in the way, and say whether one is."""
        plant = zombie.plant_within(world, self.take_off)
        if not plant or world.obstacle_with("climbable", plant.row, plant.column):
            return False
        blocked = world.plant_with("tall", plant.row, plant.column) is not None
        distance = max(zombie.x - plant.x, 0) if blocked else zombie.x - plant.x - self.landing
        zombie.memory["blocked"] = int(blocked)
        zombie.speed = -(-fine(distance) // self.vault) if blocked else fine(distance) // self.vault
        zombie.stance, zombie.meal = "raised" if self.keeps_gear else "leaping", 0
        zombie.play("vault")
        world.cue("vault", zombie)
        return True

    def fly(self, world: World, zombie: Zombie) -> None:
        zombie.move(-zombie.speed)
        if zombie.clock < self.vault:
            return
        if zombie.memory["blocked"]:
            world.cue("bump", zombie)
            world.effect("bonk", zombie, dx=-20, dy=-90)
        if self.keeps_gear and not zombie.memory["blocked"]:
            zombie.set_off(world)
        else:
            zombie.lose(world, "gear")

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        if item == "gear":
            zombie.stance = "ground"
            zombie.set_off(world)
