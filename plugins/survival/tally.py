"""Survival: the choice of cards between rounds, and the player's best."""

from pvz.game import App, Level, World, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.survival.flags import Flags


def waves_survived(world: World) -> int:
    """Those before the one that is under way."""
    progress = world.progress
    return progress.round * progress.waves + max(progress.wave - 1, 0)


def flags_held(world: World) -> int:
    return world.progress.round + (world.outcome == "won")


def best_key(level: Level) -> str:
    return f"best:{level.id}"


def best_of(app: App, level: Level) -> int:
    """The most waves, or flags, that the player has survived in a level."""
    return app.profile.count(best_key(level)) if app.profile else 0


class _Rounds(Readout):
    order = 30

    def update(self) -> None:
        super().update()
        app, match = self.app, self.match
        if self.world.choosing and (match.run or match.retry) and match.playable and len(app.screens) == 1:
            app.push("next_round", match=match)


class FlagTally(_Rounds):
    id = "survival_flags"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Flags.id in world.parts

    def words(self) -> str:
        part = self.world.parts[Flags.id]
        assert isinstance(part, Flags)
        return phrase("Flags: {held} of {all}", held=flags_held(self.world), all=part.flags_to_win)


class Tally(_Rounds):
    id = "survival"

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
