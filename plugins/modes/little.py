from typing import Annotated

from pydantic import Field

from pvz.game import Event, Part, Whole, World, Zombie

Percent = Annotated[Whole, Field(ge=1, le=400)]


class Little(Part):
    """Every zombie has a share of its usual size and health."""

    id = "little"
    settings = ("size", "health")
    listens = ("spawned",)

    size: Percent = 50
    health: Percent = 25

    def hear(self, world: World, event: Event) -> None:
        zombie = event.subject
        assert isinstance(zombie, Zombie)
        zombie.stature, zombie.vigour = self.size, self.health
        zombie.body = max(zombie.body * self.health // 100, 1)
        zombie.armour = {name: max(full * self.health // 100, 1) for name, full in zombie.armour.items()}
