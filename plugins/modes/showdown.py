from pvz.game import Event, Part, World, ZombieId


class Showdown(Part):
    """One zombie comes at the start. Its lost health is the progress, and when it falls all others do."""

    id = "showdown"
    traits = ("unmetered",)
    settings = ("kind",)
    listens = ("died",)

    kind: ZombieId = "boss"

    champion: int = 0

    def start(self, world: World) -> None:
        zombie = world.spawn(self.kind, world.level.rows[-1])
        self.champion = zombie.id
        world.progress.title, world.progress.total = zombie.kind.name, zombie.body

    def tick(self, world: World) -> None:
        zombie = world.zombie(self.champion)
        world.progress.done = world.progress.total - (zombie.body if zombie else 0)

    def hear(self, world: World, event: Event) -> None:
        if event.subject and event.subject.id == self.champion:
            for zombie in world.attackers():
                zombie.kill(world)
