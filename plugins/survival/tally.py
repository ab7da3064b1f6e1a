"""Endless survival: the choice of cards between rounds, and the player's best."""

from pvz.core import RenderQueue
from pvz.game import App, Level, LevelWidget, Match, World
from pvz.game.ui import theme


def waves_survived(world: World) -> int:
    """Those before the one that is under way."""
    progress = world.progress
    return progress.round * progress.waves + max(progress.wave - 1, 0)


def best_key(level: Level) -> str:
    return f"best:{level.id}"


def best_of(app: App, level: Level) -> int:
    """The most waves that the player has survived in a level."""
    return app.profile.count(best_key(level)) if app.profile else 0


class Tally(LevelWidget):
    id = "survival"
    order = 30

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "endless" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (786, 550)

    def update(self) -> None:
        app, match, level = self.app, self.match, self.world.level
        waves, best = waves_survived(self.world), best_of(app, level)
        if match.run and app.profile:
            app.profile.keep_best(best_key(level), waves)
        self.paint(self._paint, waves, max(waves, best))
        if self.world.choosing and match.run and match.playable and len(app.screens) == 1:
            app.push("next_round", match=match)

    def _paint(self, queue: RenderQueue, waves: int, best: int) -> None:
        color = theme.GOLD if waves and waves == best else theme.CREAM
        theme.lettering(queue, self.kit, f"Waves: {waves}   Best: {best}", (0, 0), theme.SMALL, color, side=1)
