"""The raid's place in the menus, its record, and its part of the HUD."""

from dataclasses import field
from functools import partial

from pvz.game import TICKS_PER_SECOND, App, Level, LevelWidget, Match, Mode, PlayerData, World
from pvz.game.ui import IconButton
from pvz_raid.rules import RALLY_COST, Rally


class Record(PlayerData):
    id = "raid"

    fastest: dict[str, int] = field(default_factory=dict)  # seconds, by level

    def with_time(self, level: str, seconds: int) -> "Record":
        return Record(fastest=self.fastest | {level: min(seconds, self.fastest.get(level, seconds))})


class RaidMode(Mode):
    id = "raid"
    name = "Midnight raids"
    part = "raid"

    def record(self, app: App, level: Level) -> str:
        seconds = app.profile and app.profile.data(Record).fastest.get(level.id)
        return f"Best: {seconds} s" if seconds else ""

    def summary(self, app: App, world: World) -> tuple[str, str]:
        if world.outcome == "won":
            return "Midnight feast!", f"You were in after {world.tick // TICKS_PER_SECOND} seconds."
        return "Back to bed", "You are out of sun, and out of sleepwalkers."


class Alarms(LevelWidget):
    """A button at the end of each row, in place of the shovel. It also notes a win's time."""

    id = "raid_alarms"
    replaces = ("shovel",)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "raid" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        for row in self.world.level.rows:
            at, ring = (778, self.world.stage.ground(row, 778) - 35), partial(match.act, Rally(row))
            self.attach(IconButton(self.app, "fast", at, ring, f"Hurry this row: {RALLY_COST} sun"))

    def update(self) -> None:
        profile, world = self.app.profile, self.world
        if profile and self.match.run and any(event.name == "won" for event in self.match.events):
            profile.change(Record, lambda old: old.with_time(world.level.id, world.tick // TICKS_PER_SECOND))
