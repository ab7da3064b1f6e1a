from dataclasses import field
from pathlib import Path
from typing import Annotated

from pydantic import Field

from pvz.game import (
    Card,
    Click,
    Input,
    Obstacle,
    ObstacleKind,
    Part,
    PlantId,
    Ticks,
    Whole,
    World,
    ZombieId,
    phrase,
)

HAND = 10
Count = Annotated[Whole, Field(ge=0, le=54)]

VASE = ObstacleKind(id="vase", name="Vase", art=Path(__file__).parents[1] / "stages" / "art" / "vase.toml")


class Vases(Part):
    """Vases fill the lawn from the right. A click breaks one, and lets out a card or a zombie."""

    id = "vases"
    traits = ("free_cards",)
    settings = ("plants", "zombies", "marked", "patience")
    replaces = ("cards", "sky_sun", "ambush")
    order = 20

    plants: dict[PlantId, Count] = field(default_factory=dict)  # how many vases hide each
    zombies: dict[ZombieId, Count] = field(default_factory=dict)
    marked: Count = 2  # vases of plants that show it
    patience: Ticks = 4500  # left alone for this long, a vase breaks by itself

    hidden: dict[int, tuple[str, str]] = field(default_factory=dict)  # by vase: a sort and a kind
    waited: int = 0

    def start(self, world: World) -> None:
        sorts = {"plant": self.plants, "zombie": self.zombies}
        contents = [
            (sort, name) for sort, counts in sorts.items() for name in counts for _ in range(counts[name])
        ]
        cells = sorted(world.free_cells("soil"), key=lambda cell: -cell[1])
        for cell in cells[: len(contents)]:
            content = world.rng.pick(contents)
            contents.remove(content)
            self.hidden[world.place(VASE.id, *cell).id] = content
        friendly = [vase for vase in self._vases(world) if self.hidden[vase.id][0] == "plant"]
        for _ in range(min(self.marked, len(friendly))):
            vase = world.rng.pick(friendly)
            friendly.remove(vase)
            vase.flag("leafy")
        world.progress.title, world.progress.total = "Vases", len(self.hidden)
        world.had_zombies = world.had_zombies or bool(self.hidden)

    def _vases(self, world: World) -> list[Obstacle]:
        return [obstacle for obstacle in world.obstacles if obstacle.id in self.hidden]

    def has_zombies_to_send(self, world: World) -> bool:
        return bool(self.hidden)

    def tick(self, world: World) -> None:
        # A mod may give vases a lifetime, or a trait by which something clears them away.
        if len(vases := self._vases(world)) < len(self.hidden):
            world.progress.done += len(self.hidden) - len(vases)
            self.hidden = {vase.id: self.hidden[vase.id] for vase in vases}
        self.waited += 1
        if self.waited >= self.patience and self.hidden:
            self._break(world, world.rng.pick(vases))

    def click(self, world: World, x: int, y: int) -> None:
        world.cue("swing", x=x, y=y)
        for vase in self._vases(world):
            if (vase.row, vase.column) != world.stage.cell_at(x, y):
                continue
            if len(world.cards) >= HAND:
                world.cue("refused", reason=phrase("Plant some of your cards first"), input=Click(x, y))
            else:
                self._break(world, vase)

    def _break(self, world: World, vase: Obstacle) -> None:
        sort, name = self.hidden.pop(vase.id)
        self.waited = 0
        world.progress.done += 1
        world.effect("shards", vase, dy=-30)
        world.remove(vase)
        if sort == "zombie" and name in world.content.zombies:
            world.spawn(name, vase.row, vase.x - 20)
        elif sort == "plant" and name in world.content.plants and len(world.cards) < HAND:
            world.cards.append(
                Card(id=world.new_id(), kind=world.content.plants[name], cost=0, single_use=True)
            )
            world.cue("card_arrived")

    def advice(self, world: World) -> Input | None:
        """Marked vases first, then the furthest from the house; and more if a threat needs cards."""
        loose = [zombie for zombie in world.attackers() if zombie.has_head]
        cornered = not world.cards and len(loose) == 1 and loose[0].x < 300
        if not self.hidden or (loose and not cornered) or self.waited < 100 or len(world.cards) >= HAND:
            return None
        vase = min(self._vases(world), key=lambda vase: ("leafy" not in vase.flags, -vase.column))
        return Click(vase.x + vase.anchor, world.stage.cell_top(vase.row, vase.column) + 40)
