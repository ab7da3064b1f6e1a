"""The last ten days in the menus, the score in play, and the check of a replay."""

from contextlib import suppress
from dataclasses import asdict
from datetime import date, timedelta

from pvz.core import PvzError, RenderQueue
from pvz.game import App, Catalogue, Level, Mode, World, phrase, plural
from pvz.game.ui import Readout, theme
from pvz.plugins.daily.rules import Daily

DAYS_SHOWN = 10
WORDS = ("name", "intro")  # of a level; a later version may put them better


def _part(world: World) -> Daily:
    part = world.parts[Daily.id]
    assert isinstance(part, Daily)
    return part


class Dailies(Mode):
    id = "daily"
    name = "Daily level"
    about = "A new twist each day, the same for everyone. Who has the best score?"
    order = 5
    part = Daily.id
    prizes = (500, 0)

    def levels(self, content: Catalogue) -> list[Level]:
        """Today's first. One that needs a plugin that is off is left out."""
        levels = []
        for back in range(DAYS_SHOWN):
            with suppress(PvzError):
                levels.append(content.level(f"daily-{date.today() - timedelta(back)}"))
        return levels

    def can_be_won(self, level: Level) -> bool:
        """There is no end to them, so they give no trophy."""
        return False

    def lock(self, app: App, level: Level) -> str:
        is_ready = app.profile and "1-10" in app.profile.won
        return "" if is_ready else phrase("Win level {level} first", level="1-10")

    def label(self, content: Catalogue, level: Level) -> str:
        return level.id.removeprefix("daily-")

    def score(self, world: World) -> int:
        return _part(world).score if world.outcome else 0

    def record(self, app: App, level: Level) -> str:
        best = self.best(app, level)
        return plural("Best: {count} point", "Best: {count} points", best) if best else ""

    def summary(self, app: App, world: World) -> tuple[str, str]:
        score, day = self.score(world), str(_part(world).day)
        best = max(self.best(app, world.level), score)
        words = phrase(
            "You scored {score} for {day}, and your best is {best}. Your replay proves it to anyone.",
            score=score,
            day=day,
            best=best,
        )
        return phrase("The day is yours!") if world.outcome == "won" else phrase("They got in!"), words

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        """Its last card and its toughest zombie, under the date."""
        day, kit, content = self.label(app.content, level), app.kit, app.content
        for at, kinds, names in ((-34, content.plants, level.plants), (26, content.zombies, level.zombies)):
            for name in names[-1:]:
                kit.figure(queue, kinds[name].art, (at, 42), scale=0.48)
        theme.block(queue, kit, (-60, -45, 60, -25), theme.WARNING)
        words = phrase("Today") if day == str(date.today()) else day
        theme.label(queue, kit, words, (0, -36), 112, theme.SMALL, theme.CREAM)

    def audit(self, world: World) -> str:
        day, content = _part(world).day, world.content
        true, played = asdict(content.level(f"daily-{day}")), asdict(world.level)
        if differing := [key for key in true if true[key] != played[key] and key not in WORDS]:
            return f"this is not the daily level of {day}; it differs in: {', '.join(differing)}"
        if not set(world.chosen) <= set(world.level.plants):
            return f"this game has cards that the daily level of {day} does not give"
        if changers := [plugin.name for plugin in content.plugins.all if plugin.changed]:
            return f"a daily level counts only under the plain rules; add --disable {','.join(changers)}"
        return ""


class Score(Readout):
    id = "daily_score"
    color = theme.GOLD

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Daily.id in world.parts

    def words(self) -> str:
        return phrase("Score: {score}", score=_part(self.world).score)
