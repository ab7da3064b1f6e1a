"""Endless survival: its rules, its levels, its tally and its place in the menus."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import App, Catalogue, Level, LevelFile, Mode, World, plural
from pvz.plugins.survival.endless import Endless
from pvz.plugins.survival.tally import Tally, best_of, waves_survived

LEVELS = Path(__file__).parent / "levels"
STAGES = ("day", "night", "pool", "fog", "roof")


class Survival(Mode):
    id = "survival"
    name = "Endless survival"
    part = Endless.id

    def label(self, content: Catalogue, level: Level) -> str:
        return content.stages[level.stage].name

    def record(self, app: App, level: Level) -> str:
        best = best_of(app, level)
        return plural("Best: {count} wave", "Best: {count} waves", best) if best else ""

    def summary(self, app: App, world: World) -> tuple[str, str]:
        waves, best = waves_survived(world), best_of(app, world.level)
        record = "" if not waves else "That is your best!" if waves >= best else f"Your best is {best}."
        return "They got in!", f"You held out for {waves} {'wave' if waves == 1 else 'waves'}.\n{record}"


SURVIVAL = Survival()


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Endless, SURVIVAL, *(LevelFile(LEVELS / f"endless-{stage}.toml") for stage in STAGES)):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Tally)
