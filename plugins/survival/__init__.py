"""Survival, for five flags or without end: its rules, its levels, its tallies and its place in the menus."""

from pathlib import Path

from pvz.core import Registry, RenderQueue, hookimpl
from pvz.game import App, Level, LevelFile, Mode, World, phrase, plural
from pvz.plugins.survival.endless import Endless
from pvz.plugins.survival.flags import Flags
from pvz.plugins.survival.tally import FlagTally, Tally, best_of, flags_held, waves_survived

LEVELS = Path(__file__).parent / "levels"
STAGES = ("day", "night", "pool", "fog", "roof")
NAMES = [name.format(stage) for name in ("survival-{}", "survival-{}-hard", "endless-{}") for stage in STAGES]


class Survival(Mode):
    id = "survival"
    name = "Survival"
    about = "Keep one garden alive from flag to flag, with new cards after each."
    order = 40
    prizes = (1000, 250)

    def includes(self, level: Level) -> bool:
        return Flags.id in level.parts or Endless.id in level.parts

    def can_be_won(self, level: Level) -> bool:
        return Flags.id in level.parts

    def score(self, world: World) -> int:
        return flags_held(world) if self.can_be_won(world.level) else waves_survived(world)

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        """A flag bearer with the last of the level's kinds, or for an endless level a whole queue."""
        kinds = [*level.zombies, *level.parts.get(Flags.id, {}).get("later", ())]
        names = ["flag", *kinds[-1:]] if self.can_be_won(level) else kinds[-3:]
        for place, name in reversed(list(enumerate(names))):
            if kind := app.content.zombies.get(name):
                at = 84 * (place + 0.5) / len(names) - 40, 42
                app.kit.figure(queue, kind.art, at, scale=0.42 if "giant" in kind.traits else 0.52)

    def record(self, app: App, level: Level) -> str:
        if not (best := best_of(app, level)):
            return ""
        if self.can_be_won(level):
            return plural("Best: {count} flag", "Best: {count} flags", best)
        return plural("Best: {count} wave", "Best: {count} waves", best)

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        if world.outcome == "won":
            return super().summary(app, world)
        count, best = self.score(world), best_of(app, world.level)
        if self.can_be_won(world.level):
            held = plural("You held out for {count} flag.", "You held out for {count} flags.", count)
        else:
            held = plural("You held out for {count} wave.", "You held out for {count} waves.", count)
        record = phrase("That is your best!") if count >= best else phrase("Your best is {best}.", best=best)
        return phrase("They got in!"), phrase("{held}\n{record}", held=held, record=record) if count else held


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Endless, Flags, Survival(), *(LevelFile(LEVELS / f"{name}.toml") for name in NAMES)):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Tally)
    registry.add(FlagTally)
