"""The daily level in play: its twists on the cards and on the zombies, and its score."""

from datetime import date
from typing import Annotated

from pydantic import Field

from pvz.game import SCREEN_RIGHT, Event, Input, Part, Plant, Sow, Ticks, Whole, World, Zombie, column_at
from pvz.plugins.daily.making import design

WARNING_TICKS = 500
FOR_A_WIN, FOR_A_MOWER = 1000, 250
MOST_FOR_SUN = 1000  # or it would pay to keep the last zombie alive for ever
STREET = 700  # the x from which a zombie walks in
Percent = Annotated[Whole, Field(ge=1, le=1000)]


class Daily(Part):
    id = "daily"
    traits = ("solved",)
    settings = ("day", "flags", "prices", "recharge", "bounty")
    listens = ("planted", "died", "won", "lost")
    order = 21  # after the cards are dealt

    day: date = date(2000, 1, 1)
    flags: tuple[Ticks, ...] = ()  # when a crowd comes
    prices: Percent = 100
    recharge: Percent = 100
    bounty: Annotated[Whole, Field(ge=0, le=1000)] = 0  # sun from each zombie

    score: int = 0

    def start(self, world: World) -> None:
        world.rng.state = self.day.toordinal()  # no seed is luckier than another
        for card in world.cards:
            card.cost = card.cost * self.prices // 100
        world.progress.total, world.progress.title = len(world.script), "Zombies"

    def tick(self, world: World) -> None:
        # Those who are due on the lawn itself climb out of it.
        while (
            world.script and world.script[-1].tick <= world.tick and (world.script[-1].x or STREET) < STREET
        ):
            arrival = world.script.pop()
            world.spawn(arrival.kind, arrival.row, arrival.x, rising=True)
        if world.tick + WARNING_TICKS in self.flags:
            world.cue("huge_wave")
        elif world.tick in self.flags[-1:]:
            world.cue("final_wave")

    def hear(self, world: World, event: Event) -> None:
        if event.name in ("won", "lost"):
            if event.name == "won":
                self.score += FOR_A_WIN + FOR_A_MOWER * _parked(world) + min(world.sun, MOST_FOR_SUN)
            world.emit("score", day=self.day.isoformat(), points=self.score)
        elif isinstance(subject := event.subject, Plant):
            for card in world.cards:
                if card.kind is subject.kind:
                    card.wait = card.full_wait = card.wait * self.recharge // 100
        elif isinstance(zombie := subject, Zombie):
            world.progress.done += 1
            self.score += 10 * zombie.kind.points * max(column_at(min(zombie.centre, SCREEN_RIGHT)), 0)
            if self.bounty:
                world.toss("sun", self.bounty, zombie).x = min(zombie.x + zombie.anchor, SCREEN_RIGHT - 50)

    def advice(self, world: World) -> Input | None:
        """The plantings that the level was made round."""
        for tick, kind, row, column in design(self.day).plan:
            if tick <= world.tick and all(each.kind.id != kind for each in world.plants_at(row, column)):
                for card in world.cards:
                    if card.kind.id == kind and not world.refusal(move := Sow(card.id, row, column)):
                        return move
        return None


def _parked(world: World) -> int:
    return sum(mower.action != "run" for mower in world.mowers)
