"""Little zombies that grow up as they cross the lawn."""

from typing import Annotated

from pydantic import Field

from pvz.core import Burst, RenderQueue
from pvz.game import PARTICLES, App, Effect, Part, Sound, Tone, Whole, World, Zombie

Percent = Annotated[Whole, Field(ge=1, le=100)]


class Growing(Part):
    """Each zombie has a growth spurt for every so many ticks that it has acted, so chill holds it back."""

    id = "growing"
    settings = ("every", "spurts", "size", "health")

    every: Annotated[Whole, Field(ge=1, le=100_000)] = 1000  # ticks
    spurts: Annotated[Whole, Field(ge=1, le=10)] = 4  # at most
    size: Percent = 18  # of its kind's, gained in each
    health: Percent = 30  # likewise

    def tick(self, world: World) -> None:
        for zombie in world.zombies:
            had = zombie.memory.get("spurts", 0)
            if had < min(zombie.age // self.every, self.spurts) and zombie.has_head:
                zombie.memory["spurts"] = had + 1
                self._grow(zombie)
                world.cue("spurt", zombie)

    def _grow(self, zombie: Zombie) -> None:
        """It keeps the same share of its health."""
        before, after = zombie.vigour, zombie.vigour + self.health
        zombie.stature, zombie.vigour = zombie.stature + self.size, after
        zombie.body = zombie.body * after // before
        zombie.armour = {name: left * after // before for name, left in zombie.armour.items()}


def _paint_picture(queue: RenderQueue, app: App) -> None:
    for x, size in ((38, 0.27), (8, 0.42), (-30, 0.62)):
        app.kit.figure(queue, app.content.zombies["basic"].art, (x, 40), scale=size)


STARS = Burst(
    PARTICLES, "star", 5, (0.4, 0.7), (90, 170), (230, 310), radius=16, drag=3, color=(0.85, 0.7, 1, 1)
)
CONTENT = (
    Growing,
    Effect("spurt", bursts=(STARS,), offset=(0, -90), only_with=(Growing.id,)),
    Sound(
        "spurt",
        "spurt",
        (Tone((240, 300, 620), 0.22, attack=0.03, decay=2, overtones=(2,)),),
        -28,
        vary=3,
        gap=0.3,
    ),
)
PICTURES = {"mini-10": _paint_picture}
