from pvz.game import World, Zombie, ZombieId, ZombieKind, art_file

# Every dancer takes the beat from the world's clock, so that a troupe keeps in step.
BAR = 500
POSE = 100
PLACES = {"above": (-1, 0), "below": (1, 0), "ahead": (0, -100), "behind": (0, 100)}


class Dancing(ZombieKind):
    """Ends each bar with a pose."""

    speed: tuple[float, float] = (0.21, 0.21)
    goal: int = -130
    terrain: tuple[str, ...] = ("soil",)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.eat(world):
            return
        posing = zombie.has_head and world.tick % BAR >= BAR - POSE
        if posing and zombie.action != "pose":
            zombie.play("pose")
        elif not posing:
            if zombie.action != self.gait:
                zombie.set_off(world)
            zombie.walk(world)


class Leader(Dancing):
    """Sweeps on, calls up a dancer on each side, and replaces those who fall."""

    backup: ZombieId = "backup_dancer"
    entrance: int = 300
    entrance_speed: float = 0.45  # so that it is in view when it first calls
    summon: int = 150

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        entering = zombie.age < self.entrance
        return (self.gait, (self.entrance_speed, self.entrance_speed)) if entering else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.age < self.entrance:
            ZombieKind.tick(self, world, zombie)
        elif zombie.action == "summon":
            if zombie.clock >= self.summon:
                zombie.set_off(world)
        # Of the two ticks, a chilled dancer acts on one.
        elif (zombie.age == self.entrance or world.tick % BAR < 2) and self.call_up(world, zombie):
            zombie.meal = 0
            zombie.play("summon")
            world.cue("summon", zombie)
        else:
            super().tick(world, zombie)

    def call_up(self, world: World, leader: Zombie) -> bool:
        """Fill the empty places of the troupe, and say whether there were any."""
        troupe = {zombie.id for zombie in world.zombies if zombie.hypnotised == leader.hypnotised}
        kind = world.content.kind(ZombieKind, self.backup)
        called = False
        for place, (rows, dx) in PLACES.items():
            row, x = leader.row + rows, leader.x + dx
            # None rises behind the mowers, where it could not be stopped.
            has_room = row in world.level.rows and kind.suits_row(world, row) and x >= 0 and world.room
            if leader.has_head and has_room and leader.memory.get(place) not in troupe:
                backup = world.spawn(self.backup, row, x, rising=True)
                if leader.hypnotised:
                    backup.hypnotise(world)
                leader.memory[place] = backup.id
                called = True
        return called

    def suits_row(self, world: World, row: int) -> bool:
        return super().suits_row(world, row) and {row - 1, row + 1} <= set(world.level.rows)


DANCER = Leader(
    id="dancer",
    name="Dream Dancer",
    art=art_file(__file__),
    about="Calls four swans out of the ground, and replaces any that fall. Awake, she has two left feet.",
    body=500,
    points=5,
    first_wave=5,
    weight=1000,
)
BACKUP_DANCER = Dancing(
    id="backup_dancer",
    name="Backup Dancer",
    art=art_file(__file__, "backup_dancer"),
    about="Rises beside the Dream Dancer and keeps in step. Is not sure whose dream this is.",
)
