"""Zombies that cannot be seen, until a snore, a hit, a bite or a light gives them away."""

from pathlib import Path

from pvz.core import Burst, RenderQueue
from pvz.game import App, Effect, Event, Part, Sound, Status, Ticks, Voice, World, Zombie, column_at

SNORE = Path(__file__).parent / "art" / "snore.svg"
UNSEEN = Status(id="unseen", name="Unseen", opacity=0, wears_off=False, outlives=False)
GLIMPSED = Status(id="glimpsed", name="Glimpsed", opacity=0.5, outlives=False, tint=(0.75, 0.95, 1), order=45)
LOOK_TICKS = 10  # between two looks round for lights
GLIMPSE_TICKS = 25


class Unseen(Part):
    id = "invisible"
    settings = ("snores",)
    listens = ("spawned", "hit", "chew", "lost")

    snores: Ticks = 900  # between two of one zombie; 0 for none

    def hear(self, world: World, event: Event) -> None:
        if isinstance(event.subject, Zombie):
            event.subject.afflict(UNSEEN.id if event.name == "spawned" else GLIMPSED.id, GLIMPSE_TICKS)

    def tick(self, world: World) -> None:
        for zombie in world.zombies if self.snores else ():
            if (world.tick + 137 * zombie.id) % self.snores == 0 and zombie.has_head:
                world.cue("snore", zombie)
        if world.tick % LOOK_TICKS == 0:
            for plant in world.plants:
                if plant.kind.light and not plant.asleep:
                    rows, columns = plant.kind.light
                    for zombie in world.zombies:
                        across = abs(column_at(zombie.x + zombie.anchor) - plant.column)
                        if abs(zombie.row - plant.row) < rows and across <= columns:
                            zombie.afflict(GLIMPSED.id, GLIMPSE_TICKS)


def _paint_picture(queue: RenderQueue, app: App) -> None:
    app.kit.figure(
        queue, app.content.zombies["conehead"].art, (14, 40), scale=0.55, color=(0.75, 0.95, 1, 0.45)
    )
    for x, y, size in ((-16, -2, 0.7), (-32, -22, 1)):
        app.kit.picture(queue, SNORE, "z", (x, y), scale=size)


CONTENT = (
    Unseen,
    UNSEEN,
    GLIMPSED,
    Effect(
        "snore",
        bursts=(Burst(SNORE, "z", 2, (1.2, 1.7), (14, 40), (235, 290), scale=(0.5, 0.8), end_scale=1.6),),
        offset=(-15, -55),
        only_with=(Unseen.id,),
    ),
    Sound(
        "snore",
        "snore",
        (Voice((62, 84, 58), 0.8, vowels="oum", rasp=0.9, attack=0.25),),
        -30,
        vary=3,
        gap=0.8,
    ),
)
PICTURES = {"mini-6": _paint_picture}
