"""Endless survival: the choice of cards between rounds, and the player's best."""

from pvz.game import App, Level, World, phrase
from pvz.game.ui import Readout, theme


def waves_survived(world: World) -> int:
    """Those before the one that is under way."""
    progress = world.progress
    return progress.round * progress.waves + max(progress.wave - 1, 0)


def best_key(level: Level) -> str:
    return f"best:{level.id}"


def best_of(app: App, level: Level) -> int:
    """The most waves that the player has survived in a level."""
    return app.profile.count(best_key(level)) if app.profile else 0


class Tally(Readout):
    id = "survival"
    order = 30

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "endless" in world.parts

    def words(self) -> str:
        waves, best = waves_survived(self.world), best_of(self.app, self.world.level)
        return phrase("Waves: {waves}, best: {best}", waves=waves, best=max(waves, best))

    def update(self) -> None:
        app, match, level = self.app, self.match, self.world.level
        waves, best = waves_survived(self.world), best_of(app, level)
        if match.run and app.profile:
            app.profile.keep_best(best_key(level), waves)
        self.color = theme.GOLD if waves and waves >= best else theme.CREAM
        super().update()
        if self.world.choosing and match.run and match.playable and len(app.screens) == 1:
            app.push("next_round", match=match)
